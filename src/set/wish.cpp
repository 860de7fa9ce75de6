#include "set/wish.h"

namespace backlot::set {
namespace {

using kit::Mount;

std::optional<float> valueOf(const std::optional<Formula>& formula, const Scope& scope) {
  return formula ? std::optional(formula->within(scope, -1000, 1000)) : std::nullopt;
}

Relation usualRelation(const Thing& thing, const kit::Recipe& recipe, Mount mount, const Placed& anchor) {
  if (mount == Mount::Surface || mount == Mount::Water) return Relation::On;
  if (mount != Mount::Floor) return Relation::Above;
  const bool isDrawnUp = recipe.role == "seat" && anchor.element.role != "seat" && thing.sides.empty();
  return isDrawnUp ? Relation::Around : Relation::Beside;
}

}  // namespace

Wish wishOf(const Thing& thing, const kit::Recipe& recipe, const Placed* anchor, const Scope& scope) {
  Wish wish{.mount = thing.mount.value_or(recipe.place.on),
            .relation = anchor == nullptr ? Relation::None : thing.relation,
            .anchor = anchor,
            .walls = thing.walls,
            .sides = thing.sides,
            .corners = thing.corners,
            .along = valueOf(thing.along, scope),
            .heightM = valueOf(thing.heightM, scope),
            .yawDeg = valueOf(thing.yawDeg, scope),
            .gapM = valueOf(thing.gapM, scope),
            .spacingM = thing.spacingM,
            .facing = thing.facing,
            .dice = scope.dice()};
  if (thing.at) wish.at = thing.at->within(scope, -1000, 1000);
  if (thing.zone) {
    const Vec4 zone = thing.zone->within(scope, -1000, 1000);
    wish.zone.emplace().add(Vec3(zone[0], 0, zone[1]));
    wish.zone->add(Vec3(zone[2], 0, zone[3]));
  }
  if (anchor != nullptr && wish.relation == Relation::None)
    wish.relation = usualRelation(thing, recipe, wish.mount, *anchor);
  if (wish.relation == Relation::On && wish.mount != Mount::Water) wish.mount = Mount::Surface;
  if (wish.relation != Relation::On && anchor != nullptr && wish.mount == Mount::Surface) wish.mount = Mount::Floor;
  wish.slackM = thing.slackM.value_or(anchor == nullptr ? 0.6F : 0.25F);

  const bool standsFree = wish.at || wish.zone || anchor != nullptr || thing.facing || !thing.faces.empty();
  const bool likesAWall = wish.mount == Mount::Wall || ((recipe.place.against || recipe.place.isLine) && !standsFree);
  if (wish.walls.empty() && likesAWall) wish.walls = {Side::Back, Side::Left, Side::Right, Side::Front};
  return wish;
}

}  // namespace backlot::set
