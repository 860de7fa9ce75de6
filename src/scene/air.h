// What lies between and beyond a scene's surfaces.
#pragma once

#include <memory>
#include <optional>

#include "geometry/bounds.h"
#include "image/color.h"
#include "image/image.h"

namespace backlot::scene {

using image::Color;

/// A picture of every direction: -Z in its middle, +X to the right of that, and straight up along its top.
using Panorama = std::shared_ptr<const image::Image>;

/// The light from every way, which is also what the camera sees where nothing is.
struct Sky {
  Color zenith{0};
  Color horizon{0};
  Color nadir{0};
  float intensity = 1;   ///< Multiplies the light that it gives, not how it looks.
  Panorama picture;      ///< In place of the three colours.
  float brightness = 1;  ///< Multiplies the picture.
  float turnDeg = 0;     ///< Of the picture and the backdrop, about +Y.
  /// What the camera sees instead, while the light stays the sky's. It multiplies the backdrop's picture.
  std::optional<Color> backdrop;
  Panorama backdropPicture;
  float clouds = 0;  ///< The share of the gradient that they cover.
  float stars = 0;   ///< Their brightness.
  Vec3 toSun{0, 1, 0};
  Color disc{0};  ///< Of the sun or the moon. It is only seen: a Light gives its light.
};

/// Far things fade into its colour.
struct Fog {
  Color color{0};
  float density = 0;   ///< The share of light lost in a metre.
  float heightM = 30;  ///< The top of the layer, which sets how much of the sky it hides.
};

/// Air that lights shine in, with their shadows.
struct Haze {
  Color color{1};
  float density = 0;     ///< The share of light scattered in a metre.
  float forward = 0.3F;  ///< From 0, the same from every side, to 0.9, a glow when looking toward the light.
  float smoke = 0;       ///< From 0, even, to 1, in drifting wisps.
  float shafts = 1;      ///< Multiplies what suns give it.
  float cones = 1;       ///< Multiplies what lamps give it.
};

/// Each is from 0 to 1.
struct Weather {
  float rain = 0;
  float snow = 0;
  float fogBanks = 0;
  float windMps = 0;
  float windFromDeg = -70;  ///< 0 is the front, and 90 the +X side.

  [[nodiscard]] Vec3 wind() const { return -windMps * heading(windFromDeg); }
};

struct Air {
  Fog fog;
  Haze haze;
  Weather weather;
  /// Fog and haze fill only this, and the weather stays outside it.
  std::optional<geometry::Bounds> room;
};

}  // namespace backlot::scene
