// Scene to pixels.
#pragma once

#include <string_view>

#include "base/error.h"
#include "base/progress.h"
#include "image/image.h"
#include "render/finishing.h"
#include "render/hierarchies.h"
#include "render/readying.h"
#include "render/settings.h"
#include "render/stopwatch.h"
#include "scene/scene.h"
#include "scene/style.h"

namespace backlot::render {

/// What steadying needs to know of each pixel.
struct Guides {
  image::Raster<float> distanceM;
  image::Raster<int> nodes;  ///< -1 for the sky.
  image::Image weather;      ///< What rain and snow added to the light. Empty for none.
};

struct Frame {
  image::Image light;         ///< Linear, before exposure, bloom and the view transform.
  std::string_view denoiser;  ///< "oidn", "built-in" or "none".
  std::vector<Stage> stages;
  Warnings warnings;
  Guides guides;            ///< Empty unless the settings keep them.
  Graphics graphics;        ///< Of the layers in the world.
  image::Picture surfaces;  ///< Empty unless a pass reads them.
};

/// One of the moments for which a shutter is open.
struct Instant {
  scene::Scene scene;
  scene::Camera camera;
  std::vector<scene::Camera> sweep;  ///< Empty, or the camera at each end of the moment, to blur its move ray by ray.
};

/// One renderer draws any number of frames, and rebuilds only the meshes that changed between them.
class Renderer {
 public:
  Frame render(const scene::Scene& scene, const scene::Camera& camera, const scene::Style& style,
               const Settings& settings, const Progress& progress = ignoreProgress);

  /// The mean light of `count` instants, each of which takes the settings' samples. The real shading, unless it is
  /// inked, is denoised and given its air once, as at the last of them.
  Frame render(int count, const std::function<Instant(int)>& instantAt, const scene::Style& style,
               const Settings& settings, const Progress& progress = ignoreProgress);

 private:
  Hierarchies hierarchies_;
  Readier readier_;
};

/// With the scene's layers on the screen, for a still.
Latent latentOf(Frame frame, const scene::Scene& scene, const scene::Camera& camera, const scene::Style& style);

/// The frame of a scene with no layers or passes, as seen: linear light for a display.
image::Image developed(image::Image light, const scene::Scene& scene, const scene::Style& style);

}  // namespace backlot::render
