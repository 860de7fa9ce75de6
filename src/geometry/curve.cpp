#include "geometry/curve.h"

#include <algorithm>

namespace backlot::geometry {
namespace {

float bendDeg(Vec3 before, Vec3 here, Vec3 after) {
  const float agreement = glm::dot(unitOr(here - before, Vec3(0)), unitOr(after - here, Vec3(0)));
  return glm::degrees(std::acos(glm::clamp(agreement, -1.0F, 1.0F)));
}

int stepsFor(float bend) { return std::clamp(ceilToInt(bend / 18), 1, 8); }

/// The point at `index`. Past the ends of an open curve, the end run carries straight on.
Vec3 pointAt(const Curve& points, ptrdiff_t index, bool closed) {
  const ptrdiff_t count = std::ssize(points);
  if (closed) return points[(index + count) % count];
  if (index < 0) return 2.0F * points[0] - points[1];
  return index < count ? points[index] : 2.0F * points[count - 1] - points[count - 2];
}

}  // namespace

// Yuksel, Schaefer and Keyser, "Parameterization and Applications of Catmull-Rom Curves" (2011), in Hermite form.
Curve splined(const Curve& points, bool closed) {
  if (points.size() < 3) return points;
  const auto knot = [](Vec3 a, Vec3 b) { return std::max(std::sqrt(glm::distance(a, b)), 1e-4F); };
  Curve curve;
  for (ptrdiff_t i = 0; i < std::ssize(points) - (closed ? 0 : 1); ++i) {
    const Vec3 p0 = pointAt(points, i - 1, closed);
    const Vec3 p1 = points[i];
    const Vec3 p2 = pointAt(points, i + 1, closed);
    const Vec3 p3 = pointAt(points, i + 2, closed);
    const float a = knot(p0, p1);
    const float b = knot(p1, p2);
    const float c = knot(p2, p3);
    const Vec3 leaving = b * ((p1 - p0) / a - (p2 - p0) / (a + b)) + (p2 - p1);
    const Vec3 arriving = b * ((p3 - p2) / c - (p3 - p1) / (b + c)) + (p2 - p1);
    const int steps = stepsFor(0.7F * (bendDeg(p0, p1, p2) + bendDeg(p1, p2, p3)));
    for (int step = 0; step < steps; ++step) {
      const float t = ratio(step, steps);
      curve.push_back(glm::mix(p1, p2, t * t * (3 - 2 * t)) + t * (1 - t) * ((1 - t) * leaving - t * arriving));
    }
  }
  if (!closed) curve.push_back(points.back());
  return curve;
}

Curve filleted(const Curve& points, const std::vector<float>& reaches, bool closed) {
  Curve curve;
  for (ptrdiff_t i = 0; i < std::ssize(points); ++i) {
    const Vec3 here = points[i];
    if (reaches[i] <= 0 || (!closed && (i == 0 || i + 1 == std::ssize(points)))) {
      curve.push_back(here);
      continue;
    }
    const Vec3 before = pointAt(points, i - 1, closed);
    const Vec3 after = pointAt(points, i + 1, closed);
    const float reach =
        std::min({reaches[i], 0.499F * glm::distance(before, here), 0.499F * glm::distance(here, after)});
    const Vec3 start = here + reach * unitOr(before - here, Vec3(0));
    const Vec3 end = here + reach * unitOr(after - here, Vec3(0));
    // A rational quadratic with this weight is a circular arc.
    const float bend = bendDeg(before, here, after);
    const float weight = std::max(std::cos(glm::radians(bend / 2)), 0.1F);
    const int steps = stepsFor(reach > 0.1F ? 1.6F * bend : bend);
    for (int step = 0; step <= steps; ++step) {
      const float t = ratio(step, steps);
      const Vec3 w(square(1 - t), 2 * t * (1 - t) * weight, square(t));
      curve.push_back((w.x * start + w.y * here + w.z * end) / (w.x + w.y + w.z));
    }
  }
  return curve;
}

int sidesFor(float radiusM) { return 4 * std::clamp(ceilToInt(15 * std::sqrt(radiusM)), 2, 12); }

std::vector<Vec2> arc(Vec2 centre, float radius, float fromDeg, float toDeg, int steps) {
  std::vector<Vec2> points;
  for (int step = 0; step <= steps; ++step) {
    const float angle = glm::radians(glm::mix(fromDeg, toDeg, ratio(step, steps)));
    points.push_back(centre + radius * Vec2(std::cos(angle), std::sin(angle)));
  }
  return points;
}

}  // namespace backlot::geometry
