#include "set/wish.h"

#include <algorithm>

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

/// A rail is as long as its side, and curtains as wide as their window, unless the thing gives a width.
void fitWidth(kit::Values& params, const kit::Recipe& recipe, const Wish& wish, const Room& room) {
  constexpr float kPastTheFrameM = 0.35F;
  const kit::Param* width = recipe.param("w");
  if (width == nullptr || params.contains("w")) return;
  const auto fit = [&](float widthM) {
    params["w"] = std::clamp(std::round(widthM * 100) / 100, width->least, width->most);
  };
  if (recipe.place.isLine && !wish.walls.empty()) fit(room.lengthOf(wish.walls.front()) - 0.5F);
  if (wish.relation == Relation::Above && wish.anchor->recipe->answersToAny(recipe.place.over)) {
    fit(wish.anchor->extent().size().x + (wish.anchor->element.isOpening() ? kPastTheFrameM : 0));
  }
}

}  // namespace

Placed placedFor(const Thing& thing, const kit::Recipe& recipe, const Wish& wish, const Scope& scope,
                 const Layout& layout) {
  if (thing.same) {
    Placed moved(*thing.same, layout.store());
    moved.rule = thing.id;
    return moved;
  }
  NamedFormulas params = thing.params;
  // Of a list of pieces, each takes the params that it has.
  if (thing.pieces.size() > 1)
    std::erase_if(params, [&](const auto& one) { return recipe.param(one.first) == nullptr; });
  kit::PieceSpec piece{recipe.ref, paramsFor(recipe, params, scope, thing.source)};
  for (const auto& [joint, angle] : thing.poseDeg) piece.poseDeg[joint] = std::round(angle(scope));
  Element element{.piece = std::move(piece),
                  .role = recipe.role,
                  .on = nameIn(kit::kMounts, wish.mount),
                  .with = wish.anchor == nullptr ? "" : wish.anchor->element.id,
                  .scale = std::round(thing.scale.within(scope, 0.01F, 100) * 100) / 100};
  element.material = thing.material;
  fitWidth(element.piece.params, recipe, wish, layout.room());
  if (!thing.labels.empty()) element.piece.label = thing.labels[wish.index % thing.labels.size()];
  if (!thing.tints.empty()) element.tint = thing.tints[wish.index % thing.tints.size()];
  element.piece.variant = layout.store().drawVariant(element.piece, wish.dice["variant"]);

  Placed placed(std::move(element), layout.store());
  placed.rule = thing.id;
  if (wish.anchor != nullptr) placed.group = wish.anchor->group;
  return placed;
}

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
