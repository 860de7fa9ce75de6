#include "render/recoloring.h"

namespace backlot::render {

using image::Color;

Recoloring::Recoloring(scene::Coloring coloring) : coloring_(std::move(coloring)) {
  for (const Color color : coloring_.palette) labs_.push_back(image::toOklab(color));
}

/// Colours that are almost as near get a share, so that a gradient does not break into blotches.
Color Recoloring::nearestTo(Color color) const {
  const Vec3 lab = image::toOklab(color);
  Vec4 sum(0);
  for (size_t i = 0; i < labs_.size(); ++i) {
    const Vec3 apart = (lab - labs_[i]) * Vec3(1, 2, 2);  // Keeping a hue matters more than keeping a lightness.
    sum += Vec4(coloring_.palette[i], 1) / square(square(glm::dot(apart, apart) + 1e-4F));
  }
  return Color(sum) / sum.w;
}

Color Recoloring::of(Color color, bool isBackground) const {
  if (!labs_.empty()) {
    const Color root = glm::mix(glm::sqrt(color), glm::sqrt(nearestTo(color)), coloring_.pull);
    color = root * root;
  }
  if (!isBackground) return color;
  return glm::min(image::saturated(color, coloring_.backgroundSaturation) * coloring_.backgroundValue, 1.0F);
}

}  // namespace backlot::render
