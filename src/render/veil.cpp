// After Wronski, "Volumetric Fog", 2014. Each cell takes one sample, from a pattern that repeats every three columns
// and rows, so that a blur of three makes it nine samples with no noise between neighbours.
#include "render/veil.h"

#include "image/rows.h"

namespace backlot::render {
namespace {

using kernel::Veil;

constexpr int kSlices = 32;
constexpr float kMostRows = 240;
constexpr float kCoarseRows = 24;
constexpr int kBlockSide = 4;

/// Along one ray. For each slice, the light that it sends back and how much it scatters; later, running sums of the
/// light that gets to the camera and the share of what is behind that does.
using Column = std::array<Vec4, kSlices>;
using Grid = image::Raster<Column>;

class Lighter {
 public:
  Lighter(const Take& take, Veil veil, Vec3 softLight, const image::Raster<float>& reach, Grid& grid)
      : take_(take), veil_(veil), softLight_(softLight), reach_(reach), grid_(grid) {}

  /// A small square of columns, slice by slice, so that its shadow rays go together.
  void light(glm::ivec2 corner) {
    std::vector<Sample> samples;
    for (int y = corner.y; y < std::min(corner.y + kBlockSide, grid_.height); ++y) {
      for (int x = corner.x; x < std::min(corner.x + kBlockSide, grid_.width); ++x) {
        const kernel::Ray ray =
            take_.lens.rayThrough((Vec2(x, y) + 0.5F) * Vec2(take_.size) / Vec2(grid_.width, grid_.height));
        samples.push_back(
            {ray, {take_.world.air, veil_, ray}, reach_.at(x, y), x % 3 + 3 * (y % 3), y * grid_.width + x});
      }
    }
    for (int slice = 0; slice < kSlices; ++slice) {
      for (const Sample& sample : samples) addCell(sample, slice);
    }
    for (std::vector<kernel::ShadowRay>* shadows : {&sunlight_, &lamplight_}) {
      take_.tracer.occlude(*shadows);
      for (const kernel::ShadowRay& shadow : *shadows)
        grid_.pixels[shadow.target / kSlices][shadow.target % kSlices] += Vec4(shadow.light, 0);
      shadows->clear();
    }
  }

 private:
  struct Sample {
    kernel::Ray ray;
    kernel::Stretch stretch;
    float reachM;
    int ninth;
    int column;
  };

  void addCell(const Sample& sample, int slice) {
    const kernel::World& world = take_.world;
    const float nearM = sample.stretch.distanceAt(ratio(slice, kSlices));
    const float farM = sample.stretch.distanceAt(ratio(slice + 1, kSlices));
    if (nearM > sample.reachM || farM == nearM) return;
    const Vec4 u = glm::fract((static_cast<float>(sample.ninth) * Vec4(4, 2, 1, 5) + 0.5F) / 9.0F +
                              static_cast<float>(slice) * Vec4(0, 0.618034F, 0.754878F, 0.569840F));
    const float distanceM = glm::mix(nearM, farM, u.x);
    const Vec3 point = sample.ray.origin + sample.ray.direction * distanceM;
    const float scattered = kernel::thicknessAt(world.air, veil_, point) * (farM - nearM);
    if (scattered == 0) return;
    grid_.pixels[sample.column][slice] = Vec4(softLight_, 1) * scattered;
    const float seen = scattered * kernel::clearness(world.air, sample.ray, distanceM);
    const auto add = [&](const kernel::Choice& choice, float gain, std::vector<kernel::ShadowRay>& shadows) {
      if (choice.light == nullptr || gain == 0) return;
      const kernel::ShadowRay shadow = kernel::litHaze(world, sample.ray, point, choice, {u.z, u.w});
      if (largest(shadow.light) > 0)
        shadows.push_back({shadow.ray, shadow.light * (seen * gain), sample.column * kSlices + slice});
    };
    add(kernel::chooseSun(world.suns, {point}, u.y), veil_ == Veil::Haze ? world.air.shafts : 1, sunlight_);
    add(kernel::chooseLocal(world, {point}, u.y), veil_ == Veil::Haze ? world.air.cones : 1, lamplight_);
  }

  const Take& take_;
  Veil veil_;
  Vec3 softLight_;
  const image::Raster<float>& reach_;
  Grid& grid_;
  std::vector<kernel::ShadowRay> sunlight_;
  std::vector<kernel::ShadowRay> lamplight_;
};

/// How far along each column any pixel that will read it can see.
image::Raster<float> reachOf(const image::Raster<Depth>& depth, glm::ivec2 size) {
  image::Raster<float> own(size.x, size.y);
  for (int y = 0; y < depth.height; ++y) {
    for (int x = 0; x < depth.width; ++x) {
      float& cell = own.at(x * size.x / depth.width, y * size.y / depth.height);
      cell = std::max(cell, depth.at(x, y).farM);
    }
  }
  return image::eachPixel<float>(size.x, size.y, [&](int x, int y) {
    float farthest = 0;
    for (int tap = 0; tap < 25; ++tap) farthest = std::max(farthest, own.clampedAt(x + tap % 5 - 2, y + tap / 5 - 2));
    return 1.05F * farthest;
  });
}

/// Each of `count` columns, `stride` apart, becomes the mean of three. Those at the ends take the three that are there.
void blur(Column* first, int count, ptrdiff_t stride) {
  if (count < 3) return;
  Column before = first[0];
  for (int i = 1; i + 1 < count; ++i) {
    const Column here = first[i * stride];
    for (int s = 0; s < kSlices; ++s) first[i * stride][s] = (before[s] + here[s] + first[(i + 1) * stride][s]) / 3.0F;
    before = here;
  }
  first[0] = first[stride];
  first[(count - 1) * stride] = first[(count - 2) * stride];
}

void accumulate(Column& column) {
  Vec4 sum(0, 0, 0, 1);
  for (Vec4& slice : column) {
    const float clear = std::exp(-slice.w);
    const float escaping = slice.w > 1e-3F ? (1 - clear) / slice.w : 1;
    slice = sum = {Vec3(sum) + Vec3(slice) * (sum.w * escaping), sum.w * clear};
  }
}

/// `at` is in cells, and `share` runs through the slices.
Vec4 veilAt(const Grid& grid, Vec2 at, float share) {
  const int slice = std::min(floorToInt(share * kSlices), kSlices - 1);
  const glm::ivec2 cell(floorToInt(at.x), floorToInt(at.y));
  const auto in = [&](int x, int y) {
    const Column& column = grid.clampedAt(cell.x + x, cell.y + y);
    return glm::mix(slice > 0 ? column[slice - 1] : Vec4(0, 0, 0, 1), column[slice],
                    share * kSlices - static_cast<float>(slice));
  };
  const Vec2 f = at - Vec2(cell);
  return glm::mix(glm::mix(in(0, 0), in(1, 0), f.x), glm::mix(in(0, 1), in(1, 1), f.x), f.y);
}

}  // namespace

void addVeil(image::Image& light, const image::Raster<Depth>& depth, const Take& take, Veil veil, Vec3 softLight,
             bool isCoarse) {
  const float fineness = std::min(0.5F, (veil == Veil::Haze ? 1 : 0.5F) * (isCoarse ? kCoarseRows : kMostRows) /
                                            std::sqrt(ratio(take.size.x * 9, 16) * static_cast<float>(take.size.y)));
  const glm::ivec2 size = glm::max(glm::ivec2(Vec2(take.size) * fineness), 1);
  const image::Raster<float> reach = reachOf(depth, size);
  Grid grid(size.x, size.y, Column());
  inParallel((size.y + kBlockSide - 1) / kBlockSide, [&](int row) {
    Lighter lighter(take, veil, softLight, reach, grid);
    for (int x = 0; x < size.x; x += kBlockSide) lighter.light({x, row * kBlockSide});
  });
  inParallel(size.x, [&](int x) { blur(&grid.at(x, 0), size.y, size.x); });
  inParallel(size.y, [&](int y) {
    blur(&grid.at(0, y), size.x, 1);
    for (int x = 0; x < size.x; ++x) accumulate(grid.at(x, y));
  });
  inParallel(light.height, [&](int y) {
    for (int x = 0; x < light.width; ++x) {
      const kernel::Stretch stretch(take.world.air, veil, take.lens.rayThrough(Vec2(x, y) + 0.5F));
      const Vec2 at = (Vec2(x, y) + 0.5F) * Vec2(size) / Vec2(take.size) - 0.5F;
      const Depth& seen = depth.at(x, y);
      Vec4 over = veilAt(grid, at, stretch.shareAt(seen.nearM));
      if (seen.farShare() > 0) over = glm::mix(over, veilAt(grid, at, stretch.shareAt(seen.farM)), seen.farShare());
      light.at(x, y) = light.at(x, y) * over.w + Vec3(over);
    }
  });
}

}  // namespace backlot::render
