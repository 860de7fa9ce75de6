#include "kit/stage.h"

#include <fmt/core.h>

#include <algorithm>

#include "kit/daylight.h"
#include "kit/gobo_picture.h"
#include "kit/texturing.h"

namespace backlot::kit {
namespace {

/// A lamp's own bulb and glass do not shadow it, and what glows on it burns as it does.
void fitToLamp(scene::Material& material, const std::optional<Burn>& burn, Color flicker) {
  surface::Principled& inputs = material.inputs;
  const bool glows = inputs.emissionStrength > 0;
  if ((glows || inputs.transmissionWeight > 0) && material.translucency == 0) material.translucency = 1;
  if (!glows) return;
  material.isLampFace = true;
  // The eye reads a lamp as on or off, so its face dims less than its light does.
  inputs.emissionStrength *= burn ? std::sqrt(std::min(burn->strength, 4.0F)) * largest(flicker) : 0;
  if (burn) inputs.emissionColor = burn->colorOf(inputs.emissionColor) * flicker / largest(flicker);
}

scene::Gobo goboOf(const Gobo& gobo, const scene::Scene& scene, const Staging& staging) {
  Pictures none;
  return drawn(gobo, scene.timeS, staging.windMps, staging.pictures != nullptr ? *staging.pictures : none);
}

scene::Light lightOf(const Lamp& lamp, const Mat4& transform, const Palette& palette, const Burn& burn, Color flicker) {
  return {.kind = lamp.coneDeg > 0 ? scene::LightKind::Spot : scene::LightKind::Point,
          .frame = lookingAt(transformPoint(transform, lamp.positionM),
                             transformPoint(transform, lamp.positionM + lamp.aim)),
          .color = burn.colorOf(lamp.color.in(palette)) * flicker / largest(flicker),
          .intensity = kPi * lamp.intensity * burn.strength * largest(flicker),
          .radiusM = burn.radiusM.value_or(lamp.radiusM),
          .rangeM = burn.rangeM,
          .angleDeg = lamp.coneDeg,
          .softness = burn.softness.value_or(lamp.softness),
          .castsShadows = burn.castsShadows};
}

void addWash(scene::Scene& scene, std::string name, const Wash& wash, const std::optional<geometry::Bounds>& stage,
             const Staging& staging) {
  if (wash.intensity == 0) return;
  scene::Gobo gobo = goboOf(wash.gobo, scene, staging);
  scene.lights.push_back({.name = std::move(name),
                          .kind = scene::LightKind::Sun,
                          .frame = lookingAt(10.0F * wash.toSource(), Vec3(0)),
                          .color = wash.color * wash.gel.color,
                          .intensity = kPi * wash.intensity,
                          .angleDeg = wash.angleDeg,
                          .stage = stage,
                          .castsShadows = wash.castsShadows,
                          .gobo = std::move(gobo)});
}

scene::Sky skyOf(const Lighting& lighting, Pictures& pictures) {
  scene::Sky sky = lighting.sky;
  sky.picture = pictures.panorama(lighting.skyPicture);
  sky.backdropPicture = pictures.panorama(lighting.backdropPicture);
  sky.toSun = lighting.key.toSource();
  sky.disc = lighting.disc * lighting.key.color;
  return sky;
}

}  // namespace

int addUnlitPiece(scene::Scene& scene, scene::Node node, const Piece& piece, const Palette& palette,
                  const Theme* theme) {
  for (const MaterialRecipe& recipe : piece.materials) {
    scene::Material material = colored(recipe, palette);
    if (recipe.painted && theme != nullptr) material = wearing(std::move(material), *recipe.painted, *theme);
    node.materials.push_back(static_cast<int>(scene.materials.size()));
    scene.materials.push_back(std::move(material));
  }
  node.mesh = piece.limbs.front().mesh;
  node.lods = piece.limbs.front().lods;
  node.sockets = piece.sockets;
  scene::addCredits(scene.credits, piece.credits);
  const auto root = static_cast<int>(scene.nodes.size());
  scene.nodes.push_back(node);
  for (size_t i = 1; i < piece.limbs.size(); ++i) {
    const Limb& limb = piece.limbs[i];
    scene::Node& child = scene.nodes.emplace_back(
        scene::Node{node.name + "." + limb.joint, root + limb.parent, limb.frame, limb.mesh, node.materials});
    child.lods = limb.lods;
    child.tint = node.tint;
    child.moves = node.moves;
  }
  return root;
}

void lightPiece(scene::Scene& scene, int node, const Mat4& world, const Piece& piece, const Palette& palette,
                const std::optional<Burn>& burn, const Staging& staging) {
  if (piece.lamps.empty()) return;
  const std::string& name = scene.nodes[node].name;
  const auto flickerOf = [&](const Lamp& lamp) {
    if (!burn || !staging.flickers) return Color(1);
    return flickerAt(burn->flicker.value_or(lamp.flicker), scene.timeS, Dice()[name]);
  };
  const Color flicker = flickerOf(piece.lamps.front());
  for (const int material : scene.nodes[node].materials) fitToLamp(scene.materials[material], burn, flicker);
  for (size_t i = 0; burn && burn->strength > 0 && i < piece.lamps.size(); ++i) {
    const Lamp& lamp = piece.lamps[i];
    scene::Light& light = scene.lights.emplace_back(lightOf(lamp, world, palette, *burn, flickerOf(lamp)));
    light.name = fmt::format("{}.light_{}", name, i + 1);
    if (light.kind == scene::LightKind::Spot) light.gobo = goboOf(burn->gobo, scene, staging);
  }
}

int addPiece(scene::Scene& scene, scene::Node node, const Piece& piece, const Palette& palette,
             const std::optional<Burn>& burn, const Staging& staging) {
  const int root = addUnlitPiece(scene, std::move(node), piece, palette, staging.theme);
  lightPiece(scene, root, scene.nodes[root].transform, piece, palette, burn, staging);
  return root;
}

void addLighting(scene::Scene& scene, const Lighting& lighting, const std::optional<geometry::Bounds>& room,
                 const Staging& staging) {
  constexpr float kTrimM = 0.2F;  // Skirtings, cornices, pilasters and door frames are part of the wall.
  constexpr float kBeamsM = 0.325F;
  std::optional<geometry::Bounds> stage;
  if (room) stage = geometry::Bounds{room->min + Vec3(kTrimM, -1, kTrimM), room->max - Vec3(kTrimM, kBeamsM, kTrimM)};
  const Lighting now = atItsHour(lighting, room.has_value());
  addWash(scene, "light.key", now.key, {}, staging);
  addWash(scene, "light.fill", now.fill, stage, staging);
  addWash(scene, "light.rim", now.rim, stage, staging);
  Pictures none;
  scene.sky = skyOf(now, staging.pictures != nullptr ? *staging.pictures : none);
  scene.air = {now.fog, now.haze, now.amounts, room};
  scene.ambient = now.ambientColor * now.ambientIntensity;
  scene.exposure = now.exposure;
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
