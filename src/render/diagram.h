// Lines, dots and words, drawn over a finished frame at places in its scene.
#pragma once

#include "geometry/face_tree.h"
#include "image/image.h"
#include "scene/scene.h"

namespace backlot::render {

class Diagram {
 public:
  /// It borrows all three. `cover` holds what can hide a line.
  Diagram(image::Image& picture, const scene::Camera& camera, const geometry::FaceTree& cover);

  /// `hidden` is how strongly it shows where it is behind something.
  void line(Vec3 from, Vec3 to, image::Color color, float widthPx = 1.5F, float hidden = 0.3F);
  /// Every edge of the mesh between faces that turn by at least `creaseDeg`.
  void edges(const geometry::Mesh& mesh, float creaseDeg, image::Color color, float widthPx, float hidden);
  void dot(Vec3 at, image::Color color, float radiusPx);
  /// Above the point, unless it would cover an earlier one.
  void label(Vec3 at, const std::string& text);

 private:
  [[nodiscard]] Vec2 pixelOf(Vec3 point) const;
  [[nodiscard]] bool isHidden(Vec3 point) const;
  void blend(glm::ivec2 pixel, image::Color color, float share);

  image::Image& picture_;
  const scene::Camera& camera_;
  const geometry::FaceTree& cover_;
  Mat4 toCamera_;
  std::vector<geometry::Bounds> labels_;
};

}  // namespace backlot::render
