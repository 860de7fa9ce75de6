// The box that a set stands in.
#pragma once

#include <array>

#include "base/field.h"
#include "geometry/bounds.h"

namespace backlot::set {

/// Of a room, as the wide sees it from +Z; of a thing, as someone facing its front sees it.
enum class Side { Back, Left, Right, Front };
inline constexpr std::array<Named<Side>, 4> kSides{
    {{"back", Side::Back}, {"left", Side::Left}, {"right", Side::Right}, {"front", Side::Front}}};

/// The turn of whatever has its back to that side.
inline float yawFrom(Side side) { return std::array{0.0F, 90.0F, -90.0F, 180.0F}[static_cast<size_t>(side)]; }

inline Vec3 inwardFrom(Side side) { return glm::round(heading(yawFrom(side))); }

/// The axis that a side runs along.
inline int axisOf(Side side) { return side == Side::Back || side == Side::Front ? 0 : 2; }

/// The inside of a room or, out of doors, the acting area: centred on the origin, with its floor at y = 0.
struct Room {
  static constexpr float kShortestSideM = 1.5F;
  static constexpr float kLongestSideM = 100;  ///< The library's grounds and horizons are made for no more.
  static constexpr float kHighestM = 30;

  Vec3 sizeM{0};
  bool indoors = true;

  [[nodiscard]] geometry::Bounds box() const { return {sizeM * Vec3(-0.5F, 0, -0.5F), sizeM * Vec3(0.5F, 1, 0.5F)}; }
  [[nodiscard]] float lengthOf(Side side) const { return sizeM[axisOf(side)]; }

  /// The point at the foot of a side whose x (on the back or front) or z (on the left or right) is `alongM`.
  [[nodiscard]] Vec3 footOf(Side side, float alongM = 0) const {
    Vec3 foot = inwardFrom(side) * sizeM * -0.5F;
    foot[axisOf(side)] = alongM;
    return foot;
  }

  /// Negative beyond that side.
  [[nodiscard]] float distanceFrom(Side side, Vec3 point) const {
    return glm::dot(point - footOf(side), inwardFrom(side));
  }

  [[nodiscard]] Side sideNearest(Vec3 point) const {
    Side nearest = Side::Back;
    for (const auto& [name, side] : kSides) {
      if (distanceFrom(side, point) < distanceFrom(nearest, point)) nearest = side;
    }
    return nearest;
  }
};

}  // namespace backlot::set
