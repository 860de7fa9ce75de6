// What a view sends to the page: JSON, and bytes that the JSON points into.
#pragma once

#include <nlohmann/json.hpp>

#include "base/field.h"
#include "scene/scene.h"

namespace backlot::studio {

class Packet {
 public:
  /// Gives `[offset, length]`. Each starts on a multiple of four bytes.
  Json add(std::string_view bytes);
  /// The scene as plain meshes and materials, under `scene`. Meshes and pictures whose keys are in `had` are not sent.
  void addScene(const scene::Scene& scene, const Field& had);

  /// The length of the envelope in four bytes, the envelope, and then the bytes.
  [[nodiscard]] std::string sealed() const;

  Json data = Json::object();

 private:
  Json meshOf(const geometry::Mesh& mesh);

  std::string bytes_;
};

/// `from`, `to` and `fovDeg`, its `matrix`, and the nodes that it looks through.
Json toJson(const scene::Camera& camera);

}  // namespace backlot::studio
