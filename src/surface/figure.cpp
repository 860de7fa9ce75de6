#include "surface/figure.h"

#include <algorithm>
#include <iterator>
#include <limits>

namespace backlot::surface {
namespace {

constexpr float kFar = std::numeric_limits<float>::max();
constexpr float kTiny = 1e-12F;

Vec2 directionOf(Vec2 offset, float length) { return length > 0 ? offset / length : Vec2(0, 1); }

/// From 0 at `from` to 1 at `to`.
float nearestAlong(Vec2 from, Vec2 to, Vec2 point) {
  const Vec2 span = to - from;
  return saturate(glm::dot(point - from, span) / (glm::dot(span, span) + kTiny));
}

float distanceTo(const Segment& segment, Vec2 point) {
  const float t = nearestAlong(segment.from, segment.to, point);
  return glm::distance(point, glm::mix(segment.from, segment.to, t)) -
         glm::mix(segment.fromRadius, segment.toRadius, t);
}

float distanceTo(const Side& side, Vec2 point) {
  return (glm::dot(side.outward, point) - side.offset) * side.steepness;
}

Edge edgeOf(const RoundedBox& box, Vec2 point) {
  const Vec2 past = glm::abs(point) - box.half + box.radius;
  const Vec2 sign(std::copysign(1.0F, point.x), std::copysign(1.0F, point.y));
  const float along = box.half.x > box.half.y ? point.x : point.y;
  if (past.x > 0 && past.y > 0) {
    const float length = glm::length(past);
    return {length - box.radius, sign * directionOf(past, length), along};
  }
  if (past.x > past.y) return {past.x - box.radius, {sign.x, 0}, along};
  return {past.y - box.radius, {0, sign.y}, along};
}

Edge edgeOf(const Gear& gear, Vec2 point) {
  const float length = glm::length(point);
  const Vec2 radial = directionOf(point, length);
  const float pitch = 2 * kPi * gear.radius / static_cast<float>(gear.teeth);
  const float turns = std::atan2(point.y, point.x) * gear.radius / pitch;
  const float across = (turns - static_cast<float>(floorToInt(turns + 0.5F))) * pitch;
  const float root = length - gear.radius + 0.42F * pitch;
  const float tip = length - gear.radius;
  const float flank = 0.96F * (std::abs(across) - 0.15F * pitch) + 0.28F * tip;
  if (root < std::max(tip, flank)) return {root, radial};
  if (tip > flank) return {tip, radial};
  return {flank, std::copysign(0.96F, across) * Vec2(-radial.y, radial.x) + 0.28F * radial};
}

Edge edgeOf(const Lines& lines, Vec2 point) {
  const Segment* nearest = &lines.front();
  float least = kFar;
  for (const Segment& segment : lines) {
    const float distance = distanceTo(segment, point);
    if (distance < least) nearest = &segment;
    least = std::min(least, distance);
  }
  const Vec2 foot = glm::mix(nearest->from, nearest->to, nearestAlong(nearest->from, nearest->to, point));
  return {least, directionOf(point - foot, glm::distance(point, foot)),
          nearest->along + glm::distance(nearest->from, foot)};
}

Edge edgeOf(const Outline& outline, Vec2 point) {
  Vec2 nearest(0);
  float least = kFar;
  bool isInside = false;
  Vec2 from = outline.back();
  for (const Vec2 to : outline) {
    const Vec2 offset = point - glm::mix(from, to, nearestAlong(from, to, point));
    if (const float squared = glm::dot(offset, offset); squared < least) {
      least = squared;
      nearest = offset;
    }
    if ((from.y > point.y) != (to.y > point.y) &&
        point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)) {
      isInside = !isInside;
    }
    from = to;
  }
  const float sign = isInside ? -1 : 1;
  return {sign * std::sqrt(least), sign * directionOf(nearest, std::sqrt(least))};
}

Edge edgeOf(const Block& block, Vec2 point) {
  const Side* nearest = &block.sides.front();
  float most = -kFar;
  for (const Side& side : block.sides) {
    const float distance = distanceTo(side, point);
    if (distance > most) nearest = &side;
    most = std::max(most, distance);
  }
  return {most, nearest->outward};
}

}  // namespace

[[gnu::flatten]] Edge nearestEdge(const Figure& figure, Vec2 point) {
  return std::visit([point](const auto& shape) { return edgeOf(shape, point); }, figure);
}

Figure narrowed(const Figure& figure, Vec2 point, float radius) {
  const auto contenders = [&](const auto& parts) {
    const float best = nearestEdge(figure, point).distance;
    std::remove_cvref_t<decltype(parts)> kept;
    kept.reserve(parts.size());
    std::ranges::copy_if(parts, std::back_inserter(kept),
                         [&](const auto& part) { return std::abs(distanceTo(part, point) - best) <= 2 * radius; });
    return kept;
  };
  if (const auto* lines = std::get_if<Lines>(&figure)) return contenders(*lines);
  if (const auto* block = std::get_if<Block>(&figure)) return Block{contenders(block->sides), block->half};
  return figure;
}

std::pair<Vec2, Vec2> extentOf(const Figure& figure) {
  std::pair extent(Vec2{kFar}, Vec2{-kFar});
  const auto hold = [&](Vec2 middle, Vec2 half) {
    extent = {glm::min(extent.first, middle - half), glm::max(extent.second, middle + half)};
  };
  if (const auto* box = std::get_if<RoundedBox>(&figure)) hold(Vec2(0), box->half);
  if (const auto* block = std::get_if<Block>(&figure)) hold(Vec2(0), block->half);
  if (const auto* gear = std::get_if<Gear>(&figure)) hold(Vec2(0), Vec2(gear->radius));
  if (const auto* outline = std::get_if<Outline>(&figure)) {
    for (const Vec2 corner : *outline) hold(corner, Vec2(0));
  }
  if (const auto* lines = std::get_if<Lines>(&figure)) {
    for (const Segment& segment : *lines) {
      hold(segment.from, Vec2(segment.fromRadius));
      hold(segment.to, Vec2(segment.toRadius));
    }
  }
  return extent;
}

size_t costOf(const Figure& figure) {
  if (const auto* lines = std::get_if<Lines>(&figure)) return lines->size();
  if (const auto* outline = std::get_if<Outline>(&figure)) return outline->size();
  return 4;
}

}  // namespace backlot::surface
