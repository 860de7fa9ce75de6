#include "render/sketch.h"

#include "image/rows.h"

namespace backlot::render {

Take halved(Take take) {
  const auto halve = [](kernel::Lens& lens) {
    lens.middle = (lens.middle + 0.5F) / 2.0F;
    lens.pixel *= 2;
  };
  take.size = (take.size + 1) / 2;
  halve(take.lens);
  for (kernel::Lens& lens : take.sweep) halve(lens);
  return take;
}

Sketch::Sketch(const Take& take) : take_(take), points_(take.size.x, take.size.y, Point()) {
  constexpr int kSide = 4;
  inParallel((take.size.y + kSide - 1) / kSide, [&](int row) {
    std::array<Query, static_cast<size_t>(kSide) * kSide> queries;
    std::array<kernel::Hit, queries.size()> hits;
    for (int left = 0; left < take.size.x; left += kSide) {
      const auto pixelOf = [&](int i) {
        return glm::min(glm::ivec2(left + i % kSide, row * kSide + i / kSide), take.size - 1);
      };
      for (int i = 0; i < std::ssize(hits); ++i)
        queries[i] = {take.lens.rayThrough(Vec2(pixelOf(i)) + 0.5F), take.sight};
      take.tracer.intersect(queries, hits.data(), true);
      for (int i = 0; i < std::ssize(hits); ++i) points_.at(pixelOf(i).x, pixelOf(i).y) = pointOf(queries[i], hits[i]);
    }
  });
}

Sketch::Point Sketch::pointOf(const Query& query, kernel::Hit hit) const {
  hit = take_.tracer.pastPanes(query, hit);
  if (hit.node < 0) return {};
  const Surfaces& surfaces = take_.tracer.surfaces();
  const Vec3 normal = surfaces.normalAt(hit);
  return {&surfaces.materialAt(hit), hit.node, hit.distance,
          glm::dot(normal, query.ray.direction) > 0.2F ? -normal : normal,
          query.ray.origin + hit.distance * query.ray.direction};
}

image::Image Sketch::enlarged(const image::Image& half) const {
  return image::eachPixel<Vec3>(points_.width, points_.height, [&](int x, int y) {
    const Point& here = points_.at(x, y);
    Vec4 sum(0);
    const auto gather = [&](int reach) {
      for (int j = std::max((y + 1 - reach) / 2, 0); j <= std::min((y + reach) / 2, half.height - 1); ++j) {
        for (int i = std::max((x + 1 - reach) / 2, 0); i <= std::min((x + reach) / 2, half.width - 1); ++i) {
          const Point& there = points_.at(2 * i, 2 * j);
          const bool isSharp = take_.lens.apertureRadius == 0 || take_.lens.blurAt(here.distanceM) < 1;
          const float alike = there.material == here.material && there.node == here.node
                                  ? square(saturate(glm::dot(there.normal, here.normal))) + 0.02F
                                  : 0;
          sum += (isSharp && take_.sweep.empty() ? alike + 1e-4F : 1) * Vec4(half.at(i, j), 1);
        }
      }
    };
    gather(1);
    if (sum.w < 0.01F) gather(3);
    return Vec3(sum) / sum.w;
  });
}

float Sketch::edgeBetween(const Point& a, const Point& b, float creaseCosine) const {
  if (a.node < 0 || b.node < 0) return a.node == b.node ? 0 : 1;
  const Vec3 step = b.position - a.position;
  const float offPx = std::max(std::abs(glm::dot(step, a.normal)), std::abs(glm::dot(step, b.normal))) /
                      take_.lens.pixelAt(std::min(a.distanceM, b.distanceM));
  const float crease = 0.7F * saturate((creaseCosine - glm::dot(a.normal, b.normal)) * 2.5F);
  return std::max(crease, saturate(a.node == b.node ? (offPx - 3) / 3 : 3 * offPx - 0.5F));
}

std::vector<Dot> Sketch::edges(float creaseDeg) const {
  const float creaseCosine = std::cos(glm::radians(creaseDeg));
  std::vector<std::vector<Dot>> rows(points_.height);
  inParallel(rows.size(), [&](int y) {
    for (int x = 0; x < points_.width; ++x) {
      const Point& here = points_.at(x, y);
      for (const glm::ivec2 way : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
        const Point& next = points_.clampedAt(x + way.x, y + way.y);
        const float weight = edgeBetween(here, next, creaseCosine);
        const Point& nearer = here.distanceM < next.distanceM ? here : next;
        if (weight > 0.05F && !nearer.material->sea)
          rows[y].push_back(
              {Vec2(x, y) + 0.5F + 0.5F * Vec2(way), nearer.distanceM, weight * inkWeightOf(*nearer.material)});
      }
    }
  });
  std::vector<Dot> dots;
  for (const std::vector<Dot>& row : rows) dots.insert(dots.end(), row.begin(), row.end());
  return dots;
}

}  // namespace backlot::render
