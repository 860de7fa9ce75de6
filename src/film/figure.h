// The mannequin's skeleton, and its poses.
#pragma once

#include <glm/gtc/quaternion.hpp>

#include "set/mannequin.h"

namespace backlot::film {

struct Pose {
  Vec3 pelvisM{0};
  glm::quat turn{1, 0, 0, 0};
  float bobM = 0;                 ///< How far a stride lifts it, which a camera does not follow.
  std::vector<glm::quat> joints;  ///< By limb, each in its parent's frame.

  [[nodiscard]] bool isLying() const { return (turn * Vec3(0, 1, 0)).y < 0.5F; }
};

/// Posing turns the joints of one standing mannequin, so it makes no new mesh.
class Figure {
 public:
  /// It borrows a piece from `store`.
  Figure(float heightM, set::PieceStore& store);

  [[nodiscard]] const kit::Piece& piece() const { return *piece_; }
  /// Beside one of 1.75 m.
  [[nodiscard]] float scale() const { return scale_; }
  /// The index of the limb that hangs on it.
  [[nodiscard]] int limbOn(std::string_view joint) const;

  [[nodiscard]] Pose standing(Vec3 feetM, float yawDeg) const;
  /// Like that of another mannequin, which stands in `frame`.
  [[nodiscard]] Pose posedAs(const kit::Piece& other, const Mat4& frame) const;
  /// On the way, it leans over its feet and keeps them out of the floor.
  [[nodiscard]] Pose between(const Pose& from, const Pose& to, float share) const;

  /// Turns the joint part of the way to these angles.
  void bend(Pose& pose, std::string_view joint, Vec3 turnDeg, float share = 1) const;
  /// Bends a leg, 0 for the left, to put its ankle over `soleM`, with its toes pointing down by `toeDeg`.
  void step(Pose& pose, int leg, Vec3 soleM, float toeDeg) const;

  [[nodiscard]] Mat4 frameOf(const Pose& pose, int limb) const;
  /// `nodes` are a root, and then its limbs.
  void apply(const Pose& pose, std::span<scene::Node> nodes) const;

 private:
  [[nodiscard]] Mat4 rootOf(const Pose& pose) const;
  [[nodiscard]] Mat4 localOf(const Pose& pose, int limb) const;

  const kit::Piece* piece_;
  float scale_;
  Pose rest_;
};

}  // namespace backlot::film
