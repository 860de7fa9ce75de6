// From a frame's light to the picture that is shown, by the scene's list of steps and passes.
#pragma once

#include "image/codec.h"
#include "image/view.h"
#include "render/graphics.h"
#include "render/stopwatch.h"

namespace backlot::render {

/// All that finishing a frame needs, so that it can go on while the next is drawn.
struct Latent {
  image::Image light;
  image::Picture surfaces;  ///< As passes read them.
  Graphics world;
  Graphics screen;
  scene::Screen steps;
  std::vector<scene::Light> lights;
  scene::Camera camera;
  image::View view;  ///< With the scene's exposure in it.
};

image::Shown finished(Latent latent);
/// The same, with a lap for each step and each pass.
image::Shown finished(Latent latent, Stopwatch& watch);

/// Its light with its layers over it, as light, and no other step.
image::Image unfinished(Latent latent);

}  // namespace backlot::render
