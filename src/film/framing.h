// Fits a subject or a rectangle to the frame.
#pragma once

#include "film/motion.h"

namespace backlot::film {

class Framing {
 public:
  /// From a camera's `frame`: the name of a thing, a list of names, or an object.
  Framing(const Field& field, const Reader& reader);

  struct Subject {
    std::vector<Vec3> corners;
    Vec3 middle{0};
    std::optional<float> facesDeg;  ///< Of a rectangle.
    float fill = 1;                 ///< The share of the frame that it is to take.

    /// From the middle, for a camera turned as `view` is. `slopes` are the tangents of half its angles, across and up.
    [[nodiscard]] float distanceFor(const Mat3& view, Vec2 slopes) const;
    /// The upward slope that fits it from `from`.
    [[nodiscard]] float slopeFrom(Vec3 from, float aspect) const;
  };
  [[nodiscard]] Subject at(const Now& now) const;

 private:
  std::vector<Field> names_;
  Motion middle_;
  Vec2 sizeM_{0};
  Motion yawDeg_;
  Motion fill_;
};

}  // namespace backlot::film
