// A figure's steps along a path. Each foot stays where it is put down.
#pragma once

#include "film/figure.h"

namespace backlot::film {

class Walk {
 public:
  /// From standing at the first point to standing at the last. It borrows `figure`.
  Walk(const Figure& figure, std::vector<Vec3> pointsM, float fromYawDeg, std::optional<float> toYawDeg);

  [[nodiscard]] double usualSeconds() const;
  [[nodiscard]] float endYawDeg() const { return yawsDeg_.back(); }
  [[nodiscard]] Pose at(float share) const;

 private:
  /// With its corners rounded.
  [[nodiscard]] Vec3 pointAt(float alongM) const;
  /// `phase` counts the steps taken.
  [[nodiscard]] float yawDegAt(float phase) const;
  /// Where a foot is put down at the end of that step.
  [[nodiscard]] Vec3 printOf(int step, int leg) const;

  const Figure* figure_;
  std::vector<Vec3> pointsM_;
  std::vector<float> alongM_;   ///< To each point.
  int strides_;                 ///< It takes one more step than this, to bring its feet together.
  std::vector<float> yawsDeg_;  ///< At the start of each step, and at the end.
};

}  // namespace backlot::film
