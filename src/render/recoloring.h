// What a style does to a base colour.
#pragma once

#include <vector>

#include "scene/style.h"

namespace backlot::render {

class Recoloring {
 public:
  explicit Recoloring(scene::Coloring coloring);

  [[nodiscard]] bool changesAnything() const {
    return !coloring_.palette.empty() || coloring_.backgroundSaturation != 1 || coloring_.backgroundValue != 1;
  }
  [[nodiscard]] image::Color of(image::Color color, bool isBackground) const;

 private:
  [[nodiscard]] image::Color nearestTo(image::Color color) const;

  scene::Coloring coloring_;
  std::vector<Vec3> labs_;  ///< The palette in OKLab.
};

}  // namespace backlot::render
