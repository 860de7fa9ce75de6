// A piece as it is written: params, materials, parts, sockets and dressing rules. docs/recipes.md is the guide.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kit/copies.h"
#include "kit/flicker.h"
#include "kit/material.h"
#include "kit/shapes.h"

namespace backlot::kit {

struct Param {
  std::string name;
  float fallback = 0;
  float least = 0;
  float most = 0;
};

struct Part {
  Field source;  ///< For errors that only building finds.
  Copies copies;
  Shape shape;                                      ///< Empty for a group or a sub-recipe.
  bool isBox = false;                               ///< Only boxes can be cut round an opening.
  bool centred = false;                             ///< Its middle is at `at`, not its base.
  Names materials;                                  ///< Each copy picks one. Empty takes the parent's.
  Names slots;                                      ///< For a frozen mesh, the material of each of its slots.
  std::vector<std::pair<std::string, float>> lods;  ///< Its coarser meshes, and the screen height that each starts at.
  std::string image;
  std::optional<int> grainAxis;
  std::string joint;
  int jointAxis = 1;
  bool isLoose = false;  ///< It is meant to touch nothing, as a spark is.

  std::string use;  ///< The full ref of a sub-recipe.
  NamedFormulas useParams;
  std::vector<std::pair<std::string, std::string>>
      useMaterials;  ///< The sub-recipe's name, and the one that replaces it.
  std::vector<Part> parts;
};

struct SocketRecipe {
  Copies copies;
  scene::SocketKind kind = scene::SocketKind::Place;
  std::string role;
  Formula yawDeg;
  Formula radiusM;
  Formulas<2> sizeM;
  std::vector<Formulas<3>> approaches;  ///< In the socket's own frame.
  // For a light:
  ColorRef color;
  Formula intensity;
  Formula coneDeg;
  Formulas<3> aim;
  float softness = 0;
  Flicker flicker = Flicker::None;
};

enum class Mount { Floor, Wall, Ceiling, Surface, Water, Air };
inline constexpr std::array<Named<Mount>, 6> kMounts{{{"floor", Mount::Floor},
                                                      {"wall", Mount::Wall},
                                                      {"ceiling", Mount::Ceiling},
                                                      {"surface", Mount::Surface},
                                                      {"water", Mount::Water},
                                                      {"air", Mount::Air}}};

enum class Facing { Any, Front, Centre, Away };
inline constexpr std::array<Named<Facing>, 4> kFacings{
    {{"any", Facing::Any}, {"front", Facing::Front}, {"centre", Facing::Centre}, {"away", Facing::Away}}};

struct Cluster {
  int least = 1;
  int most = 1;
  float radiusM = 0;
  float yawJitterDeg = 180;
};

Cluster readCluster(const Field& field);

/// Where a piece goes when nothing else says.
struct Dressing {
  Mount on = Mount::Floor;
  float heightM = 1.5F;  ///< Of its middle on a wall or in the air; of the sill for a door or a window.
  bool against = false;
  Facing facing = Facing::Front;
  float clearanceM = 0;  ///< Kept free in front of it.
  std::optional<Cluster> cluster;
  bool isLine = false;   ///< It runs along a side, as a fence does.
  Names over;            ///< Tags of what it hangs over when the set has one, as curtains do a window.
  Names with;            ///< Tags of what it stands with when the set has one, as a chair does a table.
  bool inFront = false;  ///< It stands before that, not at its side.
};

struct Recipe {
  Field source;
  std::string ref;  ///< `kit.home.kettle`
  std::string name;
  std::string role;
  Names tags;
  std::string label;
  std::vector<Param> params;
  NamedFormulas lets;
  std::vector<std::pair<std::string, MaterialRecipe>> materials;
  std::vector<Part> parts;
  std::vector<Part> pilaster;  ///< For a wall: what stands on each line of the grid.
  std::vector<SocketRecipe> sockets;
  Dressing place;
  std::optional<Formulas<2>> openingM;  ///< The hole that a door or a window cuts.
  std::optional<Formulas<2>> footprintM;
  std::optional<Formula> seeThroughToM;
  bool madeOfLight = false;
  scene::Credits credits;

  [[nodiscard]] const Param* param(std::string_view wanted) const;
  /// Whether `word` is its id, its name, its role or one of its tags.
  [[nodiscard]] bool answersTo(const std::string& word) const;
  [[nodiscard]] bool answersToAny(const Names& words) const;
};

/// The outermost scope of a recipe or a pattern, which holds the measures of the grid.
Scope gridScope(Dice dice, bool* drewChance = nullptr);

Recipe readRecipe(const Field& piece, const std::string& ref);

}  // namespace backlot::kit
