// What a fine grid of camera rays meets, for finding lines.
#pragma once

#include <array>
#include <optional>

#include "image/image.h"
#include "render/take.h"

namespace backlot::render {

/// A rectangle of probes, kFineness along each side of a pixel.
class Probes {
 public:
  static constexpr int kFineness = 2;
  static constexpr int kCellSide = 8;
  /// Lines are drawn on two layers: on the first thing that a ray meets, and on the first that is not glass.
  enum Layer { kFront, kSolid };
  using Layers = std::array<kernel::Hit, 2>;

  /// `corner` and `size` are in probes, and `size` in whole cells. Where `glassBends`, solid glass hides what is
  /// behind.
  Probes(const Take& take, glm::ivec2 corner, glm::ivec2 size, bool glassBends);

  [[nodiscard]] const kernel::Hit& at(glm::ivec2 probe, Layer layer) const {
    return hits_[meetGlass() ? layer : kFront].at(probe.x, probe.y);
  }
  /// In pixels.
  [[nodiscard]] Vec2 placeOf(Vec2 probe) const {
    return (Vec2(corner_) + probe + 0.5F) / static_cast<float>(kFineness);
  }
  [[nodiscard]] bool meetGlass() const { return !hits_[kSolid].pixels.empty(); }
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
  /// Casts one of every four probes of a cell, and returns the face that they all meet, if there is one.
  std::optional<kernel::Hit> cast(glm::ivec2 cell, int quarter);
  void lookPastGlass();
  [[nodiscard]] bool hidesAll(const kernel::Hit& hit) const;
  [[nodiscard]] bool isSeenThrough(const kernel::Hit& hit) const;
  [[nodiscard]] Layers layersFrom(const Query& query, kernel::Hit hit) const;

  const Take& take_;
  glm::ivec2 corner_;
  bool glassBends_;
  std::array<image::Raster<kernel::Hit>, 2> hits_;  ///< The second is empty where it would be the same.
};

}  // namespace backlot::render
