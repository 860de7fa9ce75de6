// A quick cel picture: shaded at half its size, and given back its edges and lines from one ray a pixel.
#pragma once

#include "render/ink_edges.h"

namespace backlot::render {

/// The take whose pixels are every other one of each row and column of `take`.
Take halved(Take take);

class Sketch {
 public:
  /// It borrows `take`.
  explicit Sketch(const Take& take);

  /// From a picture of `halved(take)`. A pixel takes after those round it that are of the same surface.
  [[nodiscard]] image::Image enlarged(const image::Image& half) const;
  [[nodiscard]] std::vector<Dot> edges(float creaseDeg) const;

 private:
  struct Point {
    const scene::Material* material = nullptr;  ///< Null for the sky.
    int node = -1;
    float distanceM = Depth::kSkyM;
    Vec3 normal{0};
    Vec3 position{0};
  };

  [[nodiscard]] Point pointOf(const Query& query, kernel::Hit hit) const;
  [[nodiscard]] float edgeBetween(const Point& a, const Point& b, float creaseCosine) const;

  const Take& take_;
  image::Raster<Point> points_;
};

}  // namespace backlot::render
