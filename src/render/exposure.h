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

  [[nodiscard]] bool isAnEdge() const { return farM > 1.03F * nearM; }
  [[nodiscard]] float farShare() const { return saturate((meanM - nearM) / (farM - nearM + 1e-6F)); }
  /// The share of the pixel that is beyond this distance.
  [[nodiscard]] float shareBeyond(float distanceM) const {
    return distanceM < nearM ? 1 : (distanceM < farM ? farShare() : 0);
  }
};

/// The means for each pixel, with what a denoiser and the air need to know of the surfaces seen.
struct Exposure {
  Exposure(int width, int height)
      : light(width, height),
        albedo(width, height),
        normal(width, height),
        depth(width, height, Depth()),
        shown_(width, height) {}

  /// Multiplies a pixel's means, to make way for more samples.
  void scale(glm::ivec2 pixel, float share) {
    light.at(pixel.x, pixel.y) *= share;
    shown_.at(pixel.x, pixel.y) *= share;
  }

  void add(glm::ivec2 pixel, const kernel::Path& path, float weight) {
    if (!std::isfinite(luminance(path.light + path.albedo + path.normal))) return;
    light.at(pixel.x, pixel.y) += weight * path.light;
    float& shown = shown_.at(pixel.x, pixel.y);
    if (path.isGlimpse && shown > 0) return;
    Depth& seen = depth.at(pixel.x, pixel.y);
    if (shown == 0) seen = {};
    if (!path.isGlimpse) shown += weight;
    const float share = path.isGlimpse ? 1 : weight / shown;
    albedo.at(pixel.x, pixel.y) = glm::mix(albedo.at(pixel.x, pixel.y), path.albedo, share);
    normal.at(pixel.x, pixel.y) = glm::mix(normal.at(pixel.x, pixel.y), path.normal, share);
    const float distanceM = std::min(path.distance, Depth::kSkyM);
    seen = {std::min(seen.nearM, distanceM), std::max(seen.farM, distanceM), glm::mix(seen.meanM, distanceM, share)};
  }

  void copy(glm::ivec2 from, glm::ivec2 to) {
    for (image::Image* image : {&light, &albedo, &normal}) image->at(to.x, to.y) = image->at(from.x, from.y);
    depth.at(to.x, to.y) = depth.at(from.x, from.y);
  }

  /// Becomes the mean of an earlier one of the same size and itself, which has that share of each pixel.
  void blend(const Exposure& other, const image::Raster<float>& ownShares) {
    for (size_t i = 0; i < light.pixels.size(); ++i) {
      const float share = 1 - ownShares.pixels[i];
      for (const auto image : {&Exposure::light, &Exposure::albedo, &Exposure::normal})
        (this->*image).pixels[i] = glm::mix((this->*image).pixels[i], (other.*image).pixels[i], share);
      const Depth& theirs = other.depth.pixels[i];
      Depth& own = depth.pixels[i];
      own = {std::min(own.nearM, theirs.nearM), std::max(own.farM, theirs.farM),
             glm::mix(own.meanM, theirs.meanM, share)};
    }
  }

  image::Image light;
  image::Image albedo;
  image::Image normal;
  image::Raster<Depth> depth;

 private:
  image::Raster<float> shown_;  ///< The weight of the samples that the last three are the means of.
};

}  // namespace backlot::render
