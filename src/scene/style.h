// How a scene is drawn, apart from what is in it.
#pragma once

#include <optional>
#include <string>

#include "base/field.h"
#include "image/view.h"

namespace backlot::scene {

enum class Shading { Real, Cel };

struct Ink {
  float widthPx = 1.4F;   ///< In a frame 720 pixels high.
  float creaseDeg = 40;   ///< Faces that meet at more than this are drawn apart.
  float darkness = 0.8F;  ///< How much of the light under a line it takes away.
};

struct Style {
  std::string id = "real";
  Shading shading = Shading::Real;
  int samples = 6;  ///< For each pixel, unless a render asks for another number.
  std::optional<Ink> ink;
  image::View view;
};

Style readStyle(const Field& document);

}  // namespace backlot::scene
