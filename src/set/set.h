// A solved brief: every element in its place, with marks, shots and light. docs/formats.md describes its file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kit/look.h"
#include "kit/piece.h"
#include "kit/theme.h"
#include "set/passing.h"
#include "set/room.h"

namespace backlot::set {

struct Element {
  std::string id;
  kit::PieceSpec piece;
  std::string role;
  std::string on;    ///< A mount's name, or the id of the element that carries it.
  std::string with;  ///< The element that it was placed by, if any: a chair's table.
  Vec3 originM{0};
  float yawDeg = 0;
  float scale = 1;
  std::optional<kit::Color> tint;  ///< Multiplies its base colours.
  Field material;                  ///< What it is restyled in.
  bool isPinned = false;           ///< It stays when the set is drawn again.

  [[nodiscard]] Mat4 frame() const { return placement(originM, {0, yawDeg, 0}, Vec3(scale)); }
  [[nodiscard]] bool isShell() const { return role == "shell"; }
  [[nodiscard]] bool isWall() const { return isShell() && on == "wall"; }
  [[nodiscard]] bool isOpening() const { return role == "door" || role == "window"; }
};

/// The id of the shell element that everything stands on.
constexpr std::string_view kGroundId = "shell_floor";

/// A place for a person.
struct Mark {
  std::string id;
  std::string element;  ///< The mark is in this one's frame, and moves with it. Empty for the set's own.
  scene::SocketKind kind = scene::SocketKind::Use;
  Vec3 positionM{0};
  float yawDeg = 0;
};

struct Lens {
  float fStop = 0;              ///< At 0, everything is sharp.
  std::optional<float> focusM;  ///< Unless given, the distance to what the shot looks at.
};

/// From the `fStop` and `focusM` of a shot.
Lens readLens(const Field& shot);

struct Shot {
  std::string id;
  Vec3 fromM{0};
  Vec3 toM{0};
  float fovDeg = 40;
  Names marks;    ///< Whom it is of.
  Names without;  ///< Elements that the camera looks through: a wall and what stands against it.
  Lens lens;
};

struct Preset {
  kit::Lighting lighting;
  std::vector<std::pair<std::string, kit::Burn>> practicals;  ///< By element. The rest are off.
};

struct Set {
  static constexpr size_t kMostElements = 3000;

  std::string id;
  std::string name;
  std::string words;
  Field brief;  ///< As written or read from the words, to draw it again from.
  int seed = 0;
  std::string kind;
  std::string pattern;
  Room room;
  kit::Palette palette;
  std::vector<Element> elements;
  std::vector<Mark> marks;
  std::vector<Shot> shots;
  std::string lighting;  ///< The id of the current preset.
  std::vector<Preset> presets;
  kit::RecipeBook recipes;          ///< Its own copies, so that a changed kit never changes it.
  std::optional<kit::Theme> theme;  ///< Its own copy too.
  scene::Credits credits;           ///< For what is not a piece, such as a backdrop.
  std::optional<Passing> passing;
  Views views;  ///< With `passing`, its own copy of every view, so that an edit can choose another.

  [[nodiscard]] const Element* element(std::string_view wanted) const;
  /// The named one or, for no name, the current one. An Error when there is none.
  [[nodiscard]] const Preset& preset(const std::string& wanted = "") const;
  /// The named one or, for no name, the first. An Error when there is none.
  [[nodiscard]] const Shot& shot(const std::string& wanted = "") const;
};

}  // namespace backlot::set
