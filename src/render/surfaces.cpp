#include "render/surfaces.h"

#include <algorithm>

#include "render/kernel/glass.h"
#include "render/material_outputs.h"
#include "render/skins.h"
#include "render/weathering.h"
#include "scene/maps.h"
#include "surface/grid.h"

namespace backlot::render {
namespace {

using kernel::Hit;
using kernel::Ray;
using kernel::Surface;
using scene::sidesOf;

constexpr float kLoneWidthM = 1e-3F;  // That a shader is given for a ray that has no width of its own.

float cutOut(const scene::Material& material, float alpha) {
  if (material.alphaMode == scene::AlphaMode::Blend) return alpha;
  return material.alphaMode == scene::AlphaMode::Opaque || alpha >= material.alphaCutoff ? 1 : 0;
}

/// Turns both normals to the ray's side, and keeps the smooth one from facing away from it.
void faceRay(Surface& surface, Vec3 direction) {
  surface.isBack = glm::dot(surface.faceNormal, direction) > 0;
  surface.faceNormal *= surface.isBack ? -1.0F : 1.0F;
  surface.normal *= std::copysign(1.0F, glm::dot(surface.normal, surface.faceNormal));
  if (const float away = glm::dot(surface.normal, direction) + 0.01F; away > 0)
    surface.normal = unitOr(surface.normal - away * direction, surface.faceNormal);
}

}  // namespace

Surface surfaceAt(const Ray& ray, Vec3 normal, const surface::Principled& inputs) {
  Surface surface{.isSky = false,
                  .distance = ray.length,
                  .position = ray.origin + ray.length * ray.direction,
                  .normal = normal,
                  .faceNormal = normal,
                  .inputs = inputs};
  faceRay(surface, ray.direction);
  return surface;
}

Surfaces::Surfaces(const scene::Scene& scene, const scene::Coloring& coloring)
    : scene_(scene), recoloring_(coloring), instances_(scene.nodes.size()) {
  for (const scene::Material& material : scene.materials) {
    if (!material.shader || !skins_.try_emplace(material.shader.get(), *material.shader).second) continue;
    if (setsTransmission(*material.shader)) glaziers_.insert(material.shader.get());
  }
  const std::vector<Mat4> transforms = worldTransforms(scene);
  for (size_t n = 0; n < scene.nodes.size(); ++n) {
    const scene::Node& node = scene.nodes[n];
    Instance& instance = instances_[n];
    instance = {node.mesh.get(),
                node.materials.data(),
                transforms[n][3],
                transforms[n],
                normalMatrixOf(transforms[n]),
                std::cbrt(std::abs(
                    glm::dot(glm::cross(Vec3(transforms[n][0]), Vec3(transforms[n][1])), Vec3(transforms[n][2])))),
                node.tint,
                node.role == "shell" || (node.parent >= 0 && instances_[node.parent].isBackground)};
    if (node.mesh && std::ranges::any_of(node.materials, [&](int m) { return scene.materials[m].isBeam; })) {
      const geometry::Bounds bounds = boundsOf(*node.mesh);
      instance.beamHeights = {bounds.min.y, bounds.max.y + 1e-3F};
    }
  }
}

void Surfaces::markLight(int node, uint32_t face, int light) {
  Instance& instance = instances_[node];
  instance.lights.resize(instance.mesh->faces.size(), -1);
  instance.lights[face] = light;
}

std::array<Vec3, 2> Surfaces::sidesAt(const Hit& hit) const {
  const Instance& instance = instances_[hit.node];
  const auto [first, second] = sidesOf(instance.mesh->positions, instance.mesh->faces[hit.face].corners);
  return {instance.linear * first, instance.linear * second};
}

Vec3 Surfaces::faceNormalAt(const Hit& hit) const {
  const auto [first, second] = sidesAt(hit);
  return unitOr(glm::cross(first, second), {0, 1, 0});
}

Vec3 Surfaces::normalAt(const Hit& hit) const {
  const Instance& instance = instances_[hit.node];
  return unitOr(
      instance.forNormals * geometry::valueAt(instance.mesh->normals, instance.mesh->faces[hit.face], hit.weights),
      {0, 1, 0});
}

Mat3 Surfaces::cornerNormalsAt(const Hit& hit, Vec3 front) const {
  const Instance& instance = instances_[hit.node];
  Mat3 normals;
  for (int i = 0; i < 3; ++i) {
    const Vec3 normal = instance.forNormals * instance.mesh->normals[instance.mesh->faces[hit.face].corners[i]];
    normals[i] = unitOr(glm::dot(normal, front) < 0 ? -normal : normal, Vec3(0));
  }
  return normals;
}

float Surfaces::curvatureAt(const Hit& hit) const {
  const Instance& instance = instances_[hit.node];
  const glm::uvec3 corners = instance.mesh->faces[hit.face].corners;
  const auto sides = sidesOf(instance.mesh->positions, corners);
  const auto turns = sidesOf(instance.mesh->normals, corners);
  const auto rate = [](Vec3 turn, Vec3 side) { return glm::dot(turn, turn) / (glm::dot(side, side) + 1e-12F); };
  return std::sqrt(std::max(
             {rate(turns[0], sides[0]), rate(turns[1], sides[1]), rate(turns[1] - turns[0], sides[1] - sides[0])})) /
         instance.scale;
}

float Surfaces::alphaAt(const Hit& hit) const {
  const scene::Material& material = materialAt(hit);
  if (material.alphaMode == scene::AlphaMode::Opaque) return 1;
  const geometry::Mesh& mesh = *instances_[hit.node].mesh;
  const glm::uvec3 corners = mesh.faces[hit.face].corners;
  if (material.print)
    return material.inputs.alpha * image::filtered(material.print->texels(),
                                                   geometry::valueAt(mesh.uvs, {corners}, hit.weights), 0,
                                                   image::Wrap::Clamp, image::Wrap::Clamp)
                                       .a;
  if (material.shader) return shadedAt(hit).alpha;
  float alpha =
      material.inputs.alpha * (mesh.colors.empty() ? 1 : geometry::valueAt(mesh.colors, {corners}, hit.weights).a);
  for (const scene::Map& map : material.maps) {
    if (map.input == scene::Input::BaseColor && !mesh.uvs.empty())
      alpha *= lookUp(map, geometry::valueAt(mesh.uvs, {corners}, hit.weights), 0).a;
  }
  return cutOut(material, alpha);
}

bool Surfaces::isClearAt(const Hit& hit) const {
  const auto isClear = [](const surface::Principled& inputs) {
    return inputs.transmissionWeight >= 0.5F && inputs.roughness <= 0.3F;
  };
  return glassVariesAt(hit) ? isClear(shadedAt(hit)) : isClear(materialAt(hit).inputs);
}

surface::Principled Surfaces::shadedAt(const Hit& hit) const {
  const Instance& instance = instances_[hit.node];
  const geometry::Mesh& mesh = *instance.mesh;
  const Ray ray{
      instance.origin + instance.linear * geometry::valueAt(mesh.positions, mesh.faces[hit.face], hit.weights),
      -normalAt(hit)};
  Surface surface;
  evaluate(ray, {0, hit.node, hit.face, hit.weights}, {kLoneWidthM}, surface);
  runShader(hit, ray.direction, surface);
  return surface.inputs;
}

void Surfaces::runShader(const Hit& hit, Vec3 direction, Surface& surface) const {
  Meeting meeting{hit, direction, kLoneWidthM, &surface};
  runShaders({&meeting, 1});
}

Vec3 Surfaces::passing(const Ray& ray, const Hit& hit, float sinceLastM) const {
  const scene::Material& material = materialAt(hit);
  const bool varies = glassVariesAt(hit);
  if (material.inputs.transmissionWeight == 0 && !varies) {
    // A shade is a thin solid, so a ray meets two of its faces.
    return glm::mix(Vec3(1), glm::sqrt(material.translucency * material.inputs.baseColor), alphaAt(hit));
  }
  Surface glass;
  evaluate(ray, hit, {0, true}, glass);
  if (varies) runShader(hit, ray.direction, glass);
  Vec3 share = glass.glass() * kernel::tintOf(glass.inputs);
  // A lens turns light away from the rim of its shadow, and with no shadow at all it would seem to float.
  if (!glass.inputs.isThin && curvatureAt(hit) > 1) share *= std::abs(glm::dot(glass.normal, ray.direction));
  if (glass.isBack) share *= glm::exp(-kernel::absorptionOf(glass.inputs) * sinceLastM);
  return glm::mix(Vec3(1), share, glass.inputs.alpha);
}

void Surfaces::wearPrint(const Hit& hit, Focus focus, surface::Principled& inputs) const {
  const Instance& instance = instances_[hit.node];
  const scene::Layer& layer = *scene_.nodes[hit.node].layer;
  const float sideM = std::max(glm::length(instance.linear[0]), glm::length(instance.linear[1]));
  const Vec4 texel = image::filtered(materialAt(hit).print->texels(),
                                     geometry::valueAt(instance.mesh->uvs, instance.mesh->faces[hit.face], hit.weights),
                                     focus.widthM / sideM, image::Wrap::Clamp, image::Wrap::Clamp);
  const Vec3 color = image::decoded(glm::min(Vec3(texel) / std::max(texel.a, 1e-4F), 1.0F));
  inputs.baseColor *= color;
  inputs.emissionColor *= color * instance.tint;
  inputs.alpha *= texel.a;
  if (focus.isCoarse) inputs.emissionStrength *= layer.lightShare();
}

void Surfaces::runShaders(std::span<Meeting> meetings) const {
  const auto shaderOf = [&](const Meeting& meeting) { return materialAt(meeting.hit).shader.get(); };
  std::ranges::stable_sort(meetings, {}, [&](const Meeting& meeting) { return meeting.hit.node; });
  std::vector<Spot> spots;
  for (size_t i = 0; i < meetings.size(); ++i) {
    const Meeting& meeting = meetings[i];
    spots.push_back(spotOf(*instances_[meeting.hit.node].mesh, meeting.hit, sidesAt(meeting.hit), meeting.widthM,
                           *meeting.surface));
    spots.back().view = -meeting.direction;
    if (i + 1 < meetings.size() && shaderOf(meetings[i + 1]) == shaderOf(meeting)) continue;
    runSkin(skins_.at(shaderOf(meeting)), spots);
    spots.clear();
  }
  for (const Meeting& meeting : meetings) {
    const bool isBack = meeting.surface->isBack;
    faceRay(*meeting.surface, meeting.direction);
    meeting.surface->isBack = isBack;
  }
}

void Surfaces::wearMaps(const Hit& hit, Vec3 area, Focus focus, Surface& surface) const {
  const Instance& instance = instances_[hit.node];
  const geometry::Mesh& mesh = *instance.mesh;
  const scene::Material& material = materialAt(hit);
  const glm::uvec3 corners = mesh.faces[hit.face].corners;
  scene::Mapping mapping;
  if (material.projection != scene::Projection::Uv) {
    mapping = {surface::gridUv(surface.position, surface.faceNormal), focus.widthM / surface::kPitchM};
    if (material.projection == scene::Projection::Pilaster) mapping.uv.x = surface::kPilasterColumn;
  } else if (!mesh.uvs.empty()) {
    mapping.uv = geometry::valueAt(mesh.uvs, {corners}, hit.weights);
  }
  if (focus.isCoarse) {
    for (const scene::Map& map : material.maps) {
      if (map.input != scene::Input::Normal) multiply(surface.inputs, map.input, glanceAt(map, mapping.uv));
    }
    return;
  }
  if (material.projection == scene::Projection::Uv && !mesh.uvs.empty()) {
    mapping.uvSides = sidesOf(mesh.uvs, corners);
    const float uvArea = mapping.uvSides[0].x * mapping.uvSides[1].y - mapping.uvSides[0].y * mapping.uvSides[1].x;
    mapping.spread = focus.widthM / instance.scale * std::sqrt(std::abs(uvArea) / (glm::length(area) + 1e-20F));
  }
  for (const scene::Map& map : material.maps) {
    if (map.input != scene::Input::Normal) {
      multiply(surface.inputs, map.input, lookUp(map, mapping.uv, mapping.spread));
    } else {
      surface.normal = bentNormal(map, mapping, sidesAt(hit), surface.normal, material.normalStrength);
    }
  }
}

void Surfaces::paint(const Hit& hit, Vec3 area, Focus focus, Surface& surface) const {
  const Instance& instance = instances_[hit.node];
  const geometry::Mesh& mesh = *instance.mesh;
  const geometry::Face& face = mesh.faces[hit.face];
  const scene::Material& material = materialAt(hit);
  surface::Principled& inputs = surface.inputs;
  if (material.grain.pattern.at != nullptr || material.grain.vary > 0 || material.isBeam) {
    const surface::Site site{geometry::valueAt(mesh.positions, face, hit.weights), area, face.grainAxis,
                             ratio(face.lot, 255), focus.isCoarse ? kernel::kFar : focus.widthM / instance.scale};
    const surface::Tone grain = grained({inputs.baseColor, inputs.roughness}, material.grain, site);
    inputs.baseColor = grain.color;
    inputs.roughness = grain.roughness;
    inputs.emissionStrength *= 1 + material.grain.vary * (2 * site.lot - 1);
    if (material.isBeam)
      inputs.emissionStrength *= glm::smoothstep(instance.beamHeights.x, instance.beamHeights.y, site.position.y);
  }
  if (!mesh.colors.empty())
    multiply(inputs, scene::Input::BaseColor, geometry::valueAt(mesh.colors, face, hit.weights));
  if (!material.maps.empty()) wearMaps(hit, area, focus, surface);
  if (material.print) wearPrint(hit, focus, inputs);
  inputs.baseColor *= instance.tint;
  inputs.alpha = cutOut(material, inputs.alpha);
}

void Surfaces::evaluate(const Ray& ray, const Hit& hit, Focus focus, Surface& surface) const {
  surface.isSky = hit.node < 0;
  surface.distance = hit.distance;
  if (surface.isSky) return;
  const Instance& instance = instances_[hit.node];
  const geometry::Mesh& mesh = *instance.mesh;
  const glm::uvec3 corners = mesh.faces[hit.face].corners;
  const scene::Material& material = materialAt(hit);
  const auto [first, second] = sidesOf(mesh.positions, corners);
  const Vec3 area = glm::cross(first, second);

  surface.isLampFace = material.isLampFace;
  surface.light = instance.lights.empty() ? -1 : instance.lights[hit.face];
  surface.position = ray.origin + hit.distance * ray.direction;
  surface.faceNormal = unitOr(instance.forNormals * area, -ray.direction);
  surface.normal =
      focus.isCoarse
          ? surface.faceNormal
          : unitOr(instance.forNormals * geometry::valueAt(mesh.normals, {corners}, hit.weights), surface.faceNormal);
  surface.inputs = material.inputs;
  // Seen at a slant, a patch is longer than it is wide. This is the side of a square of its area.
  if (!focus.isCoarse) focus.widthM /= std::sqrt(std::abs(glm::dot(surface.faceNormal, ray.direction)) + 0.01F);
  paint(hit, area, focus, surface);
  if (material.sea) addSea(*material.sea, scene_.timeS, focus.widthM, surface);
  faceRay(surface, ray.direction);
  if (recoloring_.changesAnything() && surface.glass() == 0)
    surface.inputs.baseColor = recoloring_.of(surface.inputs.baseColor, instance.isBackground);
  if (scene_.air.weather.rain + scene_.air.weather.snow > 0 && !material.sea)
    addWeather(scene_.air, scene_.timeS,
               scene_.nodes[hit.node].moves ? Vec3(scene_.nodes[hit.node].transform[3]) : Vec3(0), surface);
}

}  // namespace backlot::render
