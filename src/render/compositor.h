// Settles what hides what, among layers in the world and the meshes in front of them.
#pragma once

#include "render/graphics.h"
#include "render/take.h"

namespace backlot::render {

/// A pinhole at one point of the aperture, at one moment of the sweep.
struct Eye {
  kernel::Lens lens;
  Vec2 onAperture{0};
  std::optional<kernel::Lens> later;  ///< Where the next one in time is.

  [[nodiscard]] Vec3 shift() const {
    return lens.apertureRadius * (onAperture.x * lens.right + onAperture.y * lens.down);
  }
  /// Takes (x, y, 1) of the frame to the way that its ray goes, in a metre of depth.
  [[nodiscard]] Mat3 rays() const {
    return {lens.pixel * lens.right, lens.pixel * lens.down,
            lens.ahead - lens.pixel * (lens.middle.x * lens.right + lens.middle.y * lens.down) - shift() / lens.focus};
  }
};

/// Evenly over the aperture and the sweep.
std::vector<Eye> eyesOver(const Take& take, int count);

/// A pixel's colours are taken at its middle, and what hides what along several lines of sight through it.
class Compositor {
 public:
  /// It borrows `take`, and `drawnM`, the distances of surfaces that passes have drawn, which may be empty.
  Compositor(const Take& take, const image::Raster<float>& drawnM, bool hasMeshes, bool isDraft);

  /// From here on it draws the share of the picture that this eye sees, which is one of `count`.
  void lookThrough(const Eye& eye, int index, int count);

  /// A layer within some pixels.
  struct Part {
    std::vector<Vec4> colors;
    float bright = 1;
    const Mat4* plane = nullptr;  ///< Null for what is as far as the sky.
  };
  /// `keepTheirOrder` says that the parts do not cross there.
  void draw(Graphics& graphics, std::span<const glm::ivec2> pixels, const std::vector<Part>& parts,
            bool keepTheirOrder) const;

 private:
  struct Line {
    Vec3 origin;
    Mat3 rays;
    Vec2 offset;  ///< Within a pixel.
  };
  static Line lineOf(const Eye& eye, int sample, int samples);

  /// Each pixel takes one of `lines`, in turn.
  [[nodiscard]] std::vector<Stack> stacksAlong(std::span<const Line> lines, std::span<const glm::ivec2> pixels,
                                               const std::vector<Part>& parts) const;
  [[nodiscard]] Stack stackOf(std::span<const std::pair<float, const Part*>> order, size_t i, glm::ivec2 pixel,
                              const Query& query, kernel::Hit hit) const;

  const Take& take_;
  const image::Raster<float>& drawnM_;
  bool hasMeshes_;
  int most_;                  ///< Lines through a pixel that is sharp, over all the eyes.
  std::vector<Line> spread_;  ///< Over the whole lens, for the outlines of meshes.
  std::vector<Line> own_;     ///< The eye's.
  int index_ = 0;
  int eyes_ = 1;
};

}  // namespace backlot::render
