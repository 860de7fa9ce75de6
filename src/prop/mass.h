// The volume that colliders fill, and how a mass lies in it.
#pragma once

#include "prop/collider.h"

namespace backlot::prop {

constexpr float kLeastMassKg = 0.001F;
constexpr float kMostMassKg = 7e8F;  ///< Past any ship.

/// A small block of a collider.
struct Parcel {
  Vec3 centerM;
  Mat3 sidesM;     ///< Its three edges.
  float volumeM3;  ///< Its share of the space, where colliders overlap.
  float massWeight;
};

/// Together they are the colliders' union.
std::vector<Parcel> parcelsOf(const Colliders& colliders);

float volumeOf(const std::vector<Parcel>& parcels);

/// With the mass spread by volume times weight.
scene::Balance balanceOf(const std::vector<Parcel>& parcels, float massKg);

}  // namespace backlot::prop
