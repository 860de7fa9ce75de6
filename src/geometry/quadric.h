// A sum of squared distances, as a function of a point (Garland and Heckbert, 1997).
#pragma once

#include <glm/matrix.hpp>

#include "base/math.h"

namespace backlot::geometry {

struct Quadric {
  using Point = glm::dvec3;

  static Quadric ofPlane(Point normal, Point on, double weight) {
    const double offset = glm::dot(normal, on);
    return {weight * normal * normal, weight * normal * Point(normal.y, normal.z, normal.x), weight * offset * normal,
            weight * offset * offset};
  }
  static Quadric ofPoint(Point point, double weight) {
    return {Point(weight), Point(0), weight * point, weight * glm::dot(point, point)};
  }

  Quadric& operator+=(const Quadric& other) {
    diagonal += other.diagonal;
    mixed += other.mixed;
    pull += other.pull;
    rest += other.rest;
    return *this;
  }

  Quadric& operator*=(double share) { return *this = {share * diagonal, share * mixed, share * pull, share * rest}; }

  [[nodiscard]] double at(Point p) const {
    return glm::dot(diagonal * p - 2.0 * pull, p) + 2 * glm::dot(mixed * p, Point(p.y, p.z, p.x)) + rest;
  }

  /// The sum of the weights of its planes.
  [[nodiscard]] double weight() const { return diagonal.x + diagonal.y + diagonal.z; }

  /// Where it is least, or `otherwise` when that is no one point.
  [[nodiscard]] Point least(Point otherwise) const {
    const glm::dmat3 matrix(diagonal.x, mixed.x, mixed.z, mixed.x, diagonal.y, mixed.y, mixed.z, mixed.y, diagonal.z);
    return glm::determinant(matrix) > 1e-14 * weight() * weight() * weight() ? glm::inverse(matrix) * pull : otherwise;
  }

  Point diagonal{0};
  Point mixed{0};  ///< xy, yz and zx.
  Point pull{0};
  double rest = 0;
};

}  // namespace backlot::geometry
