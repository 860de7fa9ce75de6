// A thing that someone asked for, and where they said that it is.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "set/thing.h"

namespace backlot::set {

/// Left and right are as seen by someone who faces the other thing's front. The last three are of the room.
enum class Tie {
  On,
  Beside,
  Left,
  Right,
  Before,
  Behind,
  Above,
  Under,
  Near,
  Facing,
  Opposite,
  Around,
  Flanking,
  Between,
  Wall,
  Corner,
  Middle
};
inline constexpr std::array<Named<Tie>, 17> kTies{{{"on", Tie::On},
                                                   {"beside", Tie::Beside},
                                                   {"left", Tie::Left},
                                                   {"right", Tie::Right},
                                                   {"before", Tie::Before},
                                                   {"behind", Tie::Behind},
                                                   {"above", Tie::Above},
                                                   {"under", Tie::Under},
                                                   {"near", Tie::Near},
                                                   {"facing", Tie::Facing},
                                                   {"opposite", Tie::Opposite},
                                                   {"around", Tie::Around},
                                                   {"flanking", Tie::Flanking},
                                                   {"between", Tie::Between},
                                                   {"wall", Tie::Wall},
                                                   {"corner", Tie::Corner},
                                                   {"middle", Tie::Middle}}};

inline bool isOfTheRoom(Tie tie) { return tie >= Tie::Wall; }

struct Condition {
  Tie tie = Tie::Near;
  Names others;              ///< Ids of asks, things or elements. Any one will do, but for `Between`.
  std::optional<Side> side;  ///< Of the room.
  bool isAGuess = false;     ///< It yields to the others, and is not warned of.
};

/// What the brief's own things already give counts toward it, unless it stands alone.
struct Ask {
  std::string words;  ///< Theirs, for warnings.
  Thing thing;        ///< What to add while there are too few.
  Names anyOf;        ///< The refs that would answer.
  int count = 1;
  bool isExact = false;  ///< The brief's own things stop at the count. With 0, the thing is absent.
  bool standsAlone = false;
  std::vector<Condition> conditions;  ///< Each holds for every copy.
};

/// `known` are ids beyond the asks' own that conditions may name. An ask whose piece is unknown is a warning.
std::vector<Ask> readAsks(const Field& list, Names known, const kit::Catalog& catalog, Warnings& warnings);

/// `ids` are those that they may name.
std::vector<Condition> readConditions(const Field& where, const Names& ids);

Json toJson(const Condition& condition);

/// "to the left of", "against the back wall"
std::string phraseFor(const Condition& condition);

}  // namespace backlot::set
