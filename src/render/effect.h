// The colours of a layer that a shader draws.
#pragma once

#include "scene/layer.h"
#include "shader/machine.h"

namespace backlot::render {

/// Where a pixel falls on a layer's unit square, and where the next one to the right and the next one down do from it.
struct Footprint {
  Vec2 uv;
  Vec2 across;
  Vec2 down;
};

class Effect {
 public:
  /// It borrows `layer`.
  explicit Effect(const scene::Layer& layer) : layer_(layer), machines_(*layer.effect) {}

  /// In sRGB, multiplied by their alphas. For any number of threads.
  void paint(std::span<const Footprint> points, std::span<Vec4> colors) const;

 private:
  const scene::Layer& layer_;
  shader::Machines machines_;
};

}  // namespace backlot::render
