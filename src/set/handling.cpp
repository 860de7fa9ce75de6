#include "set/handling.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "set/rules.h"
#include "set/settle.h"
#include "set/shots.h"

namespace backlot::set {
namespace {

using kit::Mount;

/// The highest thing under the point, or a little above it, with the height of its top there. Null for the ground.
std::pair<const Placed*, float> supportUnder(Vec3 point, const Layout& layout, const Names& without = {}) {
  constexpr float kStepM = 0.12F;
  std::pair<const Placed*, float> best(nullptr, layout.groundHeight(point));
  for (const Placed& other : layout.all()) {
    const Vec3 off = point - glm::clamp(point, other.box.min, other.box.max);
    if (off.x != 0 || off.z != 0 || other.element.isShell() || other.isRug() || other.recipe->madeOfLight ||
        contains(without, other.element.id))
      continue;
    const std::optional<float> height = layout.heightOn(other, point + Vec3(0, kStepM, 0));
    if (height && *height > best.second + 0.01F) best = {&other, *height};
  }
  return best;
}

/// The element and then all that it carries, each after its carrier.
Names loadOf(const std::string& id, const Set& set) {
  Names ids{id};
  for (size_t i = 0; i < ids.size(); ++i) {
    for (const Element& element : set.elements) {
      if (element.on == ids[i] && !contains(ids, element.id)) ids.push_back(element.id);
    }
  }
  return ids;
}

void land(Placed& thing, const Placed& old, const Layout& layout, const Names& load) {
  const Element wanted = thing.element;
  const Side side = layout.room().sideNearest(wanted.originM);
  if (wanted.on == "wall") {
    if (!layout.sideBehind(old) || layout.wallAt(side) == nullptr) return;
    const float half = std::max((layout.room().lengthOf(side) - thing.extent().size().x) / 2, 0.0F);
    const Vec3 foot = layout.room().footOf(side, std::clamp(wanted.originM[axisOf(side)], -half, half));
    const float heightM = wanted.originM.y + (wanted.isOpening() ? 0 : thing.extent().middle().y);
    settle(thing, {foot, yawFrom(side), side}, {.mount = Mount::Wall, .heightM = heightM, .dice = Dice()}, layout);
  } else if (wanted.on == "ceiling" || wanted.on == "water") {
    thing.moveTo({wanted.originM.x, old.element.originM.y, wanted.originM.z}, wanted.yawDeg);
  } else if (wanted.on != "air" || thing.recipe->place.on != Mount::Air) {
    const auto [carrier, height] = supportUnder(thing.point(thing.piece->bounds.base()), layout, load);
    const Spot spot{{wanted.originM.x, height, wanted.originM.z}, wanted.yawDeg, {}, thing.isRug() ? nullptr : carrier};
    settle(thing, spot, {.mount = Mount::Floor, .dice = Dice()}, layout);
  }
}

class Hand {
 public:
  Hand(Set set, const AssetSource& assets)
      : set_(std::move(set)), store_(set_.recipes, assets), before_(set_, store_) {}

  std::string carry(const Move& move, bool lands) {
    const Names load = loadOf(move.element, set_);
    const Placed& old = *before_.find(move.element);
    Element wanted = old.element;
    wanted.originM = move.originM.value_or(wanted.originM);
    wanted.yawDeg = std::remainder(move.yawDeg.value_or(wanted.yawDeg), 360.0F);
    wanted.scale = move.scale.value_or(wanted.scale);
    Placed thing(std::move(wanted), store_);
    if (lands) land(thing, old, before_, load);

    std::map<std::string, std::string> ids;
    for (const std::string& id : load) {
      Element element = id == move.element ? thing.element : *set_.element(id);
      if (id != move.element) {
        element.originM = thing.point(transformPoint(old.inverse, element.originM));
        element.yawDeg = std::remainder(element.yawDeg + thing.element.yawDeg - old.element.yawDeg, 360.0F);
        element.on = ids.at(element.on);
      }
      ids[id] = move.isACopy ? addCopy(std::move(element)) : put(std::move(element));
      touched_.push_back(ids[id]);
    }
    return ids.at(move.element);
  }

  Handled finish(Names ids) {
    const Layout layout(set_, store_);
    for (Shot& shot : set_.shots) {
      const Names hidden = shot.without.empty() ? Names() : leftOutFor(shot.fromM, layout);
      std::erase_if(shot.without, [&](const std::string& id) { return contains(touched_, id); });
      std::ranges::copy_if(touched_, std::back_inserter(shot.without),
                           [&](const std::string& id) { return contains(hidden, id); });
    }
    Warnings warnings;
    for (const std::string& id : touched_) {
      if (const std::optional<Objection> fault = faultOf(*layout.find(id), layout))
        warnings.push_back({std::string(fault->code), id, id + " " + fault->text()});
    }
    return {set_, std::move(ids), std::move(warnings)};
  }

 private:
  std::string put(Element element) {
    return (*std::ranges::find(set_.elements, element.id, &Element::id) = std::move(element)).id;
  }

  std::string addCopy(Element element) {
    if (set_.elements.size() >= Set::kMostElements)
      throw Error("set.full", set_.id + " has as many elements as a set can");
    const std::string original = element.id;
    const std::string stem = lastPart(element.piece.ref).substr(0, 70) + "_";
    for (int number = 1; set_.element(element.id) != nullptr; ++number) element.id = stem + std::to_string(number);
    element.with.clear();
    element.isPinned = false;
    std::ranges::move(marksOf(Placed(element, store_)), std::back_inserter(set_.marks));
    for (Preset& preset : set_.presets) {
      const auto lamp = std::ranges::find(preset.practicals, original, [](const auto& one) { return one.first; });
      if (lamp != preset.practicals.end()) preset.practicals.emplace_back(element.id, kit::Burn(lamp->second));
    }
    return set_.elements.emplace_back(std::move(element)).id;
  }

  Set set_;
  PieceStore store_;
  Layout before_;
  Names touched_;
};

}  // namespace

Handled handled(Set set, const std::vector<Move>& moves, bool lands, const AssetSource& assets) {
  Names carried;
  for (const Move& move : moves) {
    const Names load = loadOf(move.element, set);
    carried.insert(carried.end(), load.begin() + 1, load.end());
  }
  Hand hand(std::move(set), assets);
  Names ids;
  for (const Move& move : moves) {
    if (!contains(carried, move.element)) ids.push_back(hand.carry(move, lands));
  }
  return hand.finish(std::move(ids));
}

std::vector<Json> rulesNear(Vec3 point, const kit::Recipe& recipe, const Set& set, const AssetSource& assets) {
  constexpr float kNearAWallM = 0.9F;
  PieceStore store(set.recipes, assets);
  const Layout layout(set, store);
  if (set.room.indoors) point = glm::clamp(point, set.room.box().min, set.room.box().max);
  const Side side = set.room.sideNearest(point);
  const Mount mount = recipe.place.on;
  const bool isAtAWall = set.room.distanceFrom(side, point) < kNearAWallM;
  std::vector<Json> rules;
  if (mount == Mount::Wall || (recipe.place.against && isAtAWall)) {
    Json rule{{"against", nameIn(kSides, side)}, {"along", point[axisOf(side)]}, {"slackM", 2}};
    const bool hangs = mount == Mount::Wall && recipe.role != "door" && recipe.role != "window";
    if (hangs && isAtAWall && point.y > 0.5F) rules.emplace_back(rule)["heightM"] = point.y;
    rules.push_back(std::move(rule));
  }
  const Placed* carrier = supportUnder(point, layout).first;
  const auto isAStage = [](const Placed& one) { return std::min(one.extent().size().x, one.extent().size().z) > 1.8F; };
  if (carrier != nullptr && (mount == Mount::Surface || (mount == Mount::Floor && isAStage(*carrier)))) {
    const Vec3 local = transformPoint(carrier->inverse, point);
    rules.push_back({{"on", carrier->element.id}, {"at", {local.x, local.z}}});
    if (mount == Mount::Surface) rules.push_back({{"on", carrier->element.id}});
  }
  if (mount == Mount::Water) rules.push_back(Json::object());
  for (const float slackM : {0.8F, 3.0F}) {
    if (mount == Mount::Wall || mount == Mount::Water) break;
    Json& rule = rules.emplace_back(Json{{"at", {point.x, point.z}}, {"slackM", slackM}});
    if (mount == Mount::Surface) rule["on"] = "floor";
  }
  return rules;
}

}  // namespace backlot::set
