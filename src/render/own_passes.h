// Runs a scene's own shaders over a frame.
#pragma once

#include "render/kernel/types.h"
#include "scene/scene.h"
#include "shader/machine.h"

namespace backlot::render {

/// A pixel's surface that a pass has drawn with a material, for the renderer to light.
struct Drawn {
  glm::ivec2 pixel;
  kernel::Surface surface;
  Vec3 light{0};  ///< As exposed, once it is lit.
};

/// What the passes of one stage after another work on.
class OwnPasses {
 public:
  /// `gain` takes the lights to the frame's exposure.
  OwnPasses(const std::vector<scene::Light>& lights, const scene::Camera& camera, float gain);

  /// On `frame`, or from it into the pass's own buffer.
  void run(const scene::Pass& pass, image::Image& frame);

  /// For each pixel, a normal and then a distance. A pass may draw nearer ones. Empty when no pass reads them.
  image::Picture surfaces;
  /// It is called from many threads. Without it, what is drawn with a material is black.
  std::function<void(std::span<Drawn>)> lighter;

 private:
  void drawOver(image::Image& frame, const scene::Pass& pass, const shader::Machines& machines);

  scene::Camera camera_;
  image::Picture lights_;
  std::map<std::string, image::Picture> buffers_;
};

bool drawsLitSurfaces(const scene::Pass& pass);

/// Whether the scene has anything for rays to light: a mesh, or what a pass draws with a material.
bool hasSurfacesToLight(const scene::Scene& scene);

/// A pass's shader, with the uniforms that tell it of the camera.
shader::Shader aimed(shader::Shader shader, const scene::Camera& camera, glm::ivec2 size);

}  // namespace backlot::render
