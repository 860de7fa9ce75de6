// After Estevez and Kulla, "Importance Sampling of Many Lights with Adaptive Tree Splitting", 2018, with wide branches.
#include "render/light_tree.h"

#include <algorithm>

#include "geometry/bounds.h"

namespace backlot::render {
namespace {

using kernel::kBranching;

/// What fills one slot of a branch.
struct Source {
  Vec3 middle{0};
  float radius = 0;
  float power = 0;
  float range = kernel::kFar;
  Vec3 aim{0};
  float cosOuter = -1;
  float coneGain = 1;
  int light = 0;
};
using Sources = std::span<Source>;

Source sourceOf(const kernel::Light& light, int index) {
  Source source{light.position, light.radius, luminance(light.strength)};
  source.light = index;
  if (light.kind == kernel::LightKind::Lamp) {
    if (light.inverseRange > 0) source.range = 1 / light.inverseRange;
    if (light.cosOuter < -1) return source;
    // The guess finds a cosine only roughly, so its cone is a little wider than the lamp's.
    source.aim = light.direction;
    source.cosOuter = light.cosOuter - 0.15F * (1 - light.cosOuter) - 0.002F;
    source.coneGain = 1 / (light.cosInner - source.cosOuter);
    return source;
  }
  const Vec3 toMiddle = (light.sideU + light.sideV) / (light.kind == kernel::LightKind::Portal ? 2.0F : 3.0F);
  source.middle += toMiddle;
  source.radius =
      std::max({glm::length(toMiddle), glm::distance(toMiddle, light.sideU), glm::distance(toMiddle, light.sideV)});
  source.power *= light.area;
  if (light.cosOuter < -1) {
    source.coneGain = 0.6F;
  } else {
    source.aim = light.direction;
    source.cosOuter = -1e-3F;
  }
  return source;
}

/// The mean over every direction of the guess for a source, at a metre.
float meanPower(const Source& source) {
  return source.power * (source.aim == Vec3(0) ? source.coneGain : std::max((1 - source.cosOuter) / 4, 0.05F));
}

Source together(Sources sources) {
  if (sources.size() == 1) return sources.front();
  Source all{.range = 0};
  for (const Source& one : sources) {
    all.power += meanPower(one);
    all.middle += one.middle * meanPower(one);
  }
  all.middle /= all.power;
  for (const Source& one : sources) {
    all.radius = std::max(all.radius, glm::distance(all.middle, one.middle) + one.radius);
    all.range = std::max(all.range, glm::distance(all.middle, one.middle) + one.range);
  }
  return all;
}

/// For each first few of some sources, how badly one guess would stand for them: their power times their spread.
template <class Iterator>
std::vector<float> runningCosts(Iterator first, Iterator last) {
  std::vector<float> costs;
  geometry::Bounds bounds;
  for (float power = 0; first != last; ++first) {
    bounds.add(first->middle);
    power += meanPower(*first);
    costs.push_back(power * (glm::length(bounds.size()) + 1e-4F * static_cast<float>(costs.size())));
  }
  return costs;
}

/// Orders them along their longest axis, and returns how many go in the first half.
size_t split(Sources sources) {
  geometry::Bounds bounds;
  for (const Source& source : sources) bounds.add(source.middle);
  const int axis = largestAxis(bounds.size());
  std::ranges::sort(sources, {}, [&](const Source& source) { return std::pair(source.middle[axis], source.light); });
  const std::vector<float> before = runningCosts(sources.begin(), sources.end());
  const std::vector<float> after = runningCosts(sources.rbegin(), sources.rend());
  const auto cost = [&](size_t count) { return before[count - 1] + after[sources.size() - count - 1]; };
  size_t best = sources.size() / 2;
  for (size_t count = 1; count < sources.size(); ++count) best = cost(count) < cost(best) ? count : best;
  return best;
}

std::vector<Sources> groupsOf(Sources sources) {
  const auto cost = [](Sources group) {
    return group.size() > 1 ? runningCosts(group.begin(), group.end()).back() : -1;
  };
  std::vector<Sources> groups{sources};
  std::vector<float> costs{cost(sources)};
  while (groups.size() < std::min<size_t>(kBranching, sources.size())) {
    const auto worst = std::ranges::max_element(costs) - costs.begin();
    const size_t count = split(groups[worst]);
    groups.push_back(groups[worst].subspan(count));
    groups[worst] = groups[worst].first(count);
    costs[worst] = cost(groups[worst]);
    costs.push_back(cost(groups.back()));
  }
  return groups;
}

void put(kernel::Branch& branch, int slot, const Source& source) {
  branch.x[slot] = source.middle.x;
  branch.y[slot] = source.middle.y;
  branch.z[slot] = source.middle.z;
  branch.radius[slot] = source.radius;
  branch.power[slot] = source.power;
  branch.inverseRangeSquared[slot] = source.range < 1e9F ? 1 / square(source.range) : 0;
  branch.aimX[slot] = source.aim.x;
  branch.aimY[slot] = source.aim.y;
  branch.aimZ[slot] = source.aim.z;
  branch.cosOuter[slot] = source.cosOuter;
  branch.coneGain[slot] = source.coneGain;
}

int grow(std::vector<kernel::Branch>& tree, std::span<kernel::Light> lights, Sources sources, int place) {
  const auto index = static_cast<int>(tree.size());
  tree.push_back({.place = place});
  int slot = 0;
  for (const Sources group : groupsOf(sources)) {
    put(tree[index], slot, together(group));
    if (group.size() == 1) lights[group.front().light].place = index * kBranching + slot;
    const int child = group.size() == 1 ? ~group.front().light : grow(tree, lights, group, index * kBranching + slot);
    tree[index].child[slot++] = child;
  }
  return index;
}

}  // namespace

std::vector<kernel::Branch> buildLightTree(std::span<kernel::Light> lights) {
  std::vector<Source> sources;
  for (const kernel::Light& light : lights) sources.push_back(sourceOf(light, static_cast<int>(sources.size())));
  std::vector<kernel::Branch> tree;
  if (!sources.empty()) grow(tree, lights, sources, -1);
  return tree;
}

}  // namespace backlot::render
