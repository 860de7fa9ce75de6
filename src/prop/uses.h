// What a prop is for, by its name. The table is `uses/NAME.uses.json`.
#pragma once

#include <optional>

#include "base/field.h"

namespace backlot::prop {

struct Use {
  std::string name;  ///< The one that matched. Empty when none did.
  std::string role;  ///< Of the piece, with `on`. Empty leaves them to its size.
  std::string on;
  Names has;                                            ///< seats, bed, settings, shelves or light.
  std::optional<std::string> top;                       ///< The role of a `place` on its top.
  std::vector<std::pair<std::string, float>> stations;  ///< A role, and the heading of the side to stand at.
  std::string grip;
  bool isDynamic = false;
  bool isOneBlock = false;
  std::optional<float> densityKgM3;
  std::optional<float> friction;
  std::optional<float> restitution;
};

/// The first row that has a word or words of `name`. Later documents come before earlier ones.
Use useOf(const std::string& name, const std::vector<Field>& documents);

}  // namespace backlot::prop
