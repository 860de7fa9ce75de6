// Geodesic distances, as in Yatziv and Sapiro, "Fast Image and Video Colorization Using Chrominance Blending", 2006.
#include "artwork/depth_marks.h"

#include <algorithm>
#include <queue>

#include "image/color.h"
#include "image/rows.h"

namespace backlot::artwork {
namespace {

/// In Oklab, and smaller by a whole number of times.
image::Image colorsOf(const image::Print& photograph) {
  constexpr int kLongestSide = 640;
  const int side = (std::max(photograph.width, photograph.height) + kLongestSide - 1) / kLongestSide;
  const glm::ivec2 whole(photograph.width, photograph.height);
  const glm::ivec2 size = glm::max(whole / side, 1);
  return image::eachPixel<Vec3>(size.x, size.y, [&](int x, int y) {
    const glm::ivec2 corner = glm::ivec2(x, y) * whole / size;
    Vec3 sum(0);
    for (int i = 0; i < side * side; ++i)
      sum += Vec3(image::colorOf(photograph.clampedAt(corner.x + i % side, corner.y + i / side)));
    return image::toOklab(image::decoded(sum * ratio(1, side * side)));
  });
}

std::vector<int> pixelsOn(const std::vector<Vec2>& line, glm::ivec2 size) {
  std::vector<int> pixels;
  Vec2 from = line.front();
  for (const Vec2 to : line) {
    const int steps = ceilToInt(glm::length((to - from) * Vec2(size))) + 1;
    for (int step = 0; step <= steps; ++step) {
      const glm::ivec2 at = glm::min(glm::ivec2(glm::mix(from, to, ratio(step, steps)) * Vec2(size)), size - 1);
      pixels.push_back(at.y * size.x + at.x);
    }
    from = to;
  }
  return pixels;
}

/// The least that a way to each pixel costs, by Dijkstra's search.
std::vector<float> costsFrom(const std::vector<int>& starts, const image::Image& colors) {
  constexpr float kGrain = 0.008F;  // A step in colour as small as this is noise or shading.
  constexpr float kAcross = 0.15F;  // Of a plain photograph, beside 1 for an edge from black to white.
  const glm::ivec2 size(colors.width, colors.height);
  const float perPixel = kAcross * ratio(1, std::max(size.x, size.y));
  std::vector<float> costs(colors.pixels.size(), std::numeric_limits<float>::max());
  using Reached = std::pair<float, int>;
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> front;
  const auto reach = [&](int pixel, float cost) {
    if (cost < costs[pixel]) front.emplace(costs[pixel] = cost, pixel);
  };
  for (const int pixel : starts) reach(pixel, perPixel);
  while (!front.empty()) {
    const auto [cost, from] = front.top();
    front.pop();
    for (int tap = 0; tap < 9 && cost == costs[from]; ++tap) {
      const glm::ivec2 way(tap % 3 - 1, tap / 3 - 1);
      const glm::ivec2 to = glm::clamp(glm::ivec2(from % size.x, from / size.x) + way, glm::ivec2(0), size - 1);
      const float change = glm::distance(colors.pixels[from], colors.at(to.x, to.y));
      reach(to.y * size.x + to.x, cost + perPixel * glm::length(Vec2(way)) + std::max(change - kGrain, 0.0F));
    }
  }
  return costs;
}

}  // namespace

image::Raster<float> depthsFrom(const image::Print& photograph, std::span<const DepthMark> marks) {
  const image::Image colors = colorsOf(photograph);
  std::vector<std::vector<float>> costs(marks.size());
  inParallel(marks.size(), [&](int m) {
    costs[m] = costsFrom(pixelsOn(marks[m].line, {colors.width, colors.height}), colors);
  });
  // One over the depth is what runs evenly across a picture of a plane.
  return image::eachPixel<float>(colors.width, colors.height, [&](int x, int y) {
    constexpr float kBlend = 0.08F;  // What costs this much more than the nearest mark still counts a little.
    const auto costOf = [&](const std::vector<float>& all) { return all[y * colors.width + x]; };
    // What it costs to reach a thing that has no mark is taken off, so that it goes with what is round it.
    const float shared = std::max(costOf(*std::ranges::min_element(costs, {}, costOf)) - kBlend, 0.0F);
    Vec2 sum(0);
    for (size_t m = 0; m < marks.size(); ++m)
      sum += Vec2(1 / marks[m].distanceM, 1) / square(square(costOf(costs[m]) - shared));
    return sum.y / sum.x;
  });
}

}  // namespace backlot::artwork
