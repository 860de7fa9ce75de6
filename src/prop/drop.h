// Bodies let go among things that stand still.
#pragma once

#include "scene/body.h"

namespace backlot::prop {

struct Drop {
  std::shared_ptr<const scene::Body> body;
  Mat4 start{1};  ///< Rigid.
  double releaseS = 0;
  Vec3 velocityMps{0};
  Vec3 spinDegS{0};
};

/// For each, its poses at every step from its release: until all have come to rest, or `untilS`, or 30 s after the last
/// was let go. Until its release, a body is in nothing's way.
std::vector<std::vector<Mat4>> dropped(const std::vector<Drop>& drops, const geometry::Mesh& obstacles, double untilS);

}  // namespace backlot::prop
