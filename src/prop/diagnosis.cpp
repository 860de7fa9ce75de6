#include "prop/diagnosis.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace backlot::prop {
namespace {

float shareCrossing(const geometry::Mesh& mesh, const Survey& survey) {
  constexpr size_t kMostTried = 20'000;
  int tried = 0;
  int crossing = 0;
  for (size_t f = 0; f < mesh.faces.size(); f += 1 + mesh.faces.size() / kMostTried, ++tried) {
    // The line runs a hair inside and above its face, and so meets none of its neighbours.
    const geometry::Face& face = mesh.faces[f];
    const Vec3 from = geometry::valueAt(mesh.positions, face, {0.03F, 0.03F});
    const Vec3 side = geometry::valueAt(mesh.positions, face, {0.94F, 0.03F}) - from;
    const Vec3 area = areaVector(mesh, face);
    const Vec3 lift = unitOr(area, Vec3(0)) * 2e-3F * glm::length(area) / std::max(glm::length(side), 1e-9F);
    const Vec3 way = unitOr(side, {0, 1, 0});
    const auto crosses = [&](Vec3 start) {
      const std::optional<geometry::Spot> hit = survey.tree.hit(start, way, glm::length(side));
      return hit && hit->face != f;
    };
    if (crosses(from + lift) && crosses(from - lift)) ++crossing;
  }
  return ratio(crossing, tried);
}

}  // namespace

Names Diagnosis::faults() const {
  constexpr size_t kManyShells = 16;
  Names names;
  if (edges.open > 0) names.emplace_back("open");
  if (shareHidden > 0.3F) names.emplace_back("double-walled");
  // Faces cross along lines, which take a share of the edges that falls with the root of their number.
  if (shareCrossing * std::sqrt(static_cast<float>(triangles)) > 0.5F) names.emplace_back("self-crossing");
  if (shells.size() > kManyShells) names.emplace_back("in many shells");
  if (edges.nonManifold + edges.flipped > edges.all / 1000) names.emplace_back("non-manifold");
  return names;
}

Diagnosis diagnosisOf(const geometry::Mesh& mesh, const Survey& survey) {
  Diagnosis diagnosis{.triangles = mesh.faces.size(),
                      .edges = geometry::edgesOf(mesh),
                      .shareHidden = 1 - survey.exposedAreaM2 / survey.areaM2,
                      .shareCrossing = shareCrossing(mesh, survey)};
  for (const uint32_t shell : geometry::shellsOf(mesh)) {
    diagnosis.shells.resize(std::max<size_t>(diagnosis.shells.size(), shell + 1));
    ++diagnosis.shells[shell];
  }
  std::ranges::sort(diagnosis.shells, std::greater());
  return diagnosis;
}

Json toJson(const Diagnosis& diagnosis) {
  constexpr ptrdiff_t kMostListed = 8;
  const std::vector<size_t>& shells = diagnosis.shells;
  return {{"triangles", diagnosis.triangles},
          {"shells", shells.size()},
          {"largestShells", std::vector(shells.begin(), shells.begin() + std::min(std::ssize(shells), kMostListed))},
          {"openEdges", diagnosis.edges.open},
          {"nonManifoldEdges", diagnosis.edges.nonManifold},
          {"flippedEdges", diagnosis.edges.flipped},
          {"shareHidden", backlot::toJson(diagnosis.shareHidden)},
          {"shareCrossing", backlot::toJson(diagnosis.shareCrossing)},
          {"faults", diagnosis.faults()}};
}

}  // namespace backlot::prop
