// Paints the picture that one square of the grid wears, from a list of strokes.
#pragma once

#include <glm/mat2x2.hpp>
#include <vector>

#include "base/dice.h"
#include "image/color.h"
#include "image/texture.h"
#include "surface/figure.h"

namespace backlot::surface {

/// Half the side of a box that has no ends, and so joins itself across the picture's edges.
constexpr float kEndlessM = 1000;
/// A picture's side is a whole number of these.
constexpr int kPatchPx = 8;

/// Where a figure is put: metres from the picture's lower left corner.
struct Pose {
  Vec2 at{0};
  glm::mat2 turn{1};  ///< It may also mirror.
  float scale = 1;
};

/// One copy of a stroke's figure.
struct Mark {
  Figure figure;
  Pose pose;
  Dice dice;
};

/// How marks are coloured in. A tone runs from -1, the painting's shadow, to 1, its highlight. See docs/themes.md.
struct Paint {
  std::vector<image::Color> colors;  ///< Each mark takes one. With none, a mark only changes the tone of what is there.
  bool isGlaze = false;              ///< It takes the lightness of what is there, and changes only the hue.
  float opacity = 1;
  float tone = 0;
  float vary = 0;
  float gradient = 0;
  float vignette = 0;
  float brush = 0;
  Vec2 dabM{0.25F};
  float bevelM = 0;
  float relief = 0;
  bool isRound = false;
  float shine = 0;
  float ribsM = 0;
  float shadowM = 0;
  float outlineM = 0;
  float softM = 0;
  float wobbleM = 0;
  float patchy = 0;
  Vec2 patchM{0.25F};
  float glow = 0;
  float haloM = 0;
};

struct Stroke {
  Paint paint;
  std::vector<Mark> marks;
};

struct Painting {
  int sidePx = 768;
  float roughness = 0.8F;
  float glowStrength = 4;
  image::Color ground{1};  ///< What lies under the first stroke.
  image::Color highlight{1, 0.85F, 0.6F};
  image::Color shadow{0.07F, 0.07F, 0.13F};
  std::vector<Stroke> strokes;
};

struct Painted {
  image::SharedTexture color;
  image::SharedTexture glow;  ///< Null when nothing glows.
  float glowStrength = 0;
};

/// The same bytes on any number of threads.
Painted painted(const Painting& painting);

/// About how long a mark takes: the square metres that it may touch, times the cost of its figure.
float workOf(const Mark& mark, const Paint& paint);

}  // namespace backlot::surface
