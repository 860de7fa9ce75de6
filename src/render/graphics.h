// The picture of the layers that come out as they were drawn, whatever the light.
#pragma once

#include "image/image.h"
#include "scene/scene.h"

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

/// One pixel's layers, from the front.
struct Stack {
  /// `color` is multiplied by its alpha.
  void add(Vec4 color, float bright);
  void addTo(Graphics& graphics, glm::ivec2 pixel, float weight) const;

  Vec4 seen{0};
  Vec3 glow{0};
  float hidden = 0;  ///< The alpha that it would have beyond that, were there no meshes.
};

/// `top` and `under` are multiplied by their alphas.
inline Vec4 over(Vec4 top, Vec4 under) { return top + (1 - top.a) * under; }

/// Whether it has a mesh that is not a graphic.
bool hasMeshes(const scene::Scene& scene);

/// The layers on such a node lie behind the world.
inline bool isABackdrop(const scene::Node& node) { return node.role == "backdrop"; }

}  // namespace backlot::render
