// Finds walks among a level's colliders.
#pragma once

#include <optional>
#include <queue>
#include <unordered_map>
#include <vector>

#include "geometry/face_tree.h"
#include "set/set.h"

namespace backlot::level {

struct Route {
  std::vector<Vec3> pointsM;  ///< The feet, at each turn.
  float radiusM = 0;          ///< Of the walker.

  [[nodiscard]] float lengthM() const;
};

/// Where one stands who has just come in by the door.
Vec3 insideOf(const set::Element& door, const set::Room& room);

/// In a plan, of the doors that have no floor behind them, the one nearest the front. Else the first, or null.
const set::Element* wayInOf(const set::Set& set);

/// Everywhere that one walker can get to from one place, found as far as it has been asked for. The walker is a
/// capsule, from the highest step that it can climb to the top of a stooping head.
class Walker {
 public:
  /// It borrows `obstacles`. It keeps clear of someone at each of the `people`, too.
  Walker(const geometry::FaceTree& obstacles, const set::Room& room, Vec3 from, float radiusM,
         std::vector<Vec3> people = {});
  Walker(const Walker&) = delete;
  Walker& operator=(const Walker&) = delete;
  ~Walker() = default;

  /// The shortest to within a short step of any of the goals.
  std::optional<Route> routeTo(const std::vector<Vec3>& goals);

 private:
  struct Place {
    std::optional<Vec3> feet;
    float walkedM = geometry::FaceTree::kAnyDistance;
    const Place* before = nullptr;
    bool isDone = false;
  };
  using Waiting = std::pair<float, uint64_t>;

  /// Where the feet are once they have moved to over `to`, if there is ground and room there.
  [[nodiscard]] std::optional<Vec3> stepTo(Vec3 to) const;
  [[nodiscard]] bool isStraight(Vec3 from, Vec3 to) const;
  void reach(Vec3 to, const Place* before, float walkedM);
  /// Adds the next nearest place to `done_`. False when there is none.
  bool goOn();

  const geometry::FaceTree& obstacles_;
  std::vector<Vec3> people_;
  geometry::Bounds bounds_;
  Vec3 from_;
  float radiusM_;
  float cellM_;
  std::unordered_map<uint64_t, Place> places_;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting_;
  std::vector<const Place*> done_;  ///< Nearest first.
};

}  // namespace backlot::level
