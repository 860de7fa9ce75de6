// Finds what rays meet, and what gets past.
#pragma once

#include <span>

#include "render/hierarchies.h"
#include "render/surfaces.h"

namespace backlot::render {

class Marcher;

struct Query {
  kernel::Ray ray;
  Sight sight = kAll;
};

/// Rays that `areCoherent` start near their neighbours in the list and go much the same way.
class Tracer {
 public:
  /// All must outlive the tracer.
  Tracer(const Hierarchies& hierarchies, const Surfaces& surfaces, const Marcher* marcher = nullptr)
      : hierarchies_(hierarchies), surfaces_(surfaces), marcher_(marcher) {}

  [[nodiscard]] const Surfaces& surfaces() const { return surfaces_; }
  /// Null unless passes draw solids. Of the calls below, only `occlude` knows of those.
  [[nodiscard]] const Marcher* marcher() const { return marcher_; }

  void intersect(std::span<const Query> queries, kernel::Hit* hits, bool areCoherent,
                 Hierarchies::Faces faces = Hierarchies::kSurfaces) const;

  /// The first hit beyond `after`, which may be no hit.
  [[nodiscard]] kernel::Hit next(const Query& query, const kernel::Hit& after = {},
                                 Hierarchies::Faces faces = Hierarchies::kSurfaces) const;

  /// From `hit` on, the first that is not cut away or a flat, clear pane.
  [[nodiscard]] kernel::Hit pastPanes(const Query& query, kernel::Hit hit) const;

  /// Multiplies each ray's light by the share that gets to its end.
  void occlude(std::span<kernel::ShadowRay> shadows) const;

  [[nodiscard]] bool has(Hierarchies::Faces faces) const { return hierarchies_.trees(faces) != Hierarchies::Trees{}; }

 private:
  void filter(kernel::ShadowRay& shadow, kernel::Hit first) const;

  const Hierarchies& hierarchies_;
  const Surfaces& surfaces_;
  const Marcher* marcher_;
};

}  // namespace backlot::render
