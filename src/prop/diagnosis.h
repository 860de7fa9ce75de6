// What is wrong with a mesh, for someone who wants to simplify it.
#pragma once

#include "base/json.h"
#include "base/text.h"
#include "geometry/topology.h"
#include "prop/survey.h"

namespace backlot::prop {

struct Diagnosis {
  size_t triangles = 0;
  std::vector<size_t> shells;  ///< The triangles of each, largest first.
  geometry::EdgeCounts edges;
  float shareHidden = 0;    ///< Of its area.
  float shareCrossing = 0;  ///< Of a sample of its edges: those that pass through a face.

  /// "open", "double-walled", "self-crossing", "in many shells", "non-manifold". None for a clean mesh.
  [[nodiscard]] Names faults() const;
};

Diagnosis diagnosisOf(const geometry::Mesh& mesh, const Survey& survey);

Json toJson(const Diagnosis& diagnosis);

}  // namespace backlot::prop
