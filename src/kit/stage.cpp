#include "kit/stage.h"

#include <fmt/core.h>

#include <algorithm>

namespace backlot::kit {
namespace {

scene::Material lit(scene::Material material, const Piece& piece, const std::optional<Burn>& burn) {
  if (material.emissionStrength == 0 || piece.lamps.empty()) return material;
  material.isLampFace = true;
  if (material.translucency == 0) material.translucency = 1;  // A bulb does not shadow its own light.
  // The eye reads a lamp as on or off, so its face dims less than its light does.
  material.emissionStrength *= burn ? std::sqrt(std::min(burn->strength, 4.0F)) : 0;
  if (burn && burn->color) material.emissionColor = *burn->color;
  return material;
}

scene::Light lightOf(const Lamp& lamp, const Mat4& transform, const Palette& palette, const Burn& burn) {
  return {.kind = lamp.coneDeg > 0 ? scene::LightKind::Spot : scene::LightKind::Point,
          .frame = lookingAt(transformPoint(transform, lamp.positionM),
                             transformPoint(transform, lamp.positionM + lamp.aim)),
          .color = burn.color.value_or(lamp.color.in(palette)),
          .intensity = kPi * lamp.intensity * burn.strength,
          .radiusM = lamp.radiusM,
          .rangeM = burn.rangeM,
          .angleDeg = lamp.coneDeg};
}

void addWash(scene::Scene& scene, std::string name, const Wash& wash, const std::optional<geometry::Bounds>& stage) {
  if (wash.intensity == 0) return;
  const float elevation = glm::radians(wash.elevationDeg);
  const Vec3 from = heading(wash.azimuthDeg) * std::cos(elevation) + Vec3(0, std::sin(elevation), 0);
  scene.lights.push_back({.name = std::move(name),
                          .kind = scene::LightKind::Sun,
                          .frame = lookingAt(10.0F * from, Vec3(0)),
                          .color = wash.color,
                          .intensity = kPi * wash.intensity,
                          .angleDeg = wash.angleDeg,
                          .stage = stage});
}

}  // namespace

int addPiece(scene::Scene& scene, scene::Node node, const Piece& piece, const Palette& palette,
             const std::optional<Burn>& burn) {
  for (const MaterialRecipe& material : piece.materials) {
    node.materials.push_back(static_cast<int>(scene.materials.size()));
    scene.materials.push_back(lit(colored(material, palette), piece, burn));
  }
  node.mesh = piece.limbs.front().mesh;
  node.sockets = piece.sockets;
  const auto root = static_cast<int>(scene.nodes.size());
  scene.nodes.push_back(node);
  for (size_t i = 1; i < piece.limbs.size(); ++i) {
    const Limb& limb = piece.limbs[i];
    scene.nodes.push_back({node.name + "." + limb.joint, root + limb.parent, limb.frame, limb.mesh, node.materials});
  }
  for (size_t i = 0; burn && burn->strength > 0 && i < piece.lamps.size(); ++i) {
    scene.lights.push_back(lightOf(piece.lamps[i], node.transform, palette, *burn));
    scene.lights.back().name = fmt::format("{}.light_{}", node.name, i + 1);
  }
  return root;
}

void addLighting(scene::Scene& scene, const Lighting& lighting, const std::optional<geometry::Bounds>& room) {
  constexpr float kTrimM = 0.13F;  // Skirtings, cornices and door frames are part of the wall.
  std::optional<geometry::Bounds> stage;
  if (room)
    stage = geometry::Bounds{room->min + Vec3(kTrimM, -1, kTrimM), room->max - Vec3(kTrimM, 2.5F * kTrimM, kTrimM)};
  addWash(scene, "light.key", lighting.key, {});
  addWash(scene, "light.fill", lighting.fill, stage);
  addWash(scene, "light.rim", lighting.rim, stage);
  scene.sky = lighting.sky;
  scene.fog = lighting.fog;
  if (room) scene.fog.room = room->grown(Vec3(0.3F));
  scene.ambient = lighting.ambientColor * lighting.ambientIntensity;
  scene.exposure = lighting.exposure;
}

scene::Scene pieceScene(const Recipe& recipe, const Piece& piece, const Palette& palette) {
  constexpr float kFovDeg = 24;
  scene::Scene scene;
  addPiece(scene, {.name = lastPart(recipe.ref), .piece = recipe.ref, .role = recipe.role}, piece, palette, Burn());

  const Vec3 middle = piece.bounds.middle();
  const Vec3 size = piece.bounds.size();
  const float rise = size.y < 0.15F * std::min(size.x, size.z) ? 1 : 0.36F;
  const Vec3 back = glm::normalize(Vec3(0.55F, recipe.place.on == Mount::Ceiling ? 0 : rise, 1));
  const Mat4 toCamera = inverseOf(lookingAt(middle, middle - back));
  float distance = 0;
  for (const geometry::Bounds& box : piece.cover.empty() ? std::vector{piece.bounds} : piece.cover) {
    for (unsigned corner = 0; corner < 8; ++corner) {
      const Vec3 p = transformPoint(toCamera, box.corner(corner));
      distance = std::max(distance,
                          p.z + 1.08F * std::max(std::abs(p.x), std::abs(p.y)) / std::tan(glm::radians(kFovDeg / 2)));
    }
  }
  scene.cameras.push_back({"shot.portrait", lookingAt(middle + distance * back, middle), kFovDeg, {}});
  return scene;
}

}  // namespace backlot::kit
