// What a prop is for, by its name. The table is `uses/NAME.uses.json`.
#pragma once

#include <optional>

#include "base/field.h"

namespace backlot::prop {

/// Which level part of a prop a thing goes on. docs/props.md describes these, and the sides and holds.
enum class Perch { Top, Waist, Base, Above, Beside, Rear };
enum class Side { Front, Right, Back, Left, Long, Short, Aisle, Wing, Shafts, Handles, Tail };
enum class Hold { Body, Shafts, Wing };

struct Place {
  std::string role;
  std::vector<Perch> at{Perch::Top};  ///< The first that the prop has.
  bool isCentral = false;             ///< In the middle, as a fire is, and not where there is most room.
};

struct Station {
  std::string role;
  Side side = Side::Front;
};

struct Use {
  std::string name;        ///< The one that matched. Empty when none did.
  bool isTheHead = false;  ///< No other word follows it, as one does in "desk speaker".
  std::string role;        ///< Of the piece, with `on`. Empty leaves them to its size.
  std::string on;
  Names has;                  ///< seats, bed, settings, shelves or light.
  std::vector<Place> places;  ///< The others are found from the first.
  std::vector<Station> stations;
  std::string grip;
  Hold hold = Hold::Body;
  bool isDynamic = false;
  bool isOneBlock = false;
  std::optional<float> densityKgM3;
  std::optional<float> friction;
  std::optional<float> restitution;
};

/// The row of the head noun of `name`: the last that is known before any linking word, and then the longest. Of two
/// rows with one name, the later document's.
Use useOf(const std::string& name, const std::vector<Field>& documents);

}  // namespace backlot::prop
