// The rules for how a piece's parts lie.
#include <fmt/core.h>

#include <algorithm>

#include "check/built.h"
#include "geometry/contact.h"

namespace backlot::check {
namespace {

using geometry::Bounds;
using kit::Mount;
using kit::Solid;

constexpr float kTouchingM = 0.006F;

/// Whether it meets the floor, the wall or the ceiling that its piece is on.
bool isCarried(const Bounds& part, const Built& built) {
  const Bounds& whole = built.piece.bounds;
  const bool isOnTheFloor = part.min.y <= std::max(whole.min.y, 0.0F) + kTouchingM;
  const bool isOnTheWall = part.min.z <= std::max(whole.min.z, built.recipe.openingM ? 0 : whole.min.z) + kTouchingM;
  if (built.recipe.role == "shell") return part.min.y <= kTouchingM;
  if (built.recipe.openingM) return isOnTheWall || (built.recipe.role == "door" && part.min.y <= kTouchingM);
  switch (built.recipe.place.on) {
    case Mount::Wall: return isOnTheWall;
    case Mount::Ceiling: return part.max.y >= whole.max.y - kTouchingM;
    case Mount::Floor: return isOnTheFloor || (built.recipe.place.against && isOnTheWall);
    default: return isOnTheFloor;
  }
}

/// Whether the patch is against what carries the piece, or inside another part.
bool isHidden(const geometry::Patch& patch, const Built& built) {
  const Vec3 before = patch.middle + 0.002F * patch.normal;
  const kit::Dressing& place = built.recipe.place;
  const bool isShell = built.recipe.role == "shell";
  if (before.y < std::max(built.piece.bounds.min.y, 0.0F) && place.on == Mount::Floor && patch.normal.y < 0)
    return true;
  if (before.y < built.piece.bounds.min.y && place.on == Mount::Surface) return true;
  if (before.z < built.piece.bounds.min.z && (place.on == Mount::Wall || place.against)) return true;
  if (before.y > built.piece.bounds.max.y && place.on == Mount::Ceiling) return true;
  if (isShell && std::abs(patch.normal.y) < 0.5F && patch.normal.z < 0.5F) return true;
  return std::ranges::any_of(built.solids, [&](const Solid& solid) {
    return solid.bounds.holds(before) && geometry::encloses(solid.mesh, before);
  });
}

}  // namespace

std::string textOf(Vec3 point) { return fmt::format("[{:.2f}, {:.2f}, {:.2f}]", point.x, point.y, point.z); }

void findAdrift(const Built& built, Faults& faults) {
  if (built.recipe.place.on == Mount::Air) return;
  std::vector<const Solid*> held;
  std::vector<const Solid*> rest;
  for (const Solid& solid : built.solids)
    (isCarried(solid.bounds, built) && !solid.isLoose ? held : rest).push_back(&solid);
  const auto areAllHeld = [&] { return std::ranges::all_of(rest, &Solid::isLoose); };
  for (size_t i = 0; i < held.size() && !areAllHeld(); ++i) {
    const Solid& holder = *held[i];
    const Bounds reach = holder.bounds.grown(Vec3(kTouchingM));
    std::erase_if(rest, [&](const Solid* other) {
      const bool touches = reach.meets(other->bounds) && geometry::touch(holder.mesh, other->mesh, kTouchingM);
      if (touches) held.push_back(other);
      return touches;
    });
  }
  for (const Solid* solid : rest) {
    if (solid->isLoose) continue;
    faults.push_back(
        {"library.adrift", solid->source.where(),
         fmt::format("is adrift at {}: nothing that touches it is held up", textOf(solid->bounds.middle()))});
  }
}

void findFlushFaces(const Built& built, Faults& faults) {
  constexpr float kLeastSeenM2 = 4e-4F;
  constexpr float kThinnestSeenM = 0.012F;
  for (auto a = built.solids.begin(); a != built.solids.end(); ++a) {
    const Bounds reach = a->bounds.grown(Vec3(1e-4F));
    for (auto b = a + 1; b != built.solids.end() && !a->isLoose; ++b) {
      if (!reach.meets(b->bounds) || b->isLoose || a->mesh.faces[0].slot == b->mesh.faces[0].slot) continue;
      const Vec3 shared = reach.clippedTo(b->bounds).size();
      if (shared.x + shared.y + shared.z - largest(shared) - smallest(shared) < kThinnestSeenM) continue;
      float seenM2 = 0;
      for (const geometry::Patch& patch : geometry::sharedPatches(a->mesh, b->mesh)) {
        if (!isHidden(patch, built)) seenM2 += patch.areaM2;
        if (seenM2 < kLeastSeenM2) continue;
        faults.push_back({"library.flush", b->source.where(),
                          fmt::format("has a face toward {} in the plane of one of {}, so they flicker; move one 1 mm",
                                      textOf(patch.normal), a->source.where())});
        break;
      }
    }
  }
}

void findOverreach(const Built& built, Faults& faults) {
  constexpr float kFootM = 0.1F;
  constexpr float kOverhangM = 0.3F;  // In all, for a cornice, a handle or a step.
  constexpr float kSunkM = 0.02F;
  const kit::Recipe& recipe = built.recipe;
  if (recipe.role == "shell" || recipe.madeOfLight) return;
  const auto fault = [&](const std::string& key, std::string what) {
    faults.push_back({"library.footprint", recipe.source[key].where(), std::move(what)});
  };
  const Bounds& whole = built.piece.bounds;
  const bool stands = recipe.place.on == Mount::Floor || recipe.place.on == Mount::Surface;
  if (stands && !recipe.openingM && recipe.role != "nature" && std::abs(whole.min.y) > kSunkM)
    fault("parts", fmt::format("have their foot at y = {:.2f}, not on the floor", whole.min.y));
  if (recipe.footprintM) {
    const Bounds claimed = built.piece.footprint.grown(Vec3(kOverhangM / 2));
    for (const Solid& solid : built.solids) {
      const auto isOut = [&](Vec3 point) { return point.y > 0 && point.y < kFootM && !claimed.holds(point); };
      const auto out = std::ranges::find_if(solid.mesh.positions, isOut);
      if (!solid.isLoose && out != solid.mesh.positions.end())
        fault("footprintM", fmt::format("leaves out {}, where it meets the floor", textOf(*out)));
    }
    return;
  }
  for (const auto& [name, axis] : {std::pair("w", 0), {"d", 2}}) {
    const auto stated = built.params.find(name);
    if (stated != built.params.end() && whole.size()[axis] > 1.15F * stated->second + kOverhangM) {
      fault("params", fmt::format(R"(give "{}" as {} m, and it is built {:.2f} m across; give it a "footprintM", or )"
                                  "the param another name",
                                  name, stated->second, whole.size()[axis]));
    }
  }
}

}  // namespace backlot::check
