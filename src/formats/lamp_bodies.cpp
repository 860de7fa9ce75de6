#include "formats/lamp_bodies.h"

#include <algorithm>

namespace backlot::formats {

LampBodies::LampBodies(scene::Scene& scene) : scene_(scene) {
  for (const scene::Light& light : scene.lights) {
    const bool isLamp = light.kind == scene::LightKind::Point || light.kind == scene::LightKind::Spot;
    if (isLamp && light.intensity > 0) lamps_.emplace_back(light.frame[3]);
  }
  std::sort(lamps_.begin(), lamps_.end(), [](Vec3 a, Vec3 b) { return a.x < b.x; });
}

bool LampBodies::holdsLamp(const geometry::Bounds& bounds) const {
  constexpr float kLargestM = 0.6F;
  if (largest(bounds.size()) > kLargestM) return false;
  const geometry::Bounds near = bounds.grown(Vec3(1e-3F));  // A flat lens has no depth to hold a light in.
  auto lamp = std::partition_point(lamps_.begin(), lamps_.end(), [&](Vec3 one) { return one.x < near.min.x; });
  for (; lamp != lamps_.end() && lamp->x <= near.max.x; ++lamp) {
    if (near.holds(*lamp)) return true;
  }
  return false;
}

int LampBodies::materialFor(const scene::Node& node, int material, const geometry::Bounds& bounds) {
  const scene::Material& worn = scene_.materials[material];
  const bool glows = worn.inputs.emissionStrength > 0;
  // A lampshade that states its own translucency keeps it.
  const bool mayBeBody = (glows || worn.inputs.transmissionWeight > 0) && worn.translucency == 0;
  if (!node.name.ends_with(".noshadow") && !(mayBeBody && holdsLamp(bounds))) return material;
  const auto [found, isNew] = copies_.try_emplace(material, static_cast<int>(scene_.materials.size()));
  if (isNew) {
    scene::Material copy = worn;
    copy.translucency = 1;
    copy.isLampFace = glows;
    scene_.materials.push_back(std::move(copy));
  }
  return found->second;
}

}  // namespace backlot::formats
