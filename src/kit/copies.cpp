#include "kit/copies.h"

#include <fmt/core.h>

#include "kit/axes.h"

namespace backlot::kit {
namespace {

using Slot = Copies::Slot;
using Arrangement = Copies::Arrangement;

int countOf(const Formula& count, const Scope& scope) {
  return floorToInt(count.within(scope, 0, Copies::kMost) + 1e-4F);
}

/// Steps lead away from `at`; a span, from the first copy to the last, is centred on it.
struct Spacing {
  explicit Spacing(const Field& field) : isSpan(field["span"]), length(isSpan ? field["span"] : field["step"]) {
    field.allowOnly("count step span");
    (void)(isSpan ? field["span"] : field["step"]).items(3, 3);
  }
  [[nodiscard]] Vec3 offset(Vec3 lengths, glm::ivec3 index, glm::ivec3 count) const {
    if (!isSpan) return lengths * Vec3(index);
    return lengths * (Vec3(index) - Vec3(count - 1) / 2.0F) / Vec3(glm::max(count - 1, 1));
  }
  bool isSpan;
  Formulas<3> length;
};

Arrangement row(const Field& field) {
  return [count = Formula(field["count"]), spacing = Spacing(field)](const Scope& scope) {
    const int n = countOf(count, scope);
    const Vec3 lengths = spacing.length(scope);
    std::vector<Slot> slots(n);
    for (int i = 0; i < n; ++i) slots[i].offset = spacing.offset(lengths, glm::ivec3(i), glm::ivec3(n));
    return slots;
  };
}

Arrangement grid(const Field& field) {
  return [field, counts = Formulas<3>(field["count"]), spacing = Spacing(field)](const Scope& scope) {
    const glm::ivec3 n(counts.within(scope, 0, Copies::kMost) + 1e-4F);
    const int64_t total = int64_t{n.x} * n.y * n.z;
    if (total > Copies::kMost) field.fail(fmt::format("makes {} copies; the limit is {}", total, Copies::kMost));
    const Vec3 lengths = spacing.length(scope);
    std::vector<Slot> slots(total);
    for (int i = 0; i < total; ++i) {
      slots[i].cell = {i % n.x, i / (n.x * n.z), i / n.x % n.z};
      slots[i].offset = spacing.offset(lengths, slots[i].cell, n);
    }
    return slots;
  };
}

Arrangement ring(const Field& field) {
  const Field options = field.isObject() ? field : Field();
  options.allowOnly("count radius arcDeg startDeg axis centre");
  return [count = Formula(options ? field["count"] : field), radius = Formula(options["radius"], 0),
          arcDeg = Formula(options["arcDeg"], 360), startDeg = Formula(options["startDeg"], 0),
          centre = Formulas<3>(options["centre"], 0), axis = options["axis"].choice(kAxes, 1)](const Scope& scope) {
    const int n = countOf(count, scope);
    const float arc = arcDeg(scope);
    const int gaps = std::abs(arc) >= 360 ? n : std::max(n - 1, 1);
    std::vector<Slot> slots(n);
    for (int i = 0; i < n; ++i) {
      slots[i].outside = placement(centre(scope), Mat3(1)[axis] * (startDeg(scope) + arc * ratio(i, gaps)));
      slots[i].offset = Mat3(1)[axis == 1 ? 2 : 1] * radius(scope);
    }
    return slots;
  };
}

/// A point in the unit ball of the axes that have any reach, no nearer to the centre than `hole`.
Vec3 inBall(Vec3 reach, float hole, Dice dice) {
  const Vec3 used = glm::sign(reach);
  Vec3 point(0);
  for (int attempt = 0; attempt < 32; ++attempt) {
    point = used * Vec3(dice[attempt][0].spread(1), dice[attempt][1].spread(1), dice[attempt][2].spread(1));
    if (glm::dot(point, point) <= 1) break;
  }
  return unitOr(point, Vec3(0)) * glm::mix(hole, 1.0F, std::min(glm::length(point), 1.0F));
}

Arrangement scatter(const Field& field) {
  field.allowOnly("count size radius hole turn scale");
  return [count = Formula(field["count"]), size = Formulas<3>(field["size"], 0),
          radius = Formulas<3>(field["radius"], 0), hole = Formula(field["hole"], 0),
          turnDeg = Formulas<3>(field["turn"], 0), scale = Formulas<2>(field["scale"], 1)](const Scope& scope) {
    std::vector<Slot> slots(countOf(count, scope));
    const Vec3 half = size(scope) / 2.0F;
    const Vec3 reach = radius(scope);
    const Vec3 most = turnDeg(scope);
    const Vec2 scales = scale.within(scope, 1e-3F, 1e3F);
    const float inner = hole.within(scope, 0, 1);
    for (size_t i = 0; i < slots.size(); ++i) {
      const Dice dice = scope.chance()["scatter"][i];
      const auto within = [&](int purpose, Vec3 limit) {
        return limit * Vec3(dice[purpose][0].spread(1), dice[purpose][1].spread(1), dice[purpose][2].spread(1));
      };
      slots[i].offset = within(0, half) + reach * inBall(reach, inner, dice[1]);
      slots[i].inside = placement(Vec3(0), within(2, most), Vec3(dice[3].between(scales.x, scales.y)));
    }
    return slots;
  };
}

}  // namespace

Copies::Copies(const Field& owner)
    : at_(owner["at"], 0),
      turnDeg_(owner["turn"], 0),
      scale_(owner["scale"], 1),
      condition_(owner["if"], 1),
      lets_(readNamedFormulas(owner["let"])) {
  using Reader = Arrangement (*)(const Field&);
  for (const auto& [key, read] : {Named<Reader>{"row", row}, {"grid", grid}, {"ring", ring}, {"scatter", scatter}}) {
    if (!owner[key]) continue;
    if (arrangement_) owner.fail("has more than one of row, grid, ring and scatter; put one on a group round it");
    arrangement_ = read(owner[key]);
  }
  static const std::vector<Named<std::vector<Vec3>>> kMirrors{
      {"x", {{1, 1, 1}, {-1, 1, 1}}},
      {"y", {{1, 1, 1}, {1, -1, 1}}},
      {"z", {{1, 1, 1}, {1, 1, -1}}},
      {"xz", {{1, 1, 1}, {-1, 1, 1}, {1, 1, -1}, {-1, 1, -1}}},
  };
  mirrors_ = owner["mirror"].choice(kMirrors, mirrors_);
}

void Copies::forEach(const Scope& outer, const std::function<void()>& spend,
                     const std::function<void(const Mat4&, const Scope&)>& visit) const {
  const std::vector<Slot> slots = arrangement_ ? arrangement_(outer) : std::vector<Slot>(1);
  const int count = static_cast<int>(slots.size());
  for (size_t m = 0; m < mirrors_.size(); ++m) {
    for (int i = 0; i < count; ++i) {
      spend();
      const Slot& slot = slots[i];
      Scope scope = outer.inner(outer.dice()[i][m]);
      if (arrangement_) {
        scope.set("i", static_cast<float>(i));
        scope.set("n", static_cast<float>(count));
        scope.set("t", ratio(i, std::max(count - 1, 1)));
        for (const auto& [name, axis] : kAxes) scope.set("i" + std::string(name), static_cast<float>(slot.cell[axis]));
      }
      for (const auto& [name, formula] : lets_) scope.set(name, formula(scope));
      if (condition_(scope) == 0) continue;
      const Mat4 own = placement(Vec3(0), turnDeg_(scope), scale_.within(scope, 1e-4F, 1e3F));
      visit(placement(Vec3(0), Vec3(0), mirrors_[m]) * slot.outside * placement(at_(scope) + slot.offset) *
                slot.inside * own,
            scope);
    }
  }
}

}  // namespace backlot::kit
