// Finds where rays meet the solids that a scene's passes draw, by marching through each pass's `map`.
#pragma once

#include <deque>

#include "render/kernel/types.h"
#include "scene/scene.h"
#include "shader/machine.h"

namespace backlot::render {

class Marcher {
 public:
  Marcher(const scene::Scene& scene, const scene::Camera& camera, glm::ivec2 size);

  [[nodiscard]] bool isEmpty() const { return machines_.empty(); }

  /// Shortens each ray that meets a solid to end there, and gives the outward normal; zero for one that meets none.
  std::vector<Vec3> march(std::span<kernel::Ray> rays) const;
  /// Takes all the light of each that meets one.
  void occlude(std::span<kernel::ShadowRay> shadows) const;

 private:
  std::deque<shader::Shader> shaders_;
  std::deque<shader::Machines> machines_;
};

}  // namespace backlot::render
