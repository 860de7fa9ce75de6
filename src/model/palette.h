// The colours that what is brought in snaps to.
#pragma once

#include <algorithm>
#include <vector>

#include "image/color.h"

namespace backlot::model {

class Palette {
 public:
  Palette() = default;
  explicit Palette(std::vector<image::Color> colors) : colors_(std::move(colors)) {
    std::ranges::transform(colors_, std::back_inserter(labs_), image::toOklab);
  }

  [[nodiscard]] bool empty() const { return colors_.empty(); }

  /// The nearest in OKLab, and whether it looks the same.
  [[nodiscard]] std::pair<image::Color, bool> nearestTo(image::Color color) const {
    constexpr float kLeastSeen = 0.02F;
    const Vec3 lab = image::toOklab(color);
    const auto nearest = std::ranges::min_element(labs_, {}, [&](Vec3 one) { return glm::dot(one - lab, one - lab); });
    return {colors_[nearest - labs_.begin()], glm::distance(*nearest, lab) < kLeastSeen};
  }

 private:
  std::vector<image::Color> colors_;
  std::vector<Vec3> labs_;
};

}  // namespace backlot::model
