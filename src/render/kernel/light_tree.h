// Chooses one of many lights in proportion to a guess at what each gives a point.
#pragma once

#include "render/kernel/world.h"

namespace backlot::render::kernel {

/// A point that wants light.
struct Receiver {
  Vec3 position{0};
  Vec3 normal{0};  ///< 0 in the air, which takes light from every way.
  float backlight = 0;
};

/// Running sums of the guesses for a branch's slots. A guess is 0 only where nothing in the slot gives any light.
PORTABLE void weigh(const Branch& branch, const Receiver& receiver, Branch::Row& sums) {
  const Vec3 p = receiver.position;
  const Vec3 n = receiver.normal;
  const float backlight = receiver.backlight;
  const float inAir = glm::dot(n, n) == 0 ? 1 : 0;
  Branch::Row guesses;
  for (int i = 0; i < kBranching; ++i) {
    const float x = branch.x[i] - p.x;
    const float y = branch.y[i] - p.y;
    const float z = branch.z[i] - p.z;
    const float squared = x * x + y * y + z * z;
    const float inverse = 1 / std::sqrt(squared + 0.5F * square(branch.radius[i]) + 1e-12F);
    const float above = x * n.x + y * n.y + z * n.z;
    const float facing = glm::max(above + 0.999F * branch.radius[i], backlight * (branch.radius[i] - above));
    const float aimed = -(x * branch.aimX[i] + y * branch.aimY[i] + z * branch.aimZ[i]) * inverse - branch.cosOuter[i];
    guesses[i] = branch.power[i] * square(inverse) * saturate(facing * inverse + inAir) *
                 saturate(aimed * branch.coneGain[i]) * saturate(1 - square(squared * branch.inverseRangeSquared[i]));
  }
  float total = 0;
  for (int i = 0; i < kBranching; ++i) sums[i] = total += guesses[i];
}

struct Choice {
  const Light* light = nullptr;  ///< Null when none gives anything.
  float chance = 0;
};

PORTABLE Choice chooseLocal(const World& world, const Receiver& receiver, float u) {
  if (world.tree == nullptr) return {};
  float chance = 1;
  for (int next = 0;;) {
    const Branch& branch = world.tree[next];
    Branch::Row sums;
    weigh(branch, receiver, sums);
    const float total = sums[kBranching - 1];
    if (!(total > 1e-30F)) return {};
    const float mark = glm::min(u, 0.999999F) * total;
    int slot = 0;
    for (const float sum : sums) slot += sum <= mark ? 1 : 0;
    const float before = slot > 0 ? sums[slot - 1] : 0;
    chance *= (sums[slot] - before) / total;
    next = branch.child[slot];
    if (next < 0) return {world.locals.items + ~next, chance};
    u = (mark - before) / (sums[slot] - before);
  }
}

/// The chance that chooseLocal gives this light.
PORTABLE float chanceOf(const World& world, const Light& light, const Receiver& receiver) {
  float chance = 1;
  for (int place = light.place; place >= 0 && chance > 0; place = world.tree[place / kBranching].place) {
    Branch::Row sums;
    weigh(world.tree[place / kBranching], receiver, sums);
    const int slot = place % kBranching;
    chance *= (sums[slot] - (slot > 0 ? sums[slot - 1] : 0)) / glm::max(sums[kBranching - 1], 1e-30F);
  }
  return chance;
}

/// Suns are few, and are weighed one by one.
PORTABLE Choice chooseSun(const Lights& suns, const Receiver& receiver, float u) {
  const auto guess = [&](int i) {
    const Light& sun = suns.items[i];
    const float cosine = receiver.normal == Vec3(0) ? 1 : -glm::dot(sun.direction, receiver.normal);
    return luminance(sun.strength) *
           glm::max(glm::max(cosine + sun.radius, receiver.backlight * (sun.radius - cosine)), 0.0F);
  };
  float total = 0;
  for (int i = 0; i < suns.count; ++i) total += guess(i);
  float mark = u * total;
  for (int i = 0; i < suns.count && total > 0; ++i) {
    const float own = guess(i);
    if ((mark -= own) < 0) return {suns.items + i, own / total};
  }
  return {};
}

}  // namespace backlot::render::kernel
