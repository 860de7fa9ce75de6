// The passes of one picture, in the order that they run.
#pragma once

#include "render/cel_lighting.h"
#include "render/ink_edges.h"
#include "render/lit_world.h"
#include "render/renderer.h"

namespace backlot::render {

class Passes {
 public:
  Passes(const scene::Scene& scene, const scene::Style& style, const Settings& settings, const LitWorld& lit,
         const Take& take, Stopwatch& watch)
      : scene_(scene), style_(style), settings_(settings), lit_(lit), take_(take), watch_(watch) {}

  /// In the style's shading, and ready for those layers to be put over it.
  Exposure exposed(const scene::Camera& camera, const Graphics& over, const Progress& progress);
  /// The scene's own passes of the opaque stage. Gives the distance of each surface that they have drawn, or nothing.
  image::Raster<float> own(Exposure& exposure, const scene::Camera& camera, const Progress& progress);
  Frame denoised(Exposure& exposure, const Progress& progress);
  void ink(image::Image& light);
  /// From the farthest to the nearest. `weather`, if given, gets what rain and snow have added.
  void addAir(image::Image& light, const image::Raster<Depth>& depth, image::Image* weather = nullptr);

 private:
  Exposure real(const Progress& progress);
  Exposure cel(const scene::Camera& camera, const Progress& progress);
  kernel::Cel surveyed(const scene::Camera& camera);
  void findLines(const Exposure& exposure);

  const scene::Scene& scene_;
  const scene::Style& style_;
  const Settings& settings_;
  const LitWorld& lit_;
  const Take& take_;
  Stopwatch& watch_;
  std::optional<CelLighting> cel_;
  Tracing tracing_;
  std::vector<Dot> dots_;
};

}  // namespace backlot::render
