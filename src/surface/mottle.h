// The unevenness of paint, as small pictures that repeat.
#pragma once

#include "image/image.h"

namespace backlot::surface {

constexpr int kMottleSide = 256;
/// About how many dabs, or clouds, fit across one of these pictures.
constexpr float kMottlesAcross = 12;

/// Overlapping dabs of a flat brush, from -1 to 1.
const image::Raster<float>& dabs();
/// Soft shapes with ragged edges, spread about evenly from 0 to 1.
const image::Raster<float>& clouds();
/// The way that an unsteady hand strays, up to 1 along each axis.
const image::Raster<Vec2>& tremor();
/// It changes by no more than this over the width of its picture, at its steepest.
constexpr float kTremorSlope = 54;

/// Bilinear. The picture repeats at each whole number.
template <class Pixel>
Pixel repeated(const image::Raster<Pixel>& mottle, Vec2 uv) {
  constexpr int kLast = kMottleSide - 1;
  const Vec2 p = uv * static_cast<float>(kMottleSide);
  const int x = floorToInt(p.x);
  const int y = floorToInt(p.y);
  const Vec2 f = p - Vec2(x, y);
  const Pixel* upper = &mottle.at(0, y & kLast);
  const Pixel* lower = &mottle.at(0, (y + 1) & kLast);
  const Pixel left = upper[x & kLast] + f.y * (lower[x & kLast] - upper[x & kLast]);
  const Pixel right = upper[(x + 1) & kLast] + f.y * (lower[(x + 1) & kLast] - upper[(x + 1) & kLast]);
  return left + f.x * (right - left);
}

}  // namespace backlot::surface
