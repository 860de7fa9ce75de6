#include "render/flats.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "base/parallel.h"
#include "image/color.h"

namespace backlot::render {
namespace {

/// The mean over a pixel's footprint, by taps along both of its sides. At a texel to a pixel, that is the texel.
Vec4 filtered(const image::Texels& texels, const Footprint& point) {
  constexpr float kMostTaps = 8;
  constexpr float kSlack = 1.01F;
  const Vec2 size(texels.width, texels.height);
  Vec2 sides(glm::length(point.across * size), glm::length(point.down * size));
  int level = 0;
  while (level + 1 < texels.levels &&
         (kSlack * std::min(sides.x, sides.y) >= 2 || std::max(sides.x, sides.y) > kMostTaps)) {
    sides /= 2;
    ++level;
  }
  const glm::ivec2 taps(glm::clamp(glm::ceil(sides / kSlack), 1.0F, kMostTaps));
  // A tap is itself a texel wide, so they spread over that much less than the pixel.
  const Vec2 steps = glm::max(1.0F - 1.0F / sides, 0.0F) / glm::max(Vec2(taps) - 1.0F, 1.0F);
  Vec4 sum(0);
  for (int j = 0; j < taps.y; ++j) {
    for (int i = 0; i < taps.x; ++i) {
      const Vec2 offset = (Vec2(i, j) - Vec2(taps - 1) / 2.0F) * steps;
      sum += image::bilinear(texels, point.uv + offset.x * point.across + offset.y * point.down, level,
                             image::Wrap::Clamp, image::Wrap::Clamp);
    }
  }
  return sum / static_cast<float>(taps.x * taps.y);
}

/// Drawn out along a move of so many of its own widths.
Footprint smeared(const Footprint& point, Vec2 move) {
  const float length = glm::length(move);
  if (length <= 1) return point;
  return {point.uv, move.x * point.across + move.y * point.down,
          (move.x * point.down - move.y * point.across) / length};
}

float coverageOf(const Footprint& point) {
  const Vec2 width = glm::abs(point.across) + glm::abs(point.down);
  const Vec2 inside =
      (glm::clamp(point.uv + width / 2.0F, 0.0F, 1.0F) - glm::clamp(point.uv - width / 2.0F, 0.0F, 1.0F)) / width;
  constexpr float kSteps = 256;  // So that an edge that lies between two pixels covers one wholly.
  return inside.x * inside.y > 0 ? std::floor(saturate(inside.x * inside.y) * kSteps + 0.5F) / kSteps : 0;
}

}  // namespace

Flat::Flat(const scene::Node& node, image::SharedTexture print)
    : layer_(*node.layer),
      print_(std::move(print)),
      effect_(layer_.effect && layer_.blurPx == 0 ? std::make_unique<Effect>(layer_) : nullptr),
      tint_(image::encoded(node.tint * layer_.bright)) {}

void Flat::aim(const Mat3& toFrame, const std::optional<Mat3>& later) {
  later_ = later;
  geometry::Bounds bounds;
  int ahead = 0;
  for (const Vec3 corner : {Vec3(0, 0, 1), Vec3(1, 0, 1), Vec3(0, 1, 1), Vec3(1, 1, 1)}) {
    const Vec3 seen = toFrame * corner;
    ahead += seen.z > 0 ? 1 : 0;
    const Vec3 smear = later ? *later * corner / (*later * corner).z - seen / seen.z : Vec3(0);
    for (const float side : {-0.5F, 0.5F}) bounds.add(seen / seen.z + side * smear);
  }
  if (ahead < 4) bounds = {Vec3(-1e9F), Vec3(1e9F)};
  const glm::dmat3 exact(toFrame);
  const bool isSeen = ahead > 0 && glm::determinant(exact) != 0;
  fromFrame_ = isSeen ? Mat3(glm::inverse(exact)) : Mat3(0);
  min_ = Vec2(isSeen ? bounds.min : Vec3(1e9F));
  max_ = Vec2(bounds.max);
}

bool Flat::mayCover(glm::ivec2 first, glm::ivec2 last) const {
  return glm::all(glm::lessThan(min_, Vec2(last + 2))) && glm::all(glm::greaterThan(max_, Vec2(first - 1)));
}

std::vector<Vec4> Flat::colorsAt(std::span<const glm::ivec2> pixels, const std::function<float(float)>& softPx) const {
  std::vector<Footprint> points;
  std::vector<std::pair<size_t, float>> covered;
  for (size_t i = 0; i < pixels.size(); ++i) {
    const Vec3 at = fromFrame_ * Vec3(Vec2(pixels[i]) + 0.5F, 1);
    if (!(at.z > 0)) continue;
    const Vec2 uv = Vec2(at) / at.z;
    const float width = (softPx ? std::max(softPx(1 / at.z), 1.0F) : 1) / at.z;
    Footprint point{uv, (Vec2(fromFrame_[0]) - uv * fromFrame_[0].z) * width,
                    (Vec2(fromFrame_[1]) - uv * fromFrame_[1].z) * width};
    if (const Vec3 then = later_ ? *later_ * Vec3(uv, 1) : Vec3(0); then.z > 0)
      point = smeared(point, (Vec2(then) / then.z - (Vec2(pixels[i]) + 0.5F)) / (width * at.z));
    const float coverage = coverageOf(point);
    if (coverage == 0) continue;
    points.push_back(point);
    covered.emplace_back(i, coverage * layer_.opacity);
  }
  if (points.empty()) return {};
  std::vector<Vec4> own(points.size());
  if (effect_) effect_->paint(points, own);
  std::vector<Vec4> colors(pixels.size(), Vec4(0));
  for (size_t i = 0; i < points.size(); ++i)
    colors[covered[i].first] =
        (effect_ ? own[i] : filtered(print_->texels(), points[i])) * Vec4(tint_, 1) * covered[i].second;
  return colors;
}

Graphics blankFor(glm::ivec2 size, const std::vector<Flat>& flats) {
  const bool glows = std::ranges::any_of(flats, [](const Flat& flat) { return flat.layer().bright > 1; });
  return {{size.x, size.y}, glows ? image::Image(size.x, size.y) : image::Image()};
}

void eachSquare(glm::ivec2 size, const std::vector<Flat>& flats,
                const std::function<void(std::span<const glm::ivec2>, std::span<const Flat* const>)>& work) {
  constexpr int kSide = 16;
  inParallel((size.y + kSide - 1) / kSide, [&](int row) {
    for (glm::ivec2 first(0, row * kSide); first.x < size.x; first.x += kSide) {
      const glm::ivec2 last = glm::min(first + kSide, size) - 1;
      std::vector<const Flat*> near;
      for (const Flat& flat : flats) {
        if (flat.mayCover(first, last)) near.push_back(&flat);
      }
      std::vector<glm::ivec2> pixels;
      for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) pixels.emplace_back(x, y);
      }
      work(pixels, near);
    }
  });
}

}  // namespace backlot::render
