// A scene's lights and air in the kernel's flat form.
#pragma once

#include <vector>

#include "render/kernel/world.h"
#include "render/settings.h"
#include "render/surfaces.h"

namespace backlot::render {

class LitWorld {
 public:
  /// It tells `surfaces` which of its faces are lights.
  LitWorld(const scene::Scene& scene, const scene::Style& style, const Settings& settings, Surfaces& surfaces);
  LitWorld(const LitWorld&) = delete;
  LitWorld& operator=(const LitWorld&) = delete;
  ~LitWorld() = default;

  /// It points into this object and into the scene.
  [[nodiscard]] const kernel::World& world() const { return world_; }
  /// The scene's lamps, and one for each glowing thing.
  [[nodiscard]] const std::vector<kernel::Light>& lamps() const { return lamps_; }
  /// The mean of the sky's light over every direction.
  [[nodiscard]] Vec3 skyMean() const { return skyMean_; }

 private:
  void addSky(const scene::Sky& sky, const scene::Coloring& coloring);
  void addLights(const scene::Scene& scene, bool withShadows, Surfaces& surfaces);

  std::vector<kernel::Light> suns_;
  std::vector<kernel::Light> filmLamps_;
  std::vector<kernel::Light> locals_;
  std::vector<kernel::Light> lamps_;
  std::vector<kernel::Branch> tree_;
  std::vector<float> skySums_;
  Vec3 skyMean_{0};
  kernel::World world_;
};

}  // namespace backlot::render
