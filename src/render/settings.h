// What one render asks for, beyond its scene and its style.
#pragma once

#include <optional>

#include "render/kernel/world.h"

namespace backlot::render {

constexpr int kLongestSide = 8192;

struct Settings {
  int width = 1280;
  int height = 720;
  /// For every pixel. Without it, the style's number is a mean, and the noisiest parts of the frame get most.
  std::optional<int> samples;
  int bounces = 4;  ///< After the first surface.
  uint32_t seed = 0;
  bool denoise = true;
  bool isDraft = false;      ///< The air is coarser, and cel is shaded at half size under plainer lines.
  int blurSamples = 16;      ///< The least for a pixel of cel that a lens or a sweep blurs.
  bool keepsGuides = false;  ///< For a frame in the real shading that will be steadied.
  kernel::Switches switches;
};

}  // namespace backlot::render
