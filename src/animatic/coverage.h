// Finds where a camera should stand for each kind of shot.
#pragma once

#include <optional>

#include "set/layout.h"

namespace backlot::animatic {

struct Head {
  Vec3 middleM{0};
  float chestDeg = 0;  ///< The way that the body faces.
  bool isLying = false;
};

struct Setup {
  Vec3 fromM{0};
  Vec3 toM{0};
  float focalMm = 35;
  float cost = 0;  ///< Under kUsable, it has a clear sight of its subject.
};
constexpr float kUsable = 10;

enum class Size { TwoShot, OverTheShoulder, Single, CloseUp };

class Coverage {
 public:
  /// It borrows `layout`.
  explicit Coverage(const set::Layout& layout) : layout_(layout) {}

  /// Of `subject`, who looks at `other`. The camera keeps to one `side` of the line between them, which is 1 or -1 as
  /// sideOf gives it. `rest` are everyone else.
  [[nodiscard]] Setup of(Size size, const Head& subject, const Head& other, float side,
                         const std::vector<Head>& rest) const;
  /// One that pans with a head as it goes through those places, and stands as near to `lastM`'s side of it as it can.
  [[nodiscard]] Setup following(const std::vector<Head>& path, Vec3 lastM, const std::vector<Head>& rest) const;
  /// Whether the head is in the shot's frame, and in its sight.
  [[nodiscard]] bool sees(const set::Shot& shot, Vec3 headM) const;

 private:
  [[nodiscard]] float costOfSight(Vec3 fromM, const Head& subject, const std::vector<Head>& others) const;
  [[nodiscard]] float costOfClutter(const Setup& setup) const;
  [[nodiscard]] std::vector<Setup> twoShotsOf(const Head& subject, const Head& other, float side) const;

  const set::Layout& layout_;
};

/// The sine of the angle by which the point is to the left of the line from one to the other.
float sideOf(Vec3 pointM, Vec3 fromM, Vec3 toM);

}  // namespace backlot::animatic
