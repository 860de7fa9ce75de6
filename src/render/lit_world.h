// A scene's lights and air in the kernel's flat form.
#pragma once

#include <vector>

#include "render/kernel/types.h"
#include "scene/scene.h"

namespace backlot::render {

class LitWorld {
 public:
  LitWorld(const scene::Scene& scene, int bounces);
  LitWorld(const LitWorld&) = delete;
  LitWorld& operator=(const LitWorld&) = delete;
  ~LitWorld() = default;

  /// It points into this object.
  [[nodiscard]] const kernel::World& world() const { return world_; }

 private:
  std::vector<kernel::Light> suns_;
  std::vector<kernel::Light> filmLamps_;
  std::vector<kernel::Light> locals_;
  kernel::World world_;
};

}  // namespace backlot::render
