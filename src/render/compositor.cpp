#include "render/compositor.h"

#include <algorithm>

namespace backlot::render {
namespace {

float distanceTo(const Mat4* plane, const kernel::Ray& ray) {
  constexpr float kSkyM = 9e4F;
  if (plane == nullptr) return kSkyM;
  const Vec3 normal = glm::cross(Vec3((*plane)[0]), Vec3((*plane)[1]));
  return std::abs(glm::dot(normal, Vec3((*plane)[3]) - ray.origin) / glm::dot(normal, ray.direction));
}

}  // namespace

std::vector<Eye> eyesOver(const Take& take, int count) {
  std::vector<Eye> eyes(count, {take.lens});
  for (int i = 0; i < count; ++i) {
    const Vec3 way = heading(kernel::kGoldenDeg * static_cast<float>(i));
    eyes[i].onAperture = count < 4 ? Vec2(0) : Vec2(way.x, way.z) * std::sqrt(ratio(2 * i + 1, 2 * count));
    if (take.sweep.empty()) continue;
    const int turn = i * 17 % count;
    eyes[i].lens = take.sweptAt(ratio(2 * turn + 1, 2 * count));
    eyes[i].later = take.sweptAt(ratio(2 * turn + 3, 2 * count));
  }
  return eyes;
}

Compositor::Compositor(const Take& take, const image::Raster<float>& drawnM, bool hasMeshes, bool isDraft)
    : take_(take), drawnM_(drawnM), hasMeshes_(hasMeshes), most_(isDraft ? 2 : 8) {
  const int count = most_ * (take.isBlurred() ? 8 : 2);
  for (const Eye& eye : eyesOver(take, count))
    spread_.push_back(lineOf(eye, static_cast<int>(spread_.size()) * 11 % count, count));
  lookThrough({take.lens}, 0, 1);
}

Compositor::Line Compositor::lineOf(const Eye& eye, int sample, int samples) {
  const Vec2 offset(ratio(2 * sample + 1, 2 * samples), 0.5F + 0.618034F * static_cast<float>(sample));
  return {eye.lens.origin + eye.shift(), eye.rays(), glm::fract(offset)};
}

void Compositor::lookThrough(const Eye& eye, int index, int count) {
  std::tie(index_, eyes_) = std::pair(index, count);
  const int samples = std::max(most_ / count, 1);
  own_.clear();
  for (int i = 0; i < samples; ++i) own_.push_back(lineOf(eye, index * samples + i, count * samples));
}

void Compositor::draw(Graphics& graphics, std::span<const glm::ivec2> pixels, const std::vector<Part>& parts,
                      bool keepTheirOrder) const {
  std::span<const Line> lines = std::span(own_).first(keepTheirOrder ? 1 : own_.size());
  // One line for each pixel, from all over the lens, finds whether the outline of a mesh falls here.
  const std::vector<Stack> trial =
      hasMeshes_ || drawnM_.width > 0 ? stacksAlong(spread_, pixels, parts) : std::vector<Stack>();
  const bool hasAnOutline = std::ranges::any_of(trial, [](const Stack& one) { return one.hidden > 0; }) &&
                            std::ranges::any_of(trial, [](const Stack& one) { return one.seen.a > 0; });
  if (hasAnOutline) {
    const size_t each = std::max<size_t>(spread_.size() / eyes_, 1);
    lines = std::span(spread_).subspan(index_ * each % spread_.size(), each);
  }
  const float weight = ratio(1, eyes_ * static_cast<int>(lines.size()));
  for (const Line& line : lines) {
    const bool isKnown = !hasAnOutline && keepTheirOrder && !trial.empty();
    const std::vector<Stack> stacks = isKnown ? trial : stacksAlong({&line, 1}, pixels, parts);
    for (size_t i = 0; i < pixels.size(); ++i) stacks[i].addTo(graphics, pixels[i], weight);
  }
}

std::vector<Stack> Compositor::stacksAlong(std::span<const Line> lines, std::span<const glm::ivec2> pixels,
                                           const std::vector<Part>& parts) const {
  std::vector<Query> queries(pixels.size());
  for (size_t i = 0; i < pixels.size(); ++i) {
    const Line& line = lines[(7 * i + 5 * static_cast<size_t>(pixels[i].y)) % lines.size()];
    queries[i] = {{line.origin, glm::normalize(line.rays * Vec3(Vec2(pixels[i]) + line.offset, 1))}, kCamera};
  }
  std::vector<kernel::Hit> hits(pixels.size());
  if (hasMeshes_) take_.tracer.intersect(queries, hits.data(), true);
  std::vector<Stack> stacks(pixels.size());
  std::vector<std::pair<float, const Part*>> order;
  for (size_t i = 0; i < pixels.size(); ++i) {
    order.clear();
    for (const Part& part : parts) {
      if (part.colors[i].a > 0) order.emplace_back(distanceTo(part.plane, queries[i].ray), &part);
    }
    std::ranges::sort(order);
    stacks[i] = stackOf(order, i, pixels[i], queries[i], hits[i]);
  }
  return stacks;
}

Stack Compositor::stackOf(std::span<const std::pair<float, const Part*>> order, size_t i, glm::ivec2 pixel,
                          const Query& query, kernel::Hit hit) const {
  Stack stack;
  float clear = 1;
  float unhidden = 0;
  for (const auto& [distanceM, part] : order) {
    if (drawnM_.width > 0 && drawnM_.at(pixel.x, pixel.y) < distanceM) clear = 0;
    while (clear > 0 && hit.distance < distanceM) {
      clear *= 1 - take_.tracer.surfaces().alphaAt(hit);
      if (clear > 0) hit = take_.tracer.next(query, hit);
    }
    stack.add(part->colors[i] * clear, part->bright);
    unhidden += (1 - unhidden) * part->colors[i].a;
  }
  stack.hidden = clear < 1 ? std::max(unhidden - stack.seen.a, 0.0F) : 0;
  return stack;
}

}  // namespace backlot::render
