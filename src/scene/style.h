// How a scene is drawn, apart from what is in it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/field.h"
#include "image/view.h"

namespace backlot::scene {

enum class Shading { Real, Cel };

/// How the cel shading lays its light.
struct Bands {
  image::Color shadowColor{0.62F, 0.66F, 1};  ///< Only its hue counts.
  float shadowValue = 0.8F;                   ///< How bright a shadow is, beside the scene's soft light.
  float halfTone = 0.25F;                     ///< The share of a light that waits for the second band.
  float softness = 0.015F;                    ///< Of a band's edge.
  float rim = 0.6F;
  float contact = 0.6F;  ///< The strength of the soft shade where things meet.
};

struct Ink {
  float widthPx = 1.4F;   ///< In a frame 720 pixels high.
  float creaseDeg = 40;   ///< Faces that meet at more than this are drawn apart.
  float darkness = 0.8F;  ///< How well a line covers what is under it.
  image::Color color{0};
};

/// What a style does to the colours of things.
struct Coloring {
  std::vector<image::Color> palette;  ///< Each base colour is drawn toward the nearest of these.
  float pull = 1;                     ///< How far.
  float backgroundSaturation = 1;     ///< With `backgroundValue`, multiplies those of the shell and the sky.
  float backgroundValue = 1;
};

struct Style {
  std::string id = "real";
  Shading shading = Shading::Real;
  int samples = 8;  ///< For each pixel on average, unless a render asks for an exact number.
  Bands bands;
  std::optional<Ink> ink;
  Coloring coloring;
  image::View view;
};

Style readStyle(const Field& document);

/// From `exposure`, `bloom` and the like. What `field` leaves out is as in `base`.
image::View readView(const Field& field, const image::View& base = {});

}  // namespace backlot::scene
