#include "prop/options.h"

#include <bit>

namespace backlot::prop {
namespace {

constexpr std::array<Named<bool>, 2> kColliderKinds{{{"shapes", false}, {"hulls", true}}};

LodOptions readLodOptions(const Field& field, LodOptions lods) {
  lods.budget = field["budget"].wholeIn(kLeastBudget, kMostBudget, lods.budget);
  lods.count = field["lods"].wholeIn(3, kMostLods, lods.count);
  if (field["budget"] || field["lods"]) lods.targets.clear();
  if (const Field targets = field["lodTargets"]) {
    lods.targets.clear();
    for (const Field& target : targets.items(1, kMostLods - 1))
      lods.targets.push_back(target.wholeIn(4, (lods.targets.empty() ? lods.budget : lods.targets.back()) - 1));
    lods.count = std::max(lods.count, static_cast<int>(lods.targets.size()) + 1);
  }
  lods.method = field["method"].choice(kMethods, lods.method);
  if (field["voxel"]) lods.voxelM = field["voxel"].numberIn(1e-4F, 20);
  if (const Field side = field["resolution"]) {
    lods.texturePx = side.wholeIn(256, 4096);
    if (!std::has_single_bit(static_cast<unsigned>(*lods.texturePx))) side.fail("must be 256, 512, 1024, 2048 or 4096");
  }
  return lods;
}

}  // namespace

Options readOptions(const Field& field, Options base) {
  base.framing = model::readFraming(field, base.framing);
  base.lods = readLodOptions(field, base.lods);
  base.hasShell = field["shell"].flag(base.hasShell);
  base.hasHulls = field["colliders"].choice(kColliderKinds, base.hasHulls);
  base.outputs = readOutputs(field, base.outputs);
  return base;
}

Json toJson(const Options& options) {
  const LodOptions& lods = options.lods;
  Json json = model::toJson(options.framing);
  json.update({{"budget", lods.budget}, {"lods", lods.count}, {"method", nameIn(kMethods, lods.method)}});
  if (!lods.targets.empty()) json["lodTargets"] = lods.targets;
  if (lods.voxelM) json["voxel"] = backlot::toJson(*lods.voxelM);
  if (lods.texturePx) json["resolution"] = *lods.texturePx;
  json.update({{"shell", options.hasShell},
               {"colliders", nameIn(kColliderKinds, options.hasHulls)},
               {"compress", options.outputs.isCompressed},
               {"unreal", options.outputs.hasUnreal},
               {"lodFiles", options.outputs.hasLodFiles}});
  return json;
}

}  // namespace backlot::prop
