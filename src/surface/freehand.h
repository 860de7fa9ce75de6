// Lines that look drawn by hand.
#pragma once

#include "base/dice.h"
#include "surface/figure.h"

namespace backlot::surface {

/// More points, on the Catmull-Rom curve through these.
Outline smoothed(const Outline& points, bool isClosed);

/// A line through two or more points, whose width changes evenly from end to end.
Lines linesThrough(const Outline& points, float firstWidth, float lastWidth);

/// A letter of no alphabet, about the origin.
Lines glyph(Vec2 size, float width, Dice dice);

/// A forked, jagged line that runs down from the origin and thins to nothing at its ends.
Lines crack(float length, float width, Dice dice);

}  // namespace backlot::surface
