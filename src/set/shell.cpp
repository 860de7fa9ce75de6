#include "set/shell.h"

#include <fmt/core.h>

#include <algorithm>

namespace backlot::set {
namespace {

/// Gives the piece those of `w`, `h` and `d` that it has and that `element` leaves unsaid.
struct Member {
  Element element;
  std::optional<Dice> variant;  ///< For one of several copies.
};

Element sized(const Layout& layout, Element element, Vec3 sizeM) {
  const kit::Recipe& recipe = layout.store().recipes().at(element.piece.ref);
  for (const auto& [name, value] : {std::pair("w", sizeM.x), {"h", sizeM.y}, {"d", sizeM.z}}) {
    const kit::Param* param = recipe.param(name);
    if (param != nullptr && recipe.role == "shell")
      element.piece.params.emplace(name, std::clamp(value, param->least, param->most));
  }
  element.role = "shell";
  return element;
}

bool needsAWall(const Brief& brief, const kit::RecipeBook& recipes) {
  const auto hangs = [&](const Thing& thing) {
    return !thing.pieces.empty() && thing.mount.value_or(recipes.at(thing.pieces.front()).place.on) == kit::Mount::Wall;
  };
  return std::ranges::any_of(brief.things, hangs) || std::ranges::any_of(brief.asks, hangs, &Ask::thing);
}

void listScenery(std::vector<Member>& members, const Layout& layout, const Scenery& scenery, const Scope& outer) {
  const int count = countOf(scenery.count, outer);
  for (int i = 0; i < count; ++i) {
    Scope scope = outer.inner(outer.dice()[i]);
    scope.set("i", static_cast<float>(i));
    scope.set("n", static_cast<float>(count));
    scope.set("t", count > 1 ? ratio(i, count - 1) : 0.5F);
    kit::PieceSpec piece{scenery.piece,
                         paramsFor(layout.store().recipes().at(scenery.piece), scenery.params, scope, scenery.source)};
    Element element{.piece = std::move(piece),
                    .on = "floor",
                    .originM = scenery.at.within(scope, -1000, 1000),
                    .yawDeg = scenery.yawDeg(scope),
                    .scale = scenery.scale.within(scope, 0.01F, 100)};
    members.push_back({sized(layout, std::move(element), layout.room().sizeM),
                       count > 1 ? std::optional(scope.dice()["variant"]) : std::nullopt});
  }
}

std::vector<Member> membersOf(const Layout& layout, const Brief& brief, const Scope& scope) {
  const Room& room = layout.room();
  std::vector<Member> members;
  const auto add = [&](Element element, Vec3 sizeM) { members.push_back({sized(layout, std::move(element), sizeM)}); };
  add({.id = std::string(kGroundId), .piece = {brief.shell.floor}, .on = "floor"}, room.sizeM);
  if (room.indoors && !brief.shell.ceiling.empty())
    add({.id = "shell_ceiling", .piece = {brief.shell.ceiling}, .on = "ceiling", .originM = {0, room.sizeM.y, 0}},
        room.sizeM);
  const bool isAVehicle = brief.passing && !brief.pattern.empty();
  const bool needsABackWall = brief.shell.sides.empty() && !isAVehicle && needsAWall(brief, layout.store().recipes());
  for (const auto& [name, side] : kSides) {
    if (!room.indoors && std::ranges::count(brief.shell.sides, side) == 0 && !(side == Side::Back && needsABackWall))
      continue;
    add({.id = fmt::format("wall_{}", name),
         .piece = {brief.shell.wall},
         .on = "wall",
         .originM = room.footOf(side),
         .yawDeg = yawFrom(side)},
        {room.lengthOf(side), room.sizeM.y, 0});
  }
  for (size_t i = 0; i < brief.scenery.size(); ++i)
    listScenery(members, layout, brief.scenery[i], scope.inner(scope.dice()["scenery"][i]));
  return members;
}

}  // namespace

void addShell(Layout& layout, const Brief& brief, const Scope& scope) {
  std::vector<Member> members = membersOf(layout, brief, scope);
  const auto prepare = [&] {
    std::vector<kit::PieceSpec> specs;
    specs.reserve(members.size());
    for (const Member& member : members) specs.push_back(member.element.piece);
    layout.store().prepare(specs);
  };

  prepare();
  for (Member& member : members) {
    if (member.variant)
      member.element.piece.variant = layout.store().drawVariant(member.element.piece, *member.variant);
  }
  prepare();
  for (Member& member : members) layout.add(Placed(std::move(member.element), layout.store()));
}

std::vector<Bounds> openingsIn(const Element& wall, const Set& set, PieceStore& store) {
  constexpr float kInTheWallM = 0.2F;
  constexpr float kProudM = 0.002F;
  constexpr float kUnderTheFrameM = 0.045F;
  const Mat4 toWall = inverseOf(wall.frame());
  std::vector<Bounds> holes;
  for (const Element& element : set.elements) {
    if (!element.isOpening()) continue;
    const Mat4 inWall = toWall * element.frame();
    if (std::abs(inWall[3].z) > kInTheWallM || std::abs(glm::normalize(Vec3(inWall[2])).z) < 0.99F) continue;
    const kit::Piece& piece = store.piece(element.piece);
    const Vec2 size = piece.openingM;
    if (size.x == 0) continue;
    // Skirtings and rails stop at the frame, which is wider than the hole.
    const Bounds frame = store.piece({element.piece.ref, element.piece.params})
                             .bounds.grown({-kUnderTheFrameM, 0, 0})
                             .transformed(inWall);
    holes.push_back({{frame.min.x, element.role == "door" ? 0 : frame.min.y, kProudM}, {frame.max.x, frame.max.y, 1}});
    holes.push_back(Bounds{{-size.x / 2, 0, -1}, {size.x / 2, size.y, 1}}.transformed(inWall));
  }
  return holes;
}

}  // namespace backlot::set
