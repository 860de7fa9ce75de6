// A floor plan of rooms and corridors, typed as a grid of characters. docs/plans.md is the guide.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/error.h"
#include "set/room.h"

namespace backlot::set {

/// A column and a row, counted from the back left.
using Square = glm::ivec2;

/// The side of a square.
struct Edge {
  Square square;
  Side side;

  [[nodiscard]] Square beyond() const;
  /// The same line, from the square beyond.
  [[nodiscard]] Edge opposite() const;
  bool operator==(const Edge&) const = default;
};

/// Squares of one character that join.
struct Space {
  std::string id;  ///< `room_a`, `corridor_1`
  char letter;     ///< 0 for a corridor.
  std::vector<Square> squares;
};

struct Plan {
  static constexpr int kLongestSide = 30;
  static constexpr int kMostSquares = 400;

  Square size{0};  ///< Even, so that the lines of a set centred on the origin are those that paint is laid from.
  std::vector<int> spaceOf;  ///< Row by row; -1 for solid. The outermost squares are solid.
  std::vector<Space> spaces;
  std::vector<Edge> doorways;         ///< Each once, from the side that its door opens into.
  std::map<char, std::string> words;  ///< What a letter's rooms are dressed as.

  /// Null for a solid square.
  [[nodiscard]] const Space* at(Square square) const;
  /// Whether a wall, with or without a doorway, parts the square from the next.
  [[nodiscard]] bool isWalled(const Edge& edge) const { return at(edge.square) != at(edge.beyond()); }
  [[nodiscard]] bool isADoorway(const Edge& edge) const;
  /// On the floor, in the set's frame.
  [[nodiscard]] Vec3 middleOf(Square square) const;
};

/// `source` names the text in errors. Rooms that no way leads to are warnings.
Plan readPlan(const std::string& text, const std::string& source, Warnings& warnings);

/// The first and the last square of the largest rectangle in a space.
std::pair<Square, Square> largestRectangle(const Space& space, const Plan& plan);

}  // namespace backlot::set
