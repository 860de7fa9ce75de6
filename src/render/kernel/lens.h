// The ray that a camera sends through each point of its frame.
#pragma once

#include "render/kernel/types.h"

namespace backlot::render::kernel {

struct Lens {
  Vec3 origin{0};
  Vec3 right{1, 0, 0};  ///< Of unit length, as are the next two.
  Vec3 down{0, -1, 0};
  Vec3 ahead{0, 0, -1};
  Vec2 middle{0};   ///< Of the frame, in pixels.
  float pixel = 1;  ///< A pixel's side: at a metre, or at any distance when the rays are parallel.
  bool isParallel = false;
  float apertureRadius = 0;
  float focus = 1;

  /// `at` is in pixels from the top left corner.
  [[nodiscard]] PORTABLE Ray rayThrough(Vec2 at) const {
    const Vec3 across = pixel * ((at.x - middle.x) * right + (at.y - middle.y) * down);
    return isParallel ? Ray{origin + across, ahead} : Ray{origin, glm::normalize(ahead + across)};
  }

  /// The same, from a point of the aperture, which is the unit disc.
  [[nodiscard]] PORTABLE Ray rayThrough(Vec2 at, Vec2 onAperture) const {
    const Ray sharp = rayThrough(at);
    const Vec3 shift = apertureRadius * (onAperture.x * right + onAperture.y * down);
    return {sharp.origin + shift, glm::normalize(sharp.direction * (focus / glm::dot(sharp.direction, ahead)) - shift)};
  }

  [[nodiscard]] PORTABLE float depthOf(Vec3 point) const { return glm::dot(point - origin, ahead); }
  /// In metres.
  [[nodiscard]] PORTABLE float pixelAt(float depth) const { return isParallel ? pixel : pixel * depth; }
  [[nodiscard]] PORTABLE Vec2 pixelOf(Vec3 point) const {
    return middle + Vec2(glm::dot(point - origin, right), glm::dot(point - origin, down)) / pixelAt(depthOf(point));
  }
  /// The radius, in pixels, of the disc that a point at this depth is blurred to.
  [[nodiscard]] PORTABLE float blurAt(float depth) const {
    return apertureRadius * std::abs(depth / focus - 1) / pixelAt(depth);
  }
};

}  // namespace backlot::render::kernel
