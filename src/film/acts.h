// What several kinds of node can be told to do.
#pragma once

#include "film/role.h"

namespace backlot::film {

/// From a node's `materials`, which may be absent: the inputs of each that it wears by its name, or of all for `*`.
void addMaterials(Role& role, const Field& field, std::span<const scene::Material> worn, const Reader& reader);

/// From a shape's `material`: those of its inputs that move.
void addMaterial(Role& role, const Field& field, const Reader& reader);

/// Whether the field of a material is a motion of one of its inputs, and not a plain value.
bool isAMovingInput(const std::string& key, const Field& value);

/// From a node's `joints`, which may be absent: the turn of each in degrees from where it is, about its own axis or,
/// for a list, all three. Its limbs start `skipped` nodes after its root.
void addJoints(Role& role, const Field& field, const kit::Piece& piece, const std::vector<const kit::Recipe*>& recipes,
               const Reader& reader, int skipped = 0);

/// A lamp's `strength` and `color`.
class Dimmer {
 public:
  Dimmer(const Field& node, const Reader& reader)
      : strength_(motionIn(node, "strength", Sort::Number, reader)),
        color_(motionIn(node, "color", Sort::Color, reader)) {}

  explicit operator bool() const { return strength_ || color_; }
  [[nodiscard]] kit::Burn at(const Now& now, kit::Burn burn) const;

 private:
  Motion strength_;
  Motion color_;
};

/// Adds lights that are given in the root's frame.
Act lightsAct(std::vector<scene::Light> lights);

}  // namespace backlot::film
