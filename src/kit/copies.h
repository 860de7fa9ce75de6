// Where a part or a socket stands, once or many times.
#pragma once

#include <functional>
#include <string_view>

#include "base/formula.h"

namespace backlot::kit {

class Copies {
 public:
  static constexpr std::string_view kKeys = "at turn scale if let row grid ring scatter mirror";
  static constexpr int kMost = 10000;

  Copies() = default;
  /// Reads the fields named in kKeys.
  explicit Copies(const Field& owner);

  /// Calls `visit` with each copy's place in its parent's frame and the scope that its formulas see.
  /// `spend` is called for every copy tried, present or not, so that the caller can bound the work.
  void forEach(const Scope& outer, const std::function<void()>& spend,
               const std::function<void(const Mat4&, const Scope&)>& visit) const;

  /// One copy of an arrangement: its own frame is `outside * placement(at + offset) * inside * (turn, scale)`.
  struct Slot {
    Mat4 outside{1};
    Vec3 offset{0};
    Mat4 inside{1};
    glm::ivec3 cell{0};
  };
  using Arrangement = std::function<std::vector<Slot>(const Scope&)>;

 private:
  Formulas<3> at_;
  Formulas<3> turnDeg_;
  Formulas<3> scale_{1};
  Formula condition_{1};
  NamedFormulas lets_;
  Arrangement arrangement_;
  std::vector<Vec3> mirrors_{Vec3(1)};
};

}  // namespace backlot::kit
