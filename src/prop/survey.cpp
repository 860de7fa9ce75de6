#include "prop/survey.h"

#include <algorithm>
#include <numeric>

#include "base/parallel.h"
#include "geometry/samples.h"

namespace backlot::prop {
namespace {

constexpr size_t kSamples = 6000;

/// In order.
std::vector<float> distancesOf(const std::vector<geometry::Spot>& spots, const geometry::FaceTree& tree) {
  std::vector<float> distances(spots.size());
  inParallel(spots.size(), [&](int i) { distances[i] = tree.distanceTo(spots[i].point); });
  std::ranges::sort(distances);
  return distances;
}

}  // namespace

Survey::Survey(const geometry::Mesh& mesh)
    : bounds(geometry::boundsOf(mesh)),
      diagonalM(glm::length(bounds.size())),
      areaM2(geometry::areaOf(mesh)),
      tree(mesh) {
  const std::vector<geometry::Spot> spots = geometry::samplesOf(mesh, kSamples);
  std::vector<uint8_t> isExposed(spots.size());
  inParallel(spots.size(),
             [&](int i) { isExposed[i] = geometry::isExposed(spots[i], mesh, tree, 1e-4F * diagonalM) ? 1 : 0; });
  for (size_t i = 0; i < spots.size(); ++i) (isExposed[i] != 0 ? exposed : hidden).push_back(spots[i]);
  exposedAreaM2 = areaM2 * ratio(static_cast<int>(exposed.size()), kSamples);
}

Deviation Survey::deviationOf(const geometry::Mesh& other) const {
  const geometry::FaceTree otherTree(other);
  const std::vector<float> toOther = distancesOf(exposed, otherTree);
  Deviation deviation;
  for (const std::vector<float>& distances : {toOther, distancesOf(geometry::samplesOf(other, kSamples), tree)}) {
    if (distances.empty()) continue;
    deviation.meanM +=
        std::accumulate(distances.begin(), distances.end(), 0.0F) / static_cast<float>(2 * distances.size());
    deviation.errorM = std::max(deviation.errorM, distances[distances.size() * 98 / 100]);
    deviation.mostM = std::max(deviation.mostM, distances.back());
  }
  const auto isLost = [&](float distance) { return distance > 0.02F * diagonalM; };
  const auto lost =
      std::ranges::count_if(toOther, isLost) + std::ranges::count_if(distancesOf(hidden, otherTree), isLost);
  deviation.shareLost = ratio(static_cast<int>(lost), kSamples);
  return deviation;
}

}  // namespace backlot::prop
