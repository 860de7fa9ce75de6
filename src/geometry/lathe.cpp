#include "geometry/lathe.h"

#include <algorithm>

#include "geometry/skin.h"

namespace backlot::geometry {

Mesh lathe(const Loop& section, const Turning& turning) {
  const Polygon polygon = tidied({section, {}});
  if (polygon.outline.size() < 3) return {};
  const float widest = std::ranges::max(polygon.outline, {}, [](Vec2 p) { return p.x; }).x;
  const int sides = turning.sides > 0 ? turning.sides : std::max(sidesFor(std::abs(widest)), 4 * turning.flutes);
  const bool whole = turning.arcDeg >= 360;
  const int steps = whole ? sides : std::max(ceilToInt(static_cast<float>(sides) * turning.arcDeg / 360), 3);
  // A prism has a flat side to the front, not an edge.
  const float firstDeg =
      whole ? (sides < 8 || turning.sides == 8 ? 180 * ratio(1, sides) : 0) : 180 - turning.arcDeg / 2;

  std::vector<Curve> rows(whole ? steps : steps + 1);
  for (int step = 0; step < std::ssize(rows); ++step) {
    const float yawDeg = firstDeg + turning.arcDeg * ratio(step, steps);
    const float groove = 0.5F - 0.5F * std::cos(glm::radians(yawDeg) * static_cast<float>(turning.flutes));
    const Vec3 outward = heading(yawDeg) * (1 - turning.fluteDepth * groove);
    for (const Vec2 p : polygon.outline) rows[step].push_back(outward * (p.x < 1e-6F ? 0 : p.x) + Vec3(0, p.y, 0));
  }
  const bool roundedThoughCoarse = turning.sides == 0 && (sides == 8 || turning.flutes > 0);
  Mesh mesh = withNormals(skin(rows, {.eachRow = true, .lastToFirst = whole}), roundedThoughCoarse ? 58 : 40);
  if (!whole) {
    const std::vector<glm::uvec3> triangles = triangulate(polygon);
    append(mesh, cap(rows.front(), triangles, true));
    append(mesh, cap(rows.back(), triangles, false));
  }
  return facingOut(std::move(mesh));
}

Loop solidSection(Loop profile) {
  profile.insert(profile.begin(), {0, profile.front().y});
  profile.emplace_back(0, profile.back().y);
  return profile;
}

Loop shellSection(Loop profile, float thickness) {
  const bool rises = areaOf(solidSection(profile)) >= 0;
  // Carrying the ends straight on keeps the inset square there.
  Loop extended = profile;
  extended.insert(extended.begin(), 2.0F * profile[0] - profile[1]);
  extended.push_back(2.0F * profile.back() - profile[profile.size() - 2]);
  const Loop inner = inset(extended, rises ? thickness : -thickness);
  for (size_t i = inner.size() - 2; i > 0; --i) profile.emplace_back(extended[i].x > 0 ? inner[i].x : 0, inner[i].y);
  return profile;
}

Loop cylinderSection(float radius, float topRadius, float height, float bevel) {
  Loop section{{0, 0}};
  const Vec2 foot(radius, 0);
  const Vec2 head(topRadius, height);
  const Vec2 up = glm::normalize(head - foot);
  const auto addCorner = [&](Vec2 corner, Vec2 from, Vec2 to) {
    const float reach = std::min({bevel, 0.45F * height, 0.9F * corner.x});
    const int steps = reach > 0.012F ? 4 : 2;
    for (int step = 0; step <= steps; ++step) {
      const float t = ratio(step, steps);
      section.push_back(corner + reach * (square(1 - t) * from + square(t) * to));
    }
  };
  addCorner(foot, {-1, 0}, up);
  addCorner(head, -up, {-1, 0});
  section.emplace_back(0, height);
  return section;
}

Loop capsuleSection(float radius, float height, int sides) {
  const int steps = std::max((sides > 0 ? sides : sidesFor(radius)) / 4, 2);
  Loop section = arc({0, radius}, radius, -90, 0, steps);
  for (const Vec2 p : arc({0, std::max(height - radius, radius)}, radius, 0, 90, steps)) section.push_back(p);
  return section;
}

Loop torusSection(float radius, float tubeRadius) {
  return arc({radius, 0}, tubeRadius, 0, 360, std::max(sidesFor(tubeRadius), 10));
}

}  // namespace backlot::geometry
