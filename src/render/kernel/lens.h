// The ray that a camera sends through each point of its frame.
#pragma once

#include "render/kernel/types.h"

namespace backlot::render::kernel {

struct Lens {
  Lens(const Mat4& frame, float fovDeg, int width, int height) : origin(frame[3]) {
    const float pixel = 2 * std::tan(glm::radians(fovDeg) / 2) / static_cast<float>(height);
    right = pixel * Vec3(frame[0]);
    down = -pixel * Vec3(frame[1]);
    topLeft = -Vec3(frame[2]) - right * ratio(width, 2) - down * ratio(height, 2);
  }

  /// `at` is in pixels from the top left corner.
  [[nodiscard]] Ray rayThrough(Vec2 at) const { return {origin, glm::normalize(topLeft + at.x * right + at.y * down)}; }

  Vec3 origin;
  Vec3 right{0};
  Vec3 down{0};
  Vec3 topLeft{0};
};

}  // namespace backlot::render::kernel
