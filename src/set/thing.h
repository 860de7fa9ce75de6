// One line of a brief: a piece, how many of it, and where. docs/patterns.md is the guide.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "kit/catalog.h"
#include "kit/piece.h"
#include "set/set.h"

namespace backlot::set {

enum class Relation { None, On, Beside, Around, Above, Under, Near };

/// A stretch of floor: least x, least z, most x, most z.
using Zone = Formulas<4>;
using Zones = std::vector<std::pair<std::string, Zone>>;

struct Thing {
  static constexpr int kMostCopies = 1000;

  Field source;  ///< Absent when it came from words.
  std::string id;
  Names pieces;      ///< Full refs. Copies draw from them without repeats.
  Formula least{1};  ///< Copies past this many are left out in silence when there is no room.
  Formula most{1};
  float chance = 1;
  bool optional = false;
  bool givesWay = false;  ///< It is placed as a needed thing is, but nobody asked for it, so its loss is no warning.
  std::optional<kit::Cluster> clump;  ///< Each copy is the first of a clump.

  NamedFormulas params;
  NamedFormulas poseDeg;
  Names labels;
  Formula scale{1};
  std::vector<kit::Color> tints;  ///< Copy by copy.
  Field material;                 ///< What it is restyled in.
  std::optional<Element> same;    ///< The element that it is, when that is being moved.

  Relation relation = Relation::None;
  Names anchors;  ///< Ids of things or elements, among which its copies are shared out. None for a `with`'s "it".
  std::optional<kit::Mount> mount;
  std::vector<Side> walls;    ///< Those that it may stand against or hang on, best first.
  std::vector<Side> sides;    ///< Those of its anchor that it may take, copy by copy.
  std::vector<Vec2> corners;  ///< As signs of x and z.
  std::optional<Zone> zone;
  std::optional<Formulas<2>> at;
  std::optional<Formula> along;
  std::optional<Formula> heightM;
  std::optional<Formula> yawDeg;
  std::optional<Formula> gapM;
  std::optional<float> slackM;
  float spacingM = 0;
  std::optional<kit::Facing> facing;
  std::string faces;  ///< The id of what it turns to, or "it" for its anchor.

  std::vector<Thing> with;  ///< Placed for each copy, which moves on when those that are needed do not fit.

  [[nodiscard]] bool isNeeded() const { return chance == 1 && !optional; }
  /// The same thing with the same company, free to go anywhere.
  [[nodiscard]] Thing unbound() const;
};

/// Reads `params`, `label`, `scale` and `material`.
void readAppearance(const Field& field, Thing& thing);

/// A number outside a param's range is an Error at `source`. A formula's value is held to the range, since it follows a
/// room that words can make any size.
kit::Values paramsFor(const kit::Recipe& recipe, const NamedFormulas& formulas, const Scope& scope,
                      const Field& source);

/// A number of copies, held to the limit likewise.
int countOf(const Formula& count, const Scope& scope);

/// A piece that the catalog lacks is a warning, not an error, since a project's kit may hide what a library pattern
/// uses.
std::optional<std::string> findPiece(const Field& name, const kit::Catalog& catalog, Warnings& warnings);

Thing readThing(const Field& field, const Zones& zones, const kit::Catalog& catalog, Warnings& warnings);

}  // namespace backlot::set
