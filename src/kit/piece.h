// A recipe worked out: its meshes, sockets and extent for one choice of params.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "kit/recipe_book.h"

namespace backlot::kit {

using Values = std::map<std::string, float>;

/// Everything that decides what a recipe builds.
struct PieceSpec {
  std::string ref;
  Values params;
  Values poseDeg;  ///< The turn of each joint about its own axis.
  std::string label;
  int variant = 0;                         ///< Seeds its small differences.
  std::vector<geometry::Bounds> openings;  ///< Holes to cut right through it along Z, as in a wall.
  /// Where a wall has pilasters, along its X. Unless given, on every line of a grid through its origin.
  std::optional<std::vector<float>> pilastersM;
};

/// A rigid part of a piece. The first is its body; the rest hang on joints.
struct Limb {
  std::string joint;
  int parent = -1;
  Mat4 frame{1};  ///< In its parent's frame.
  geometry::SharedMesh mesh;
  std::vector<scene::Lod> lods;  ///< Empty unless it is one frozen mesh that has them.
};

struct Lamp {
  Vec3 positionM;
  Vec3 aim;
  ColorRef color;
  float intensity;  ///< At 1, white a metre away is white.
  float radiusM;
  float coneDeg;  ///< 0 shines every way.
  float softness;
  Flicker flicker;
};

struct Piece {
  std::vector<Limb> limbs;
  std::vector<MaterialRecipe> materials;  ///< By slot.
  std::vector<scene::Socket> sockets;
  std::vector<Lamp> lamps;
  geometry::Bounds bounds;              ///< Like its cover, without any pilasters.
  geometry::Bounds footprint;           ///< What it claims of the floor: its bounds, unless the recipe says less.
  std::vector<geometry::Bounds> cover;  ///< Boxes that contain all of it that is solid.
  Vec2 openingM{0};
  float seeThroughToM = 0;  ///< Above this height it hides nothing from a camera.
  bool isSeeded = false;    ///< Another variant would differ.
  size_t leafTriangles = 0;
  scene::Credits credits;

  [[nodiscard]] size_t triangleCount() const;
  /// In the piece's frame.
  [[nodiscard]] Mat4 frameOf(const Limb& limb) const;
};

/// One copy of one shape, as it lies in its piece.
struct Solid {
  Field source;
  geometry::Mesh mesh;
  geometry::Bounds bounds;
  bool isLoose = false;
};

/// Given `solids`, it lists there all that the piece is made of but its pilasters and its light.
Piece buildPiece(const PieceSpec& spec, const RecipeBook& book, const AssetSource& assets,
                 std::vector<Solid>* solids = nullptr);

/// Each x, a whole number of steps from `lineM`, at which a wall with these bounds has a pilaster clear of its corners.
std::vector<float> pilasterLines(const geometry::Bounds& wall, float lineM, float stepM);

/// An Error at `asker` unless the recipe has each param and its value is in range.
void requireParams(const Recipe& recipe, const Values& params, const Field& asker);

}  // namespace backlot::kit
