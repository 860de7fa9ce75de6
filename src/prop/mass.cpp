#include "prop/mass.h"

#include <LinearMath/btMatrix3x3.h>

#include <algorithm>

namespace backlot::prop {
namespace {

/// The share of a block that is in `own`, and the share that is in none of the `others` too.
Vec2 sharesOf(const Collider& own, std::span<const Collider> others, Vec3 center, const Mat3& sides) {
  constexpr int kPoints = 27;
  const float reach = glm::length(sides[0] + sides[1] + sides[2]) / 2;
  const float depth = -distanceTo(own, center);
  if (depth < -reach) return Vec2(0);
  std::vector<const Collider*> near;
  for (const Collider& other : others) {
    if (distanceTo(other, center) < reach) near.push_back(&other);
  }
  const bool isWithin = depth > reach || own.shape == ColliderShape::Box;
  if (isWithin && near.empty()) return Vec2(1);
  Vec2 counts(0);
  for (int i = 0; i < kPoints; ++i) {
    // Each point has a place of its own along every axis, so a flat side is found to a 27th of the block.
    const glm::ivec3 digits(i % 3, i / 3 % 3, i / 9);
    const glm::ivec3 places =
        9 * digits + 3 * glm::ivec3(digits.y, digits.z, digits.x) + glm::ivec3(digits.z, digits.x, digits.y);
    const Vec3 point = center + sides * ((Vec3(places) + 0.5F) / float{kPoints} - 0.5F);
    if (!isWithin && distanceTo(own, point) > 0) continue;
    counts += Vec2(
        1, std::ranges::any_of(near, [&](const Collider* other) { return distanceTo(*other, point) <= 0; }) ? 0 : 1);
  }
  return counts / float{kPoints};
}

}  // namespace

std::vector<Parcel> parcelsOf(const Colliders& colliders) {
  const int across = colliders.size() > 8 ? 6 : 10;
  // Where two overlap, the denser one has the space.
  Colliders order = colliders;
  std::ranges::stable_sort(order, std::greater(),
                           [](const Collider& one) { return std::pair(one.massWeight, volumeOf(one)); });
  std::vector<Parcel> parcels;
  for (auto own = order.begin(); own != order.end(); ++own) {
    const Vec3 step = 2.0F * own->halfExtentsM / static_cast<float>(across);
    const Mat3 sides(step.x * Vec3(own->frame[0]), step.y * Vec3(own->frame[1]), step.z * Vec3(own->frame[2]));
    const size_t first = parcels.size();
    float whole = 0;
    for (int i = 0; i < across * across * across; ++i) {
      const Vec3 cell(i % across, i / across % across, i / (across * across));
      const Vec3 center = transformPoint(own->frame, (cell + 0.5F) * step - own->halfExtentsM);
      const Vec2 shares = sharesOf(*own, {order.begin(), own}, center, sides);
      whole += shares.x;
      if (shares.y > 0) parcels.push_back({center, sides, shares.y, own->massWeight});
    }
    const float each = volumeOf(*own) / whole;
    for (size_t p = first; p < parcels.size(); ++p) parcels[p].volumeM3 *= each;
  }
  return parcels;
}

float volumeOf(const std::vector<Parcel>& parcels) {
  double volume = 0;
  for (const Parcel& parcel : parcels) volume += parcel.volumeM3;
  return static_cast<float>(volume);
}

scene::Balance balanceOf(const std::vector<Parcel>& parcels, float massKg) {
  glm::dvec4 moment(0);
  for (const Parcel& parcel : parcels) moment += Vec4(parcel.centerM, 1) * (parcel.volumeM3 * parcel.massWeight);
  const Vec3 center = glm::dvec3(moment) / moment.w;
  glm::dmat3 spread(0);  // The mean of r times r.
  for (const Parcel& parcel : parcels) {
    const Vec3 off = parcel.centerM - center;
    spread += glm::dmat3(glm::outerProduct(off, off) + parcel.sidesM * glm::transpose(parcel.sidesM) / 12.0F) *
              (parcel.volumeM3 * parcel.massWeight / moment.w);
  }
  const double trace = spread[0].x + spread[1].y + spread[2].z;
  const Mat3 shape = glm::dmat3(1) - spread / trace;
  btMatrix3x3 tensor(shape[0].x, shape[1].x, shape[2].x, shape[0].y, shape[1].y, shape[2].y, shape[0].z, shape[1].z,
                     shape[2].z);
  btMatrix3x3 turn;
  tensor.diagonalize(turn, 1e-4F, 50);
  scene::Balance balance{center};
  for (int c = 0; c < 3; ++c) {
    balance.inertiaKgM2[c] = static_cast<float>(massKg * trace * tensor[c][c]);
    balance.axes[c] = {turn[0][c], turn[1][c], turn[2][c]};
  }
  return balance;
}

}  // namespace backlot::prop
