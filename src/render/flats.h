// Layers as a frame sees them: each a plane that pixels map to by a homography.
#pragma once

#include "render/effect.h"
#include "render/graphics.h"

namespace backlot::render {

class Flat {
 public:
  /// It borrows the node's layer. With no `print`, its effect is worked out at each pixel.
  Flat(const scene::Node& node, image::SharedTexture print);

  /// `toFrame` takes (u, v, 1) of the unit square to (x, y, 1) of the frame, times the depth.
  /// It is smeared by as much as it moves from there to `later`, if that is given.
  void aim(const Mat3& toFrame, const std::optional<Mat3>& later = {});
  /// The depth at a point of the frame; not above 0 where the plane is behind the camera.
  [[nodiscard]] float depthAt(Vec2 at) const { return 1 / (fromFrame_ * Vec3(at, 1)).z; }
  [[nodiscard]] bool mayCover(glm::ivec2 first, glm::ivec2 last) const;
  /// In sRGB, multiplied by their alphas; empty when it covers none of the pixels.
  /// `softPx`, at a depth, widens the filter.
  [[nodiscard]] std::vector<Vec4> colorsAt(std::span<const glm::ivec2> pixels,
                                           const std::function<float(float)>& softPx = {}) const;

  [[nodiscard]] const scene::Layer& layer() const { return layer_; }

 private:
  const scene::Layer& layer_;
  image::SharedTexture print_;
  std::unique_ptr<Effect> effect_;
  Vec3 tint_;
  Mat3 fromFrame_{0};
  std::optional<Mat3> later_;
  Vec2 min_{0};  ///< With the next, what bounds it on the frame.
  Vec2 max_{0};
};

/// Clear, with room for a glow if any of the flats is bright.
Graphics blankFor(glm::ivec2 size, const std::vector<Flat>& flats);

/// Calls `work`, from many threads, with the pixels of each small square of a frame and the flats that may be in it.
void eachSquare(glm::ivec2 size, const std::vector<Flat>& flats,
                const std::function<void(std::span<const glm::ivec2>, std::span<const Flat* const>)>& work);

}  // namespace backlot::render
