#include "film/lanes.h"

#include <algorithm>

#include "film/operators.h"
#include "film/rig.h"
#include "film/stage.h"
#include "set/lamps.h"

namespace backlot::film {
namespace {

using Pointer = Json::json_pointer;

/// Of the item whose `key` is `value`, or the list's length.
size_t indexOf(const Json& list, const char* key, const std::string& value) {
  return std::find_if(list.begin(), list.end(), [&](const Json& one) { return one.value(key, Json()) == value; }) -
         list.begin();
}

bool isPlain(const Json& value, Sort sort) {
  const auto isNumber = [](const Json& one) { return one.is_number(); };
  return value.is_number() || (value.is_string() && sort == Sort::Color) ||
         (value.is_array() && std::all_of(value.begin(), value.end(), isNumber));
}

Json& asAStack(Json& motion) {
  if (!motion.is_object()) motion = motion.is_null() ? Json::object() : Json{{"base", motion}};
  return motion;
}

Json& addLane(Json& lanes, const std::string& name) {
  return lanes.emplace_back(Json{{"channel", name},
                                 {"keys", Json::array()},
                                 {"moves", Json::array()},
                                 {"also", Json::array()},
                                 {"curve", Json::array()}});
}

/// `go sofa_1, pose sit`
std::string labelOf(const Field& deed) {
  Names parts;
  for (const auto& [key, value] : deed.members()) {
    if (contains(Names{"at", "seconds", "until", "note"}, key)) continue;
    const bool isNamed = value.isText() || value.isList() || value.json().is_number();
    parts.push_back(isNamed ? key + " " + (value.isText() ? value.text() : value.json().dump()) : key);
  }
  return joined(parts);
}

std::vector<Channel> channelsOfNode(const Json& node, const set::Set* set) {
  const set::Element* element = set != nullptr ? set->element(node.value("element", "")) : nullptr;
  std::vector<Channel> channels{{"at", Sort::Point, element != nullptr ? element->originM : Vec3(0)}};
  if (node.contains("light")) {
    channels.insert(channels.end(),
                    {{"intensity", Sort::Number, Vec3(1)}, {"color", Sort::Color, Vec3(1)}, {"aim", Sort::Point}});
    return channels;
  }
  channels.insert(channels.end(),
                  {{"turn", Sort::Triple, {0, element != nullptr ? element->yawDeg : 0, 0}},
                   {"scale", Sort::Triple, Vec3(element != nullptr ? element->scale : 1)},
                   {"tint", Sort::Color, element != nullptr ? element->tint.value_or(Vec3(1)) : Vec3(1)}});
  if (node.contains("strength") ||
      (element != nullptr && set::isALamp(set->recipes.at(element->piece.ref), set->recipes)))
    channels.insert(channels.end(), {{"strength", Sort::Number, Vec3(1)}, {"color", Sort::Color, Vec3(1)}});
  return channels;
}

/// Empty for a motion that cannot be worked out apart from its scene.
Json curveOf(const Field& field, const Channel& channel, const Clock& clock) try {
  constexpr int kSteps = 96;
  const Motion motion(field, channel.sort, {clock, Dice()});
  Json curve = Json::array();
  for (int step = 0; step <= kSteps && motion.changes(); ++step)
    curve.push_back(toJson(motion.at({clock.lengthS() * step / kSteps}, channel.own)));
  return curve;
} catch (const Error&) {
  return Json::array();
}

}  // namespace

Target::Target(const Field& document, Film& film, double timeS, const Field& name, const set::Set* set,
               const image::View& view)
    : document_(document.json()), clock_(film.clock()) {
  const Shot& shot = film.sequence().shotAt(timeS);
  const Scene& scene = film.sequence().scenes[shot.scene];
  owner_ = Pointer("/scenes") / indexOf(document_["scenes"], "id", scene.id);
  clock_ = clock_.within(name.text() == "camera" ? shot.span : scene.span);
  if (name.text() == "camera") {
    findCamera(shot, set);
  } else if (name.text() == "view") {
    std::tie(kind_, owner_) = std::pair(Kind::View, owner_ / "view");
    channels_ = channelsOfView(view);
  } else if (name.text() == "lighting" && !contains(idsOf(scene.source["nodes"]), "lighting")) {
    std::tie(kind_, owner_) = std::pair(Kind::View, owner_ / "lighting");
    if (Json& lighting = document_[owner_]; lighting.is_string()) lighting = Json{{"preset", lighting}};
    channels_ = film.channelsOf(shot.scene, "lighting");
  } else {
    findThing(name, set, film, shot.scene);
  }
  if (Json& owner = made(owner_); owner.is_null()) owner = Json::object();
  nowS_ = std::round(std::max(timeS - clock_.originS(), 0.0) * 1e4) / 1e4;
}

void Target::findCamera(const Shot& shot, const set::Set* set) {
  Json& shots = document_[owner_ / "shots"];
  const size_t index = shot.source["id"] ? indexOf(shots, "id", shot.id) : 0;
  if (shots.empty()) shots.push_back({{"id", shot.id}});
  std::tie(kind_, owner_) = std::pair(Kind::Camera, owner_ / "shots" / index / "camera");
  // What it leaves unsaid is said, or a field that it gains would change that.
  const Field camera = fieldAt(owner_);
  document_[owner_ / "kind"] = kindOf(camera);
  if (set != nullptr && !camera["from"] && !camera["to"] && !camera["shot"])
    document_[owner_ / "shot"] = set->shot().id;
  for (const auto& [name, own] : startOf(camera, set))
    channels_.push_back({name, name == "from" || name == "to" ? Sort::Point : Sort::Number, own});
}

void Target::findThing(const Field& name, const set::Set* set, Film& film, int scene) {
  Json& nodes = document_[owner_ / "nodes"];
  const std::string id = name.text().substr(0, name.text().find('.'));
  const size_t index = std::min(indexOf(nodes, "id", id), indexOf(nodes, "element", id));
  if (index == nodes.size()) {
    Names known{"camera", "view", "lighting"};
    for (const Json& node : nodes) known.push_back(node.value("id", ""));
    if (set == nullptr || set->element(id) == nullptr) name.failUnknown("target", id, known);
    nodes.push_back({{"id", id}, {"element", id}});
  }
  owner_ = owner_ / "nodes" / index;
  const Field node = fieldAt(owner_);
  if (node["life"]) clock_ = clock_.within(clock_.span(node["life"], {0, clock_.lengthS()}));
  if (!node["pass"]) channels_ = channelsOfNode(node.json(), set);
  for (const Channel& one : film.channelsOf(scene, node["id"].text())) {
    const auto same = std::ranges::find(channels_, one.name, &Channel::name);
    (same == channels_.end() ? channels_.emplace_back() : *same) = one;
  }
  actions_ = film.actionsOf(scene, id);
  if (!node["copies"] || id == name.text()) return;
  const std::string copy = name.text().substr(id.size() + 1);
  Names copies = keysOf(node["copies"]["each"].members());
  for (int i = 0; i < node["copies"]["count"].wholeIn(0, 100'000, 0); ++i) copies.push_back(std::to_string(i));
  if (!contains(copies, copy)) name.failUnknown("copy", copy, copies);
  std::tie(kind_, owner_) = std::pair(Kind::Copy, owner_ / "copies" / "each" / copy);
  channels_ = {{"at", Sort::Point}, {"turn", Sort::Triple}, {"scale", Sort::Triple}, {"tint", Sort::Color, Vec3(1)}};
}

/// Left to itself, a pointer would make a list to hold a copy or a material whose name is a number.
Json& Target::made(const Pointer& pointer) {
  if (pointer.empty()) return document_;
  if (Json& parent = made(pointer.parent_pointer()); parent.is_null()) parent = Json::object();
  return document_[pointer];
}

Json& Target::stackOf(const Channel& channel) {
  Json& motion = made(pointerTo(channel));
  // A motion knows no palette, so it starts from the colour that the slot has.
  if (motion.is_string() && motion.get<std::string>().starts_with('@')) motion = written(channel.own, channel.sort);
  return asAStack(motion);
}

Pointer Target::pointerTo(const Channel& channel) const { return owner_ / Pointer("/" + channel.name); }

Field Target::fieldAt(const Pointer& pointer) const {
  return document_.contains(pointer) && !document_[pointer].is_null() ? Field(document_[pointer], pointer.to_string())
                                                                      : Field();
}

const Channel& Target::channel(const Field& name) const {
  Names known;
  for (const Channel& one : channels_) {
    if (known.emplace_back(one.name) == name.text()) return one;
  }
  name.failUnknown("channel", name.text(), known);
}

Pointer Target::spotOf(const Channel& channel) const {
  const Field motion = fieldAt(pointerTo(channel));
  const Field under = motion.isObject() ? motion["base"] : motion;
  const bool hasKeys = motion.isObject() && motion["keys"];
  const bool isDerived = under ? !isPlain(under.json(), channel.sort) : kind_ == Kind::Copy;
  return !hasKeys && isDerived && channel.sort != Sort::Color ? pointerTo(channel) / "offset" : pointerTo(channel);
}

Vec3 Target::valueOf(const Channel& channel) const try {
  const Pointer spot = spotOf(channel);
  const Field motion = fieldAt(spot);
  const bool isAnOffset = spot.back() == "offset";
  Field under = motion;
  if (motion.isObject())
    under = motion["keys"] ? Field({{"keys", motion["keys"].json()}}, spot.to_string()) : motion["base"];
  return Motion(under, channel.sort == Sort::Point ? Sort::Triple : channel.sort, {clock_, Dice()})
      .at({nowS_}, isAnOffset ? Vec3(0) : channel.own);
} catch (const Error&) {
  return channel.own;
}

Json Target::markOf(const Pointer& pointer, double atS, std::optional<double> untilS) const {
  Json mark{{"pointer", pointer.to_string()}, {"atS", clock_.originS() + atS}};
  if (untilS) mark["untilS"] = clock_.originS() + *untilS;
  mark["written"] = document_[pointer];
  return mark;
}

void Target::addMoves(Json& lane, const Pointer& list) const {
  const std::vector<Pace> paces = pacesOf(fieldAt(list), clock_);
  for (size_t i = 0; i < paces.size(); ++i)
    lane["moves"].push_back(markOf(list / i, paces[i].span.atS, paces[i].span.untilS));
}

void Target::addMarks(Json& lane, const Pointer& motion) const {
  const Field field = fieldAt(motion);
  for (size_t axis = 0; field.isList() && axis < field.items().size(); ++axis) addMarks(lane, motion / axis);
  if (field.isText() && !field.text().starts_with('#')) lane["also"].push_back(field.text());
  if (!field.isObject()) return;
  const std::vector<Field> keys = field["keys"].items();
  for (size_t i = 0; i < keys.size(); ++i)
    lane["keys"].push_back(markOf(motion / "keys" / i, clock_.time(keys[i]["at"])));
  addMoves(lane, motion / "moves");
  for (const char* under : {"base", "offset"}) addMarks(lane, motion / under);
  for (const char* other : {"rates", "wander", "pulses", "formula", "repeat"}) {
    if (field[other]) lane["also"].push_back(other);
  }
}

void Target::addDeeds(Json& lanes) const {
  const Field node = fieldAt(owner_);
  const auto add = [&](const char* list, const char* marks, const std::function<Json(size_t, const Field&)>& markAt) {
    const std::vector<Field> deeds = node[list].items();
    if (deeds.empty()) return;
    Json& lane = addLane(lanes, list);
    for (size_t i = 0; i < deeds.size(); ++i)
      lane[marks].emplace_back(markAt(i, deeds[i]))["label"] = labelOf(deeds[i]);
  };
  // An override may have given it other actions than these.
  if (node["actions"].items().size() == actions_.size())
    add("actions", "moves", [&](size_t i, const Field& /*action*/) {
      return markOf(owner_ / "actions" / i, actions_[i].atS, actions_[i].untilS);
    });
  add("looks", "keys",
      [&](size_t i, const Field& look) { return markOf(owner_ / "looks" / i, clock_.time(look["at"], 0)); });
  add("holds", "moves", [&](size_t i, const Field& hold) {
    const Span span = clock_.span(hold, {0, kLongestFilmS});
    return markOf(owner_ / "holds" / i, span.atS, std::max(std::min(span.untilS, clock_.lengthS()), span.atS));
  });
}

/// A camera's is its shot's, and that of a view or a lighting is its scene's.
Pointer Target::noted() const {
  return kind_ == Kind::Camera || kind_ == Kind::View ? owner_.parent_pointer() : owner_;
}

Json Target::lanes() const {
  Json all{{"atS", clock_.originS()},
           {"untilS", clock_.originS() + clock_.lengthS()},
           {"pointer", owner_.to_string()},
           {"note", document_[noted()].value("note", "")}};
  if (owner_.back() == "view") all["written"] = document_[owner_];
  if (kind_ == Kind::Camera) addMoves(addLane(all["lanes"], "moves"), owner_ / "moves");
  for (const Channel& channel : channels_) {
    if (channel.isSpare && !fieldAt(pointerTo(channel))) continue;
    Json& lane = addLane(all["lanes"], channel.name);
    lane.update({{"value", written(valueOf(channel), channel.sort)},
                 {"isAnOffset", spotOf(channel).back() == "offset"},
                 {"curve", curveOf(fieldAt(pointerTo(channel)), channel, clock_)}});
    addMarks(lane, pointerTo(channel));
    if (kind_ == Kind::Camera && fieldAt(owner_ / "drift" / channel.name)) lane["also"].push_back("drift");
  }
  if (kind_ == Kind::Node) addDeeds(all["lanes"]);
  return all;
}

Json Target::wanted(const Channel& channel, const Field& value, const Field& by) const {
  if (value && !by) return value.json();
  const Reader reader{clock_, Dice()};
  const Vec3 start = Motion(value, channel.sort, reader).at({nowS_}, valueOf(channel));
  return written(start + Motion(by, channel.sort == Sort::Pair ? Sort::Pair : Sort::Triple, reader).at({nowS_}),
                 channel.sort);
}

void Target::set(const Field& channelName, const Field& value, const Field& by, bool asAKey) {
  const Channel& which = channel(channelName);
  const Pointer spot = spotOf(which);
  const Json now = wanted(which, value, by);
  if (spot.back() == "offset" || asAKey) stackOf(which);
  Json& motion = made(spot);
  if (!asAKey && !motion.contains("keys")) {
    (motion.is_object() ? motion["base"] : motion) = now;
    return;
  }
  constexpr double kSameTimeS = 0.002;
  Json& keys = asAStack(motion)["keys"];
  if (keys.is_null()) keys = Json::array();
  const auto timeOf = [&](const Json& key) { return clock_.time(Field(key, "a key")["at"]); };
  const auto next =
      std::find_if(keys.begin(), keys.end(), [&](const Json& key) { return timeOf(key) > nowS_ - kSameTimeS; });
  if (next != keys.end() && timeOf(*next) < nowS_ + kSameTimeS) {
    (*next)["value"] = now;
  } else {
    keys.insert(next, Json{{"at", nowS_}, {"value", now}});
  }
}

void Target::addMove(const Field& channelName, const Field& value, const Field& by, double seconds) {
  const Channel& which = channel(channelName);
  Json move{{"at", nowS_}, {"seconds", seconds}};
  if (kind_ == Kind::Camera) {
    move[which.name] = value ? value.json() : Json{{"offset", by ? by.json() : written(Vec3(0), which.sort)}};
  } else if (value || which.sort == Sort::Color) {
    move["to"] = wanted(which, value, by);
  } else {
    move["by"] = by ? by.json() : written(Vec3(0), which.sort);
  }
  const Pointer list = (kind_ == Kind::Camera ? owner_ : pointerTo(which)) / "moves";
  if (kind_ != Kind::Camera) stackOf(which);
  const std::vector<Pace> paces = pacesOf(fieldAt(list), clock_);
  const auto index = std::ranges::count_if(paces, [&](const Pace& pace) { return pace.span.atS <= nowS_; });
  Json& moves = document_[list];
  if (moves.is_null()) moves = Json::array();
  // One that followed the move before must not come to follow this.
  if (index < std::ssize(paces) && !moves[index].contains("at")) moves[index]["at"] = paces[index].span.atS;
  moves.insert(moves.begin() + index, std::move(move));
}

void Target::note(const std::string& text) {
  Json& owner = document_[noted()];
  owner["note"] = text;
  if (text.empty()) owner.erase("note");
}

}  // namespace backlot::film
