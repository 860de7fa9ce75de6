// Finds a walk among a level's colliders.
#pragma once

#include <optional>
#include <vector>

#include "geometry/face_tree.h"
#include "set/room.h"

namespace backlot::level {

struct Route {
  std::vector<Vec3> pointsM;  ///< The feet, at each turn.
  float radiusM = 0;          ///< Of the widest walker that was tried and got through.
  size_t goal = 0;            ///< Which of the goals it ends by.

  [[nodiscard]] float lengthM() const;
};

class Router {
 public:
  /// A walker is a capsule from the highest step that it can climb to the top of a stooping head.
  static constexpr float kStepM = 0.32F;
  static constexpr float kHeightM = 1.6F;

  Router(const geometry::Mesh& obstacles, const set::Room& room);

  /// The shortest from `from` to within a short step of any of the goals, at an easy width or else sidling.
  [[nodiscard]] std::optional<Route> route(Vec3 from, const std::vector<Vec3>& goals) const;

 private:
  /// Where the feet are once they have moved to over `to`, if there is ground and room there.
  [[nodiscard]] std::optional<Vec3> stepTo(Vec3 to, float radiusM) const;
  [[nodiscard]] bool isStraight(Vec3 from, Vec3 to, float radiusM) const;
  [[nodiscard]] std::optional<Route> search(Vec3 from, const std::vector<Vec3>& goals, float radiusM) const;

  geometry::FaceTree tree_;
  geometry::Bounds reach_;
  float cellM_;
};

}  // namespace backlot::level
