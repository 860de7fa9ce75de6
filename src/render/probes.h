// What a fine grid of camera rays meets, for finding lines.
#pragma once

#include <array>

#include "image/image.h"
#include "render/take.h"

namespace backlot::render {

/// A rectangle of probes, kFineness along each side of a pixel.
class Probes {
 public:
  static constexpr int kFineness = 2;
  /// Lines are drawn on two layers: on the first thing that a ray meets, and on the first that is not glass.
  enum Layer { kFront, kSolid };
  using Layers = std::array<kernel::Hit, 2>;

  /// `corner` and `size` are in probes, and `size` in whole fours. Where `glassBends`, solid glass hides what is
  /// behind.
  Probes(const Take& take, glm::ivec2 corner, glm::ivec2 size, bool glassBends);

  [[nodiscard]] const Layers& at(glm::ivec2 cell) const { return hits_.at(cell.x, cell.y); }
  /// In pixels.
  [[nodiscard]] Vec2 placeOf(Vec2 cell) const { return (Vec2(corner_) + cell + 0.5F) / static_cast<float>(kFineness); }
  [[nodiscard]] bool meetGlass() const { return meetGlass_; }
  /// One more probe, anywhere.
  [[nodiscard]] Layers through(Vec2 place) const;
  struct Facing {
    Vec3 normal{0};  ///< Smooth; zero for the sky.
    int node = -1;
    uint32_t face = 0;
    bool isSliver = false;  ///< Its face is long, and so narrow that some rows of probes meet it and others miss it.
  };
  [[nodiscard]] image::Raster<Facing> facings(Layer layer) const;

 private:
  [[nodiscard]] bool isSeenThrough(const scene::Material& material) const;
  [[nodiscard]] Layers layersFrom(const Query& query, kernel::Hit hit) const;

  const Take& take_;
  glm::ivec2 corner_;
  bool glassBends_;
  bool meetGlass_ = false;
  image::Raster<Layers> hits_;
};

}  // namespace backlot::render
