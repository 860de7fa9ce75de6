#include "geometry/extrude.h"

#include <algorithm>

#include "geometry/skin.h"

namespace backlot::geometry {
namespace {

/// From the right springing over the crown to the left, of circles centred `offset` beyond the middle.
Loop archHead(float halfWidth, float spring, float offset) {
  const float radius = halfWidth + offset;
  Loop head = arc({-offset, spring}, radius, 0, glm::degrees(std::acos(offset / radius)), 12);
  for (size_t i = head.size() - 1; i-- > 0;) head.emplace_back(-head[i].x, head[i].y);
  return head;
}

/// Adds points along long runs, so that a section that changes size has somewhere to do so.
Curve divided(const Curve& path, float longest) {
  Curve result{path.front()};
  for (size_t i = 1; i < path.size(); ++i) {
    const int steps = std::max(ceilToInt(glm::distance(path[i - 1], path[i]) / longest), 1);
    for (int step = 1; step <= steps; ++step) result.push_back(glm::mix(path[i - 1], path[i], ratio(step, steps)));
  }
  return result;
}

float scaleAt(const std::vector<float>& scales, float share) {
  const float at = glm::clamp(share, 0.0F, 1.0F) * static_cast<float>(scales.size() - 1);
  const auto below = static_cast<size_t>(at);
  return glm::mix(scales[below], scales[std::min(below + 1, scales.size() - 1)], glm::fract(at));
}

}  // namespace

Mesh extrude(const Polygon& polygon, float depth, float bevel) {
  const Polygon shape = tidied(polygon);
  if (shape.outline.size() < 3) return {};
  bevel = std::min(bevel, 0.49F * depth);
  // Each layer is how far in from the outline it lies, and its Z.
  const int steps = bevel > 0.008F ? 3 : 2;
  std::vector<Vec2> layers{{0, -depth / 2}};
  if (bevel > 0) layers = arc({bevel, bevel - depth / 2}, bevel, 270, 180, steps);
  for (size_t i = layers.size(); i-- > 0;) layers.emplace_back(layers[i].x, -layers[i].y);

  Mesh mesh;
  Curve back;
  Curve front;
  const auto addSide = [&](const Loop& loop) {
    std::vector<Curve> rows;
    for (const Vec2 layer : layers) {
      Curve& row = rows.emplace_back();
      for (const Vec2 p : inset(loop, layer.x)) row.emplace_back(p, layer.y);
    }
    append(mesh, withNormals(skin(rows, {.eachRow = true})));
    back.insert(back.end(), rows.front().begin(), rows.front().end());
    front.insert(front.end(), rows.back().begin(), rows.back().end());
  };
  addSide(shape.outline);
  for (const Loop& hole : shape.holes) addSide(hole);
  const std::vector<glm::uvec3> triangles = triangulate(shape);
  append(mesh, cap(back, triangles, true));
  append(mesh, cap(front, triangles, false));
  return mesh;
}

Mesh sweep(const Loop& section, Curve path, const std::vector<float>& scales, bool closed) {
  const Polygon shape = tidied({section, {}});
  path.erase(std::unique(path.begin(), path.end(), [](Vec3 a, Vec3 b) { return glm::distance(a, b) < 1e-6F; }),
             path.end());
  if (closed && path.size() > 1 && glm::distance(path.front(), path.back()) < 1e-6F) path.pop_back();
  if (shape.outline.size() < 3 || path.size() < 2) return {};
  float length = 0;
  for (size_t i = 1; i < path.size(); ++i) length += glm::distance(path[i - 1], path[i]);
  if (scales.size() > 2) path = divided(path, length / static_cast<float>(2 * scales.size()));

  const size_t count = path.size();
  const auto run = [&](size_t i) { return glm::normalize(path[(i + 1) % count] - path[i]); };
  std::vector<Curve> rows(count);
  Vec3 up(0, 1, 0);
  float travelled = 0;
  for (size_t i = 0; i < count; ++i) {
    const Vec3 arriving = run(i > 0 ? i - 1 : (closed ? count - 1 : 0));
    const Vec3 leaving = closed || i + 1 < count ? run(i) : arriving;
    const Vec3 tangent = unitOr(arriving + leaving, leaving);
    if (i == 0 && std::abs(tangent.y) > 0.999F) up = {0, 0, -tangent.y};
    // Carrying `up` from point to point keeps the section from twisting.
    const Vec3 right = unitOr(glm::cross(up, tangent), {1, 0, 0});
    up = glm::cross(tangent, right);
    // At a corner the section is stretched across the bend, as a mitre is.
    const Vec3 bend = unitOr(leaving - arriving, Vec3(0));
    const float stretch = 1 / std::max(glm::dot(tangent, leaving), 0.5F) - 1;
    if (i > 0) travelled += glm::distance(path[i - 1], path[i]);
    const float scale = scaleAt(scales, travelled / length);
    for (const Vec2 p : shape.outline) {
      const Vec3 offset = scale * (p.x * right + p.y * up);
      rows[i].push_back(path[i] + offset + stretch * glm::dot(offset, bend) * bend);
    }
  }
  Mesh mesh = withNormals(skin(rows, {.eachRow = true, .lastToFirst = closed}), 65);
  const std::vector<glm::uvec3> triangles = triangulate(shape);
  if (!closed && scales.front() > 0) append(mesh, cap(rows.front(), triangles, true));
  if (!closed && scales.back() > 0) append(mesh, cap(rows.back(), triangles, false));
  return mesh;
}

Polygon frameOutline(Vec2 size, float thickness) {
  const Loop outline{{-size.x / 2, 0}, {size.x / 2, 0}, {size.x / 2, size.y}, {-size.x / 2, size.y}};
  return {outline, {inset(outline, std::min(thickness, 0.49F * std::min(size.x, size.y)))}};
}

Polygon archOutline(Vec2 size, float thickness, float point) {
  const float outer = size.x / 2;
  const float inner = std::max(outer - thickness, 0.02F * outer);
  const float offset = point * outer;
  const float rise = std::sqrt(square(outer + offset) - square(offset));
  const float spring = std::max(size.y - rise, 0.0F);
  Loop outline{{outer, 0}};
  for (const Vec2 p : archHead(outer, spring, offset)) outline.push_back(p);
  outline.insert(outline.end(), {{-outer, 0}, {-inner, 0}});
  for (const Vec2 p : archHead(inner, spring, offset)) outline.emplace_back(-p.x, p.y);
  outline.emplace_back(inner, 0);
  // An arch lower than its own rise is flattened to fit.
  for (Vec2& p : outline) p.y *= size.y / (spring + rise);
  return {outline, {}};
}

}  // namespace backlot::geometry
