#include "set/settle.h"

#include <algorithm>

namespace backlot::set {
namespace {

using kit::Mount;

/// How far the thing, whose back is on the wall's face, must come forward to clear a skirting or a rail.
float standOff(const Placed& thing, const Placed& wall) {
  const Mat4 toWall = wall.inverse * thing.frame;
  const Vec3 seam(-0.003F, -0.003F, 1);
  const Bounds reach = thing.piece->bounds.transformed(toWall).grown(seam);
  std::vector<Bounds> trims;
  Bounds allTrim;
  for (const Bounds& trim : wall.piece->cover) {
    if (trim.max.z <= 0 || !trim.meets(reach)) continue;
    trims.push_back(trim);
    allTrim.add(trim);
  }
  if (trims.empty()) return 0;
  const Bounds near = allTrim.transformed(thing.inverse * wall.frame);
  float most = 0;
  for (const Bounds& part : thing.piece->cover) {
    if (!part.meets(near)) continue;
    const Bounds there = part.transformed(toWall);
    if (allTrim.max.z - there.min.z <= most) continue;
    for (const Bounds& trim : trims) {
      if (there.grown(seam).meets(trim)) most = std::max(most, trim.max.z - there.min.z);
    }
  }
  return most;
}

/// Plants and rocks are rooted in the lowest ground under them, so that none on a slope shows daylight beneath.
float heightOnGround(const Placed& thing, const Spot& spot, const Layout& layout) {
  float height = layout.groundHeight(spot.originM);
  if (!thing.isNature() || layout.room().indoors) return height - thing.extent().min.y;
  const float radius = 0.35F * thing.element.scale * thing.piece->footprint.size().x;
  for (const float yawDeg : {0.0F, 120.0F, 240.0F}) {
    height = std::min(height, layout.groundHeight(spot.originM + radius * heading(yawDeg)));
  }
  return height;
}

std::optional<float> heightOnCarrier(const Placed& thing, const Spot& spot, const Layout& layout) {
  constexpr float kNearM = 0.04F;
  constexpr float kHairM = 0.0005F;  // Glass that shares a face with its table renders black.
  const Vec3 middle =
      transformPoint(placement(spot.originM, {0, spot.yawDeg, 0}), thing.extent().base() * Vec3(1, 0, 1));
  const std::optional<float> height = layout.heightOn(*spot.carrier, middle + Vec3(0, kNearM, 0));
  if (!height || *height < spot.originM.y - kNearM) return std::nullopt;
  return *height + kHairM - thing.extent().min.y;
}

std::optional<float> heightFor(const Placed& thing, const Spot& spot, const Wish& wish, const Layout& layout) {
  const Bounds extent = thing.extent();
  const Room& room = layout.room();
  const float stated = wish.heightM.value_or(thing.recipe->place.heightM);
  if (wish.mount == Mount::Water) return spot.originM.y;
  if (spot.carrier != nullptr) return heightOnCarrier(thing, spot, layout);
  if (thing.element.isOpening()) return stated;
  if (wish.mount == Mount::Ceiling) return room.indoors ? std::optional(room.sizeM.y - extent.max.y) : std::nullopt;
  if (wish.mount == Mount::Air) {
    const float height = stated - extent.middle().y;
    return room.indoors ? std::max(std::min(height, room.sizeM.y - extent.max.y), -extent.min.y) : height;
  }
  if (wish.mount != Mount::Wall) return heightOnGround(thing, spot, layout);

  constexpr float kCorniceM = 0.12F;
  float base = std::min(stated - extent.size().y / 2, room.sizeM.y - kCorniceM - extent.size().y);
  const bool hangsOverFurniture = wish.relation == Relation::Above && !wish.anchor->element.isOpening();
  if (hangsOverFurniture && !wish.heightM) base = std::max(base, wish.anchor->box.max.y + wish.gapM.value_or(0.12F));
  return std::max(base, 0.005F) - extent.min.y;
}

}  // namespace

bool settle(Placed& thing, const Spot& spot, const Wish& wish, const Layout& layout) {
  const std::optional<float> height = heightFor(thing, spot, wish, layout);
  if (!height) return false;
  Vec3 origin(spot.originM.x, *height, spot.originM.z);
  if (spot.wall && !thing.element.isOpening()) {
    const Vec3 inward = inwardFrom(*spot.wall);
    const float gapM = wish.mount == Mount::Floor && wish.anchor == nullptr ? wish.gapM.value_or(0.003F) : 0;
    origin += inward * (gapM - thing.extent().min.z - layout.room().distanceFrom(*spot.wall, origin));
    thing.moveTo(origin, spot.yawDeg);
    if (const Placed* wall = layout.wallAt(*spot.wall)) origin += inward * standOff(thing, *wall);
  }
  // A saved set keeps a ten-thousandth, and must be the set that was tested.
  thing.moveTo(glm::round(origin * 1e4F) / 1e4F, std::round(std::remainder(spot.yawDeg, 360.0F) * 10) / 10);
  const bool isCarried = spot.carrier != nullptr && wish.mount != Mount::Water;
  thing.element.on = isCarried ? spot.carrier->element.id : nameIn(kit::kMounts, wish.mount);
  return true;
}

}  // namespace backlot::set
