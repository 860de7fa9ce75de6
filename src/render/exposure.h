// What a frame's samples add up to.
#pragma once

#include "image/image.h"
#include "render/kernel/path.h"

namespace backlot::render {

/// How far off a pixel's surfaces are. One on an edge has a near part and a far part.
struct Depth {
  static constexpr float kSkyM = 1e5F;

  float nearM = kSkyM;
  float farM = 0;
  float meanM = 0;

  [[nodiscard]] float farShare() const { return saturate((meanM - nearM) / (farM - nearM + 1e-6F)); }
  /// The share of the pixel that is beyond this distance.
  [[nodiscard]] float shareBeyond(float distanceM) const {
    return distanceM < nearM ? 1 : (distanceM < farM ? farShare() : 0);
  }
};

/// The means for each pixel, with what a denoiser and the air need to know of the surfaces seen.
struct Exposure {
  Exposure(int width, int height)
      : light(width, height), albedo(width, height), normal(width, height), depth(width, height, Depth()) {}

  /// Multiplies a pixel's means, to make way for more samples.
  void scale(glm::ivec2 pixel, float share) {
    light.at(pixel.x, pixel.y) *= share;
    albedo.at(pixel.x, pixel.y) *= share;
    normal.at(pixel.x, pixel.y) *= share;
    depth.at(pixel.x, pixel.y).meanM *= share;
  }

  void add(glm::ivec2 pixel, const kernel::Path& path, float weight) {
    if (!std::isfinite(luminance(path.light + path.albedo + path.normal))) return;
    light.at(pixel.x, pixel.y) += weight * path.light;
    albedo.at(pixel.x, pixel.y) += weight * path.albedo;
    normal.at(pixel.x, pixel.y) += weight * path.normal;
    const float distanceM = std::min(path.distance, Depth::kSkyM);
    Depth& seen = depth.at(pixel.x, pixel.y);
    seen = {std::min(seen.nearM, distanceM), std::max(seen.farM, distanceM), seen.meanM + weight * distanceM};
  }

  image::Image light;
  image::Image albedo;
  image::Image normal;
  image::Raster<Depth> depth;
};

}  // namespace backlot::render
