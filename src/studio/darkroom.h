// Draws the engine's pictures of a set, with its trees kept from one camera to the next.
#pragma once

#include <mutex>

#include "render/renderer.h"
#include "studio/packet.h"
#include "tools/tool.h"

namespace backlot::studio {

/// It draws one picture at a time.
class Darkroom {
 public:
  /// From a still's arguments. A `draft` is rough, and soon there.
  Packet picture(tools::Context& context, const Field& arguments);

 private:
  std::mutex mutex_;
  render::Renderer renderer_;
};

}  // namespace backlot::studio
