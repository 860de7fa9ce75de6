// Scene to pixels.
#pragma once

#include <optional>
#include <string_view>

#include "base/progress.h"
#include "image/image.h"
#include "render/hierarchies.h"
#include "scene/scene.h"
#include "scene/style.h"

namespace backlot::render {

constexpr int kLongestSide = 8192;

struct Settings {
  int width = 1280;
  int height = 720;
  std::optional<int> samples;  ///< For each pixel; the style's when not given.
  int bounces = 4;             ///< After the first surface.
  uint32_t seed = 0;
  bool denoise = true;
};

struct Frame {
  image::Image light;         ///< Linear, before exposure, bloom and the view transform.
  std::string_view denoiser;  ///< "oidn", "built-in" or "none".
};

/// One renderer draws any number of frames, and rebuilds only the meshes that changed between them.
class Renderer {
 public:
  Frame render(const scene::Scene& scene, const scene::Camera& camera, const scene::Style& style,
               const Settings& settings, const Progress& progress = ignoreProgress);

 private:
  Hierarchies hierarchies_;
};

/// The frame as seen: linear light for a display.
image::Image developed(const Frame& frame, const scene::Scene& scene, const scene::Style& style);

}  // namespace backlot::render
