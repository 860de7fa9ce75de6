// What a vehicle goes past: rows of pieces along its way. docs/passing.md is the guide.
#pragma once

#include <string>
#include <vector>

#include "base/formula.h"
#include "kit/palette.h"

namespace backlot::kit {

/// The view that stands in for one that is not known.
constexpr std::string_view kUsualView = "town";

/// The way is cut into cells, and each may hold a copy of the piece.
struct ViewRow {
  Field source;
  std::string piece;  ///< A full ref.
  float everyM = 0;   ///< The length of a cell. At 0 there is one copy, which keeps up with the vehicle.
  float reachM = 0;   ///< How far ahead and behind there are copies.
  float pace = 1;     ///< Multiplies the speed at which it goes by.
  int variants = 1;   ///< How many meshes its copies draw from.
  bool bothSides = false;
  bool isWater = false;
  Formula when{1};
  Formulas<3> at{0};
  Formula yawDeg{0};
  Formulas<3> scale{1};
  NamedFormulas params;  ///< Worked out for each variant, not each copy.
  std::vector<Color> tints;
};

/// In its frame the vehicle heads for +Z over ground at y = 0.
struct View {
  Field source;
  std::string ref;  ///< `kit.passing.town`
  Names tags;
  float middleM = 0;  ///< The x of the line that rows are measured from, such as the middle of the road.
  std::vector<ViewRow> rows;

  [[nodiscard]] std::string id() const { return lastPart(ref); }
  [[nodiscard]] bool isWater() const;
};

/// `kit` is the id of the kit whose pieces its rows may name by id alone.
View readView(const Field& field, const std::string& kit);

}  // namespace backlot::kit
