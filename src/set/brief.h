// What a set is to be, before anything has a place. A pattern is a brief written by hand.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "set/ask.h"

namespace backlot::set {

/// Refs of the pieces that enclose a set.
struct Shell {
  std::string floor;
  std::string wall;
  std::string ceiling;
  std::vector<Side> sides;  ///< Out of doors, those that have a wall.
};

/// Put exactly where it says, as part of the shell: a skyline, the trees beyond a window.
struct Scenery {
  Field source;
  std::string piece;
  Formula count{1};
  Formulas<3> at{0};
  Formula yawDeg{0};
  Formula scale{1};
  NamedFormulas params;
};

struct ShotRule {
  std::string id;
  Formulas<3> from;
  Formulas<3> to;
  float fovDeg = 42;
  Lens lens;
};

struct Brief {
  std::string name;
  std::string words;
  Field source;  ///< What it was composed from.
  std::string kind;
  std::string pattern;
  bool indoors = true;
  Vec3 leastSizeM{4, 2.8F, 4};
  Vec3 mostSizeM{4, 2.8F, 4};
  bool isSizeStated = false;  ///< Otherwise the floor grows when things find no room.
  Shell shell;
  std::string theme{kit::kUsualTheme};
  kit::PaletteRules palette;
  NamedFormulas lets;
  std::vector<Scenery> scenery;
  std::optional<Passing> passing;
  Field hull;  ///< Of `passing`. Its formulas are worked out when the size is known.
  std::vector<Thing> things;
  std::vector<Ask> asks;
  bool asksLead = false;      ///< They are the set, and its things only dress what room they leave.
  std::string stand;          ///< The piece brought in for a small thing that finds no surface.
  std::optional<Zone> spare;  ///< Where an asked thing with no rule of its own stands for choice.
  std::vector<ShotRule> shots;
  Names subjects;  ///< Ids of the things that get singles first.
  std::vector<kit::Look> looks;
  std::optional<float> timeOfDay;
  Names weather;
  Warnings warnings;  ///< What was lost on the way here.
};

/// The fields that readBrief reads. Its caller, who may have more, checks for unknown ones.
constexpr std::string_view kBriefKeys =
    "indoors sizeM grows theme shell palette let zones scenery passing things absent stand shots subjects looks "
    "timeOfDay weather";

/// Gives the brief the theme's palette and, indoors, the flat shell that wears its paint. A kit's `THEME_wall`,
/// `THEME_floor` or `THEME_ceiling` is used in place of the flat piece.
void stateTheme(Brief& brief, const kit::Theme& theme, const kit::Catalog& catalog);

/// Of the things and their company.
Names idsIn(const std::vector<Thing>& things);

/// Things and palette slots add to those of `base`; anything else that `field` gives replaces what it has.
Brief readBrief(const Field& field, const kit::Catalog& catalog, Brief base = {});

}  // namespace backlot::set
