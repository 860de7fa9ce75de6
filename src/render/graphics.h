// The layers that come out as they were drawn, whatever the light.
#pragma once

#include "render/press.h"
#include "render/take.h"

namespace backlot::render {

/// What is put over the frame once that has been seen. Each is empty when there is nothing of it.
struct Graphics {
  image::Picture picture;       ///< In sRGB, multiplied by its alpha.
  image::Image glow;            ///< The light that bright layers give the frame under them, as exposed.
  image::Raster<float> hidden;  ///< The alpha that meshes in front have taken from `picture`.
  /// On the screen, the layers that lie behind the world. In the world, white as far as the sky is seen, for those.
  image::Picture behind;

  /// Becomes the mean of itself and another, which has that share of the whole.
  void blend(Graphics other, float share);
};

/// Of a scene that is ready for rays. They are sorted at each pixel, and hidden by meshes and by the surfaces that
/// passes have drawn at `drawnM`, which may be empty. Behind glass they are not drawn, since rays find them there.
Graphics graphicsInTheWorld(const scene::Scene& scene, const Take& take, const image::Raster<float>& drawnM,
                            bool isDraft);

/// Each over those before it.
Graphics graphicsOnTheScreen(const scene::Scene& scene, glm::ivec2 size, Press& press);

/// Where each node that is a layer on the screen takes the unit square to on a frame of that size.
std::vector<std::pair<int, Mat3>> placesOnTheScreen(const scene::Scene& scene, glm::ivec2 size);

}  // namespace backlot::render
