// Runs a scene's own shaders over a frame.
#pragma once

#include "scene/scene.h"

namespace backlot::render {

/// What the passes of one stage after another work on.
class OwnPasses {
 public:
  /// `gain` takes the lights to the frame's exposure.
  OwnPasses(const std::vector<scene::Light>& lights, const scene::Camera& camera, float gain);

  /// On `frame`, or from it into the pass's own buffer.
  void run(const scene::Pass& pass, image::Image& frame);

  /// For each pixel, a normal and then a distance. A pass may draw nearer ones. Empty when no pass reads them.
  image::Picture surfaces;

 private:
  scene::Camera camera_;
  image::Picture lights_;
  std::map<std::string, image::Picture> buffers_;
};

}  // namespace backlot::render
