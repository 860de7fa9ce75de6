#include "set/plan_shell.h"

#include <fmt/core.h>

#include <algorithm>

#include "set/rules.h"
#include "surface/grid.h"

namespace backlot::set {
namespace {

using surface::kPitchM;

/// The side that is on the left of someone who faces this one from inside.
Side leftOf(Side side) {
  return std::array{Side::Left, Side::Front, Side::Back, Side::Right}[static_cast<size_t>(side)];
}

class Mason {
 public:
  Mason(Layout& layout, const Plan& plan, const Masonry& masonry, const kit::Catalog& catalog, Dice dice)
      : layout_(layout), plan_(plan), masonry_(masonry), catalog_(catalog), dice_(dice), things_(layout.all().size()) {}

  void build() {
    for (const Space& space : plan_.spaces) {
      for (const Square square : space.squares) addSquare(square);
    }
    for (int row = 0; row < plan_.size.y; ++row) addSolid(row);
    for (const Edge& doorway : plan_.doorways) addDoor(doorway);
    for (const Space& space : plan_.spaces) {
      for (const Square square : space.squares) {
        if (space.squares.size() < 3 || (square.x + square.y) % 2 == 0) addLamp(square);
      }
    }
  }

 private:
  /// It takes those of the params that it has.
  [[nodiscard]] Placed member(const std::string& name, Element element, kit::Values params = {}) const {
    const kit::Recipe& recipe = catalog_.recipes().at(memberOf(name, masonry_, catalog_));
    const Dice dice = dice_[name][roundToInt(element.originM.x * 10)][roundToInt(element.originM.z * 10)];
    params.emplace("h", masonry_.heightM);
    params.emplace("worn", dice["worn"].unit() < masonry_.wornShare);
    std::erase_if(params, [&](const auto& one) { return recipe.param(one.first) == nullptr; });
    element.piece.ref = recipe.ref;
    element.piece.params = std::move(params);
    element.piece.variant = layout_.store().drawVariant(element.piece, dice["variant"]);
    if (element.role.empty()) element.role = "shell";
    return {std::move(element), layout_.store()};
  }

  [[nodiscard]] bool meetsAThing(const Placed& placed) const {
    return std::any_of(layout_.all().begin(), layout_.all().begin() + static_cast<ptrdiff_t>(things_),
                       [&](const Placed& thing) { return thing.meets(placed, -0.004F); });
  }

  /// Its ribs and its rubble go first, and then what `optional` switches.
  void addFitting(const std::string& name, const Element& element, const std::string& optional, bool isWanted) {
    Placed placed = member(name + (masonry_.isRibbed ? "_ribbed" : ""), element, {{optional, isWanted}});
    if (meetsAThing(placed)) placed = member(name, element, {{optional, isWanted}, {"worn", 0}});
    if (meetsAThing(placed)) placed = member(name, element, {{optional, 0}, {"worn", 0}});
    layout_.add(std::move(placed));
  }

  [[nodiscard]] Element onWall(const Edge& edge, float alongM = 0) const {
    const float yawDeg = yawFrom(edge.side);
    return {.on = "wall",
            .originM = plan_.middleOf(edge.square) - inwardFrom(edge.side) * (kPitchM / 2 - kHalfWallM) +
                       glm::round(heading(yawDeg + 90)) * alongM,
            .yawDeg = yawDeg};
  }

  void addSquare(Square square) {
    const Vec3 middle = plan_.middleOf(square);
    addFitting("floor", {.on = "floor", .originM = middle}, "", false);
    addFitting("ceiling", {.on = "ceiling", .originM = middle + Vec3(0, masonry_.heightM, 0)}, "beams", true);
    for (const auto& [name, side] : kSides) {
      if (plan_.isWalled({square, side})) addWall({square, side});
    }
  }

  /// Each wall sees to the line at its left end: an inner corner, an outer one, or a pilaster.
  void addWall(const Edge& edge) {
    const Edge left{edge.square, leftOf(edge.side)};
    const bool turnsIn = plan_.isWalled(left);
    const bool turnsOut = !turnsIn && !plan_.isWalled({left.beyond(), edge.side});
    if (plan_.isADoorway(edge)) {
      for (const float way : {-1.0F, 1.0F}) {
        Placed quarter = member("wall_quarter", onWall(edge, way * kPitchM * 3 / 8));
        layout_.add(meetsAThing(quarter) ? member("wall_quarter", quarter.element, {{"worn", 0}}) : quarter);
      }
      layout_.add(member("lintel", onWall(edge)));
    } else {
      addFitting("wall", onWall(edge), "pilaster", !turnsIn && !turnsOut);
    }
    if (!turnsIn && !turnsOut) return;
    const Placed corner = member(turnsIn ? "inner_corner" : "outer_corner",
                                 onWall(edge, (turnsIn ? kHalfWallM : -kHalfWallM) - kPitchM / 2));
    if (turnsOut || !meetsAThing(corner)) layout_.add(corner);
  }

  void addSolid(int row) {
    for (int first = 0, last = 0; first < plan_.size.x; first = ++last) {
      if (plan_.at({first, row}) != nullptr) continue;
      while (last + 1 < plan_.size.x && plan_.at({last + 1, row}) == nullptr) ++last;
      layout_.add(member("solid",
                         {.on = "wall", .originM = (plan_.middleOf({first, row}) + plan_.middleOf({last, row})) / 2.0F},
                         {{"w", kPitchM * static_cast<float>(last - first + 1)}}));
    }
  }

  /// A way out is shut, a door from a corridor stands open, and between rooms there is only a frame.
  void addDoor(const Edge& doorway) {
    constexpr float kOpenDeg = 85;
    const Space* beyond = plan_.at(doorway.beyond());
    const std::string name = beyond != nullptr && beyond->letter != 0 ? "frame" : "door";
    Element element = onWall(doorway);
    element.role = "door";
    Placed door = member(name, element);
    if (beyond != nullptr && std::ranges::count(door.piece->limbs, "leaf", &kit::Limb::joint) > 0) {
      element.piece.poseDeg["leaf"] = kOpenDeg;
      if (Placed open = member(name, element); !meetsAThing(open)) door = std::move(open);
    }
    layout_.add(std::move(door));
  }

  void addLamp(Square square) {
    const kit::Dressing& place = catalog_.recipes().at(memberOf("light", masonry_, catalog_)).place;
    for (const auto& [name, side] : kSides) {
      const Edge edge{square, side};
      const bool hangs = place.on == kit::Mount::Ceiling;
      if (!hangs && (!plan_.isWalled(edge) || plan_.isADoorway(edge))) continue;
      Element element = hangs ? Element{.on = "ceiling", .originM = plan_.middleOf(square)} : onWall(edge);
      element.role = "light";
      Placed lamp = member("light", element);
      const Bounds extent = lamp.extent();
      const Vec3 offset = hangs ? Vec3(0, masonry_.heightM - extent.max.y, 0)
                                : Vec3(0, place.heightM - extent.middle().y, 0) - inwardFrom(side) * extent.min.z;
      lamp.moveTo(glm::round((element.originM + offset) * 1e4F) / 1e4F, element.yawDeg);
      if (faultOf(lamp, layout_)) continue;
      layout_.add(std::move(lamp));
      return;
    }
  }

  Layout& layout_;
  const Plan& plan_;
  const Masonry& masonry_;
  const kit::Catalog& catalog_;
  Dice dice_;
  size_t things_;  ///< How many of the layout's elements were there first.
};

}  // namespace

std::string memberOf(const std::string& member, const Masonry& masonry, const kit::Catalog& catalog) {
  return catalog.find(fmt::format("{}_grid_{}", masonry.theme, member)).value_or("kit.modular.grid_" + member);
}

void addPlanShell(Layout& layout, const Plan& plan, const Masonry& masonry, const kit::Catalog& catalog, Dice dice) {
  Mason(layout, plan, masonry, catalog, dice).build();
}

}  // namespace backlot::set
