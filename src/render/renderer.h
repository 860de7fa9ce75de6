// Scene to pixels.
#pragma once

#include <string_view>

#include "base/error.h"
#include "base/progress.h"
#include "image/image.h"
#include "render/hierarchies.h"
#include "render/settings.h"
#include "render/stopwatch.h"
#include "scene/scene.h"
#include "scene/style.h"

namespace backlot::render {

struct Frame {
  image::Image light;         ///< Linear, before exposure, bloom and the view transform.
  std::string_view denoiser;  ///< "oidn", "built-in" or "none".
  std::vector<Stage> stages;
  Warnings warnings;
};

/// One renderer draws any number of frames, and rebuilds only the meshes that changed between them.
class Renderer {
 public:
  Frame render(const scene::Scene& scene, const scene::Camera& camera, const scene::Style& style,
               const Settings& settings, const Progress& progress = ignoreProgress);

 private:
  /// With each node's `mesh`, whatever other levels of detail it has.
  Frame draw(const scene::Scene& scene, const scene::Camera& camera, const scene::Style& style,
             const Settings& settings, const Progress& progress);

  Hierarchies hierarchies_;
};

/// The frame as seen: linear light for a display.
image::Image developed(image::Image light, const scene::Scene& scene, const scene::Style& style);

}  // namespace backlot::render
