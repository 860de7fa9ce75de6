// Triangulation is ear clipping, with each hole first bridged to the outline (Eberly, "Triangulation by Ear Clipping").
#include "geometry/polygon.h"

#include <algorithm>
#include <numeric>

namespace backlot::geometry {
namespace {

using Ring = std::vector<uint32_t>;

/// Positive when `c` lies left of the line from `a` to `b`.
double turn(Vec2 a, Vec2 b, Vec2 c) {
  const glm::dvec2 ab = glm::dvec2(b) - glm::dvec2(a);
  const glm::dvec2 ac = glm::dvec2(c) - glm::dvec2(a);
  return ab.x * ac.y - ab.y * ac.x;
}

bool isInside(Vec2 point, const Loop& loop) {
  bool inside = false;
  for (size_t i = 0, j = loop.size() - 1; i < loop.size(); j = i++) {
    const bool straddles = (loop[i].y > point.y) != (loop[j].y > point.y);
    if (straddles && (turn(loop[j], loop[i], point) > 0) == (loop[i].y > loop[j].y)) inside = !inside;
  }
  return inside;
}

void tidy(Loop& loop, bool counterClockwise) {
  const auto same = [](Vec2 a, Vec2 b) { return glm::distance(a, b) < 1e-6F; };
  loop.erase(std::unique(loop.begin(), loop.end(), same), loop.end());
  if (loop.size() > 1 && same(loop.front(), loop.back())) loop.pop_back();
  if ((areaOf(loop) > 0) != counterClockwise) std::ranges::reverse(loop);
}

/// Whether the segment from `a` to `b` crosses an edge of `ring`, or runs over one of its points.
bool crosses(const Loop& points, const Ring& ring, Vec2 a, Vec2 b) {
  for (size_t i = 0, j = ring.size() - 1; i < ring.size(); j = i++) {
    const Vec2 c = points[ring[i]];
    const Vec2 d = points[ring[j]];
    if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return true;
    if (turn(a, b, c) == 0 && glm::dot(c - a, c - b) < 0) return true;
  }
  return false;
}

/// Whether `target` lies in the wedge of material at the ring's i-th corner.
bool opensToward(const Loop& points, const Ring& ring, size_t i, Vec2 target) {
  const Vec2 before = points[ring[(i + ring.size() - 1) % ring.size()]];
  const Vec2 here = points[ring[i]];
  const Vec2 after = points[ring[(i + 1) % ring.size()]];
  const bool leftOfBoth = turn(before, here, target) > 0 && turn(here, after, target) > 0;
  const bool leftOfEither = turn(before, here, target) > 0 || turn(here, after, target) > 0;
  return turn(before, here, after) > 0 ? leftOfBoth : leftOfEither;
}

/// Joins `hole`, which starts at its rightmost point, to the nearest corner of `ring` that this point can see.
void bridge(const Loop& points, Ring& ring, Ring hole) {
  const Vec2 from = points[hole.front()];
  std::vector<size_t> corners(ring.size());
  std::iota(corners.begin(), corners.end(), 0);
  std::ranges::stable_sort(corners, {}, [&](size_t i) { return glm::distance(points[ring[i]], from); });
  const auto seen = std::ranges::find_if(corners, [&](size_t i) {
    const Vec2 to = points[ring[i]];
    return to.x >= from.x && opensToward(points, ring, i, from) && !crosses(points, ring, from, to);
  });
  if (seen == corners.end()) return;  // The hole lies outside the outline.
  hole.push_back(hole.front());
  hole.push_back(ring[*seen]);
  ring.insert(ring.begin() + static_cast<ptrdiff_t>(*seen) + 1, hole.begin(), hole.end());
}

bool isEar(const Loop& points, const Ring& ring, glm::uvec3 corners) {
  const Vec2 a = points[corners.x];
  const Vec2 b = points[corners.y];
  const Vec2 c = points[corners.z];
  return turn(a, b, c) > 0 && std::ranges::none_of(ring, [&](uint32_t other) {
           const Vec2 p = points[other];
           return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && p != a && p != b && p != c;
         });
}

}  // namespace

float areaOf(const Loop& loop) {
  double twice = 0;
  for (size_t i = 2; i < loop.size(); ++i) twice += turn(loop[0], loop[i - 1], loop[i]);
  return static_cast<float>(twice / 2);
}

Polygon tidied(Polygon polygon) {
  tidy(polygon.outline, true);
  for (Loop& hole : polygon.holes) tidy(hole, false);
  std::erase_if(polygon.holes, [](const Loop& hole) { return hole.size() < 3; });
  return polygon;
}

Loop inset(const Loop& loop, float distance) {
  const auto leftOf = [](Vec2 from, Vec2 to) { return Vec2(unitOr({from.y - to.y, to.x - from.x, 0}, Vec3(0))); };
  Loop result;
  for (size_t i = 0; i < loop.size(); ++i) {
    const Vec2 a = leftOf(loop[(i + loop.size() - 1) % loop.size()], loop[i]);
    const Vec2 b = leftOf(loop[i], loop[(i + 1) % loop.size()]);
    // A mitre, cut short at sharp points.
    result.push_back(loop[i] + (a + b) * distance / std::max(1 + glm::dot(a, b), 0.5F));
  }
  return result;
}

std::vector<Polygon> polygonsOf(const std::vector<Loop>& contours) {
  std::vector<Polygon> polygons;
  if (contours.empty()) return polygons;
  const bool outward =
      areaOf(*std::ranges::max_element(contours, {}, [](const Loop& c) { return std::abs(areaOf(c)); })) > 0;
  for (const Loop& contour : contours) {
    if ((areaOf(contour) > 0) == outward) polygons.push_back({contour, {}});
  }
  for (const Loop& contour : contours) {
    if ((areaOf(contour) > 0) == outward) continue;
    const auto around =
        std::ranges::find_if(polygons, [&](const Polygon& p) { return isInside(contour[0], p.outline); });
    if (around != polygons.end()) around->holes.push_back(contour);
  }
  return polygons;
}

std::vector<glm::uvec3> triangulate(const Polygon& polygon) {
  Loop points;
  const auto ringOf = [&](const Loop& loop) {
    Ring ring(loop.size());
    std::iota(ring.begin(), ring.end(), points.size());
    points.insert(points.end(), loop.begin(), loop.end());
    return ring;
  };
  Ring ring = ringOf(polygon.outline);
  std::vector<Ring> holes;
  for (const Loop& loop : polygon.holes) {
    Ring& hole = holes.emplace_back(ringOf(loop));
    std::rotate(hole.begin(), std::ranges::max_element(hole, {}, [&](uint32_t i) { return points[i].x; }), hole.end());
  }
  std::ranges::stable_sort(holes, std::greater(), [&](const Ring& hole) { return points[hole.front()].x; });
  for (const Ring& hole : holes) bridge(points, ring, hole);

  std::vector<glm::uvec3> triangles;
  for (size_t i = 0, misses = 0; ring.size() >= 3; i = (i + 1) % ring.size()) {
    const glm::uvec3 corners(ring[(i + ring.size() - 1) % ring.size()], ring[i], ring[(i + 1) % ring.size()]);
    // An outline that crosses itself runs out of ears; it is closed all the same.
    if (!isEar(points, ring, corners) && ++misses <= ring.size()) continue;
    triangles.push_back(corners);
    ring.erase(ring.begin() + static_cast<ptrdiff_t>(i));
    misses = 0;
  }
  return triangles;
}

}  // namespace backlot::geometry
