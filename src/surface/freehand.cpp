#include "surface/freehand.h"

namespace backlot::surface {
namespace {

Outline jagged(Vec2 from, float headingRad, float length, int steps, Dice dice) {
  Outline points{from};
  for (int i = 0; i < steps; ++i) {
    const float turn = headingRad + (i % 2 == 0 ? 1.0F : -1.0F) * dice[i]["turn"].between(0.05F, 0.8F);
    const float step = length / static_cast<float>(steps) * dice[i].between(0.5F, 1.6F);
    points.push_back(points.back() + step * Vec2(std::sin(turn), -std::cos(turn)));
  }
  return points;
}

}  // namespace

Outline smoothed(const Outline& points, bool isClosed) {
  constexpr int kSteps = 4;
  const auto count = static_cast<int>(points.size());
  const auto at = [&](int i) { return points[isClosed ? (i + count) % count : glm::clamp(i, 0, count - 1)]; };
  Outline curve;
  for (int i = 0; i < (isClosed ? count : count - 1); ++i) {
    const Vec2 span = at(i + 1) - at(i);
    const Vec2 leaving = (at(i + 1) - at(i - 1)) / 2.0F;
    const Vec2 arriving = (at(i + 2) - at(i)) / 2.0F;
    for (int step = 0; step < kSteps; ++step) {
      const float t = ratio(step, kSteps);
      curve.push_back(at(i) + t * span + t * (1 - t) * glm::mix(leaving - span, span - arriving, t));
    }
  }
  if (!isClosed) curve.push_back(points.back());
  return curve;
}

Lines linesThrough(const Outline& points, float firstWidth, float lastWidth) {
  Lines lines;
  float length = 0;
  for (size_t i = 1; i < points.size(); ++i) {
    lines.push_back({.from = points[i - 1], .to = points[i], .along = length});
    length += glm::distance(points[i - 1], points[i]);
  }
  const auto radiusAt = [&](float along) {
    return glm::mix(firstWidth, lastWidth, length > 0 ? along / length : 0) / 2;
  };
  for (Segment& segment : lines) {
    segment.fromRadius = radiusAt(segment.along);
    segment.toRadius = radiusAt(segment.along + glm::distance(segment.from, segment.to));
  }
  return lines;
}

// A stave with twigs, on a lattice 3 wide and 5 high, as letters that are cut with a chisel have.
Lines glyph(Vec2 size, float width, Dice dice) {
  Lines lines;
  const auto add = [&](int x, int y, int toX, int toY) {
    const Vec2 cell = size / Vec2(2, 4);
    lines.push_back({Vec2(x, y) * cell, Vec2(toX, toY) * cell, 0.6F * width, 0.35F * width});
  };
  const int stave = dice["stave"].unit() < 0.2F ? -1 : 0;
  const bool isMirrored = stave == 0 && dice["mirror"].unit() < 0.55F;
  add(stave, 2, stave, -2);
  for (int twig = 0; twig < 2; ++twig) {
    const Dice own = dice[twig];
    const int root = twig == 0 ? own.whole(1, 2) : own.whole(-2, 0);
    const int rise = root == 2 || (root > -2 && own["rise"].unit() < 0.5F) ? -1 : 1;
    const bool isHooked = own["hook"].unit() < 0.45F;
    for (const int side : {1, -1}) {
      const bool isDrawn = isMirrored || side == (stave == 0 && twig == 1 ? -1 : 1);
      if (isDrawn) add(stave, root, side, root + rise);
      if (isDrawn && isHooked) add(side, root + rise, 0, glm::clamp(root + 2 * rise, -2, 2));
    }
  }
  return lines;
}

Lines crack(float length, float width, Dice dice) {
  const Outline trunk = jagged(Vec2(0), dice["heading"].spread(0.3F), length, 5, dice["trunk"]);
  const float side = dice["side"].unit() < 0.5F ? -1 : 1;
  Lines lines = linesThrough(trunk, width, 0);
  lines.front().fromRadius = 0;
  const Lines fork = linesThrough(jagged(trunk[2], 0.9F * side, 0.4F * length, 3, dice["fork"]), 0.55F * width, 0);
  lines.insert(lines.end(), fork.begin(), fork.end());
  return lines;
}

}  // namespace backlot::surface
