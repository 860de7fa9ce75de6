#include "animatic/staging.h"

#include <fmt/core.h>

#include <algorithm>

#include "level/route.h"
#include "script/blocking.h"
#include "set/shots.h"
#include "words/naming.h"

namespace backlot::animatic {
namespace {

using scene::SocketKind;
using words::Deed;
using Outcome = Staging::Outcome;

constexpr Vec3 kPlan(1, 0, 1);
constexpr double kReachS = 0.9;

Outcome movedIf(bool isDone) { return isDone ? Outcome::Moved : Outcome::NotStaged; }
float apartM(Vec3 a, Vec3 b) { return glm::length((a - b) * kPlan); }
bool fitsAHand(const geometry::Bounds& bounds) { return largest(bounds.size()) < 0.75F; }

/// Their first action, and whether it comes before anyone has spoken.
std::pair<const Action*, bool> firstOf(const std::string& name, const std::vector<Beat>& beats) {
  bool isEarly = true;
  for (const Beat& beat : beats) {
    if (beat.speaker == name) break;
    isEarly = isEarly && beat.speaker.empty();
    const auto found = std::ranges::find_if(
        beat.actions, [&](const Action& one) { return one.who == name && one.deed != Deed::Look; });
    if (found != beat.actions.end()) return {&*found, isEarly};
  }
  return {nullptr, isEarly};
}

/// What follows a verb of going says how, and not where to: "paces", "crosses the room", "wanders about".
bool isAimless(words::Tokens object, const words::ActionWords& words) {
  return object.empty() || words.wandering.has(object[0].base) ||
         (object.size() > 1 && words.grounds.has(object[1].base));
}

/// The first noun phrase: "the ring" of "the ring from the box".
words::Tokens firstThingIn(words::Tokens tokens, const words::Lexicon& lexicon) {
  const auto opens = [&](const words::Token& token) {
    return lexicon.determiners.has(token.base) || lexicon.action.leadIns.has(token.base);
  };
  while (!tokens.empty() && opens(tokens.front())) tokens = tokens.subspan(1);
  const auto ends = [&](const words::Token& token) {
    return lexicon.links.has(token.base) || lexicon.action.leadOuts.has(token.base);
  };
  return {tokens.begin(), std::ranges::find_if(tokens, ends)};
}

}  // namespace

Json toJsonS(double timeS) {
  const long hundredths = std::lround(timeS * 100);
  return hundredths % 100 == 0 ? Json(hundredths / 100) : Json(static_cast<double>(hundredths) / 100);
}

Staging::Staging(const script::Slot& slot, const std::vector<script::Character>& people, const std::vector<Beat>& beats,
                 film::Location& location, film::Stock& stock, const words::Vocabulary& vocabulary)
    : location_(location),
      stock_(stock),
      vocabulary_(vocabulary),
      venue_(location.dressed.unlit(), &location, {}, stock),
      company_(stock) {
  std::vector<script::Presence> cast = slot.people;
  std::vector<const Action*> firsts;
  for (script::Presence& person : cast) {
    const auto [first, isEarly] = firstOf(person.name, beats);
    const bool isAPosture = first != nullptr && isEarly &&
                            (first->deed == Deed::Sit || first->deed == Deed::Lie || first->deed == Deed::Stand);
    // Nobody starts where they are about to go.
    if (first != nullptr && !isAPosture && first->deed != Deed::Take) person.doing.clear();
    firsts.push_back(isAPosture || (first != nullptr && first->deed == Deed::Enter) ? first : nullptr);
  }
  const std::vector<set::Mark> marks = script::marksFor(cast, location.set, location.layout, vocabulary);
  for (size_t i = 0; i < marks.size(); ++i) {
    const bool isOnTheFloor = marks[i].element.empty();
    const bool enters = firsts[i] != nullptr && firsts[i]->deed == Deed::Enter;
    Part part{cast[i].name,
              {{"id", freshId(cast[i].name)}, {"mannequin", image::formatColor(people[i].color)}},
              {{"go", isOnTheFloor ? toJson(marks[i].positionM) : Json(marks[i].id)}},
              nullptr,
              enters ? nullptr : firsts[i]};
    if (!enters) part.node["start"] = part.mark["go"];
    if (isOnTheFloor) (enters ? part.mark : part.node)["yawDeg"] = toJson(marks[i].yawDeg);
    const Field node(part.node, slot.heading);
    part.player = &company_.add(node, {timing_, {0, film::kLongestFilmS}});
    if (!enters) company_.start(*part.player, node, venue_);
    parts_.push_back(std::move(part));
  }
}

std::string Staging::freshId(const std::string& name) const {
  std::string stem = slugOf(slugOf(words::asciiOf(name)).substr(0, 60));
  if (stem.empty()) stem = "player";
  const auto isTaken = [&](const std::string& id) {
    return location_.set.element(id) != nullptr || things_.contains(id) ||
           std::ranges::count(location_.set.marks, id, &set::Mark::id) > 0 ||
           std::ranges::any_of(parts_, [&](const Part& one) { return one.node["id"] == id; });
  };
  std::string id = stem;
  for (int number = 2; isTaken(id); ++number) id = fmt::format("{}_{}", stem, number);
  return id;
}

std::string Staging::idOf(const std::string& name) const {
  return std::ranges::count(parts_, name, &Part::name) > 0 ? part(name).player->id : "";
}

Names Staging::present() const {
  Names names;
  for (const Part& one : parts_) {
    if (one.player->isThere) names.push_back(one.name);
  }
  return names;
}

std::optional<Head> Staging::headOf(const std::string& name, double timeS) const {
  const film::Figure& figure = part(name).player->figure;
  const std::optional<film::Pose> pose = part(name).player->poseAt(timeS);
  if (!pose) return std::nullopt;
  return Head{transformPoint(figure.frameOf(*pose, figure.limbOn("head")), {0, 0.09F, 0}),
              yawOf(pose->turn * Vec3(0, 0, 1)), pose->isLying()};
}

const set::Placed* Staging::elementIn(words::Tokens words, const Part& by) const {
  const words::Lexicon& lexicon = vocabulary_.lexicon();
  const set::Placed* best = nullptr;
  // The last word of the first phrase that names anything is its head: "the kitchen table".
  for (const words::Token& word : words) {
    if (best != nullptr && (lexicon.links.has(word.base) || lexicon.determiners.has(word.base))) break;
    const set::Placed* nearest = nullptr;
    for (const set::Placed& one : location_.layout.all()) {
      const bool answers = words::endsWithWords(words::keyOf(one.recipe->name), word.base) ||
                           (one.recipe->answersTo(word.base) && !lexicon.qualities.has(word.base));
      if (answers && !one.element.isShell() &&
          (nearest == nullptr ||
           apartM(one.box.middle(), by.player->feetM) < apartM(nearest->box.middle(), by.player->feetM)))
        nearest = &one;
    }
    if (nearest != nullptr) best = nearest;
  }
  return best;
}

/// With no door, people come and go at the side of the acting area.
Json Staging::doorFor(const Part& part, words::Tokens words) const {
  if (const set::Placed* named = elementIn(words, part); named != nullptr && named->element.role == "door")
    return named->element.id;
  if (const set::Element* door = level::wayInOf(location_.set)) return door->id;
  constexpr float kFarthestM = 6;
  const Vec3 mark = part.mark["go"].is_array() ? Field(part.mark["go"], "").vec3() : Vec3(0);
  const float reachM = location_.set.room.sizeM.x / 2 - 0.6F;
  Vec3 edge(std::clamp(mark.x + std::copysign(kFarthestM, mark.x), -reachM, reachM), 0, mark.z);
  edge.y = location_.layout.groundHeight(edge);
  return toJson(edge);
}

bool Staging::perform(Part& part, const Json& action, double atS) {
  Json timed{{"at", toJsonS(std::max(atS, part.player->freeS + 0.005))}};
  timed.update(action);
  if (!company_.perform(*part.player, {timed, part.name}, venue_, false)) return false;
  look(part.name, timed["at"], "");
  part.node["actions"].push_back(std::move(timed));
  return true;
}

Outcome Staging::enter(Part& part, const Action& action, double atS, bool goesOn) {
  if (part.player->isThere) return Outcome::AlreadySo;
  // Where there is no way in, as in a car, they are there after a cut.
  perform(part, {{"enter", doorFor(part, action.object)}}, atS);
  if (goesOn || perform(part, part.mark, atS)) return Outcome::Moved;
  Json instead = part.mark;
  instead["enter"] = instead["go"];
  instead.erase("go");
  return movedIf(perform(part, instead, atS));
}

Outcome Staging::go(Part& part, const Action& action, double atS) {
  if (contains(present(), action.other) && action.other != part.name)
    return movedIf(perform(part, {{"go", idOf(action.other)}}, atS));
  const set::Placed* element = elementIn(action.object, part);
  if (element != nullptr) return movedIf(perform(part, {{"go", element->element.id}, {"pose", "stand"}}, atS));
  const words::ActionWords& words = vocabulary_.lexicon().action;
  if (words.doors.anywhereIn(action.object)) return movedIf(perform(part, {{"go", doorFor(part, action.object)}}, atS));
  if (action.deed != Deed::Stand) return isAimless(action.object, words) ? cross(part, atS) : Outcome::NotStaged;
  return part.player->rest ? movedIf(perform(part, {{"pose", "stand"}}, atS)) : Outcome::AlreadySo;
}

/// A few steps, as nearly across the wide's view, and toward the middle of the floor, as there is room for.
Outcome Staging::cross(Part& part, double atS) {
  const Vec3 from = part.player->feetM;
  const float acrossDeg = yawOf(location_.set.shot().toM - location_.set.shot().fromM) + 90;
  const float inwardDeg = acrossDeg + (glm::dot(heading(acrossDeg), from) > 0 ? 180.0F : 0);
  for (const float turnDeg : {0.0F, 35.0F, -35.0F, 180.0F, 80.0F, -80.0F}) {
    Vec3 to = from + 2.4F * heading(inwardDeg + turnDeg);
    to.y = location_.layout.groundHeight(to);
    const bool isOpen = set::isClear(to + Vec3(0, 0.4F, 0), to + Vec3(0, 1.7F, 0), {}, location_.layout);
    if (isOpen && perform(part, {{"go", toJson(to)}}, atS)) return Outcome::Moved;
  }
  return Outcome::NotStaged;
}

/// On what is named, or else on whatever is nearest to that, or to whoever is named.
Outcome Staging::rest(Part& part, const Action& action, double atS) {
  const set::Placed* named = elementIn(action.object, part);
  const film::Player& player = *part.player;
  if (player.rest && named == nullptr && player.rest->isLying() == (action.deed == Deed::Lie))
    return Outcome::AlreadySo;
  const std::optional<Head> other =
      contains(present(), action.other) ? headOf(action.other, film::kLongestFilmS) : std::nullopt;
  const Vec3 near = named != nullptr ? named->box.middle() : (other ? other->middleM : player.feetM);
  const std::vector<Vec3> taken = company_.othersThan(player);
  for (const SocketKind pose : {action.deed == Deed::Lie ? SocketKind::Sleep : SocketKind::Sit, SocketKind::Sit}) {
    std::vector<const set::Placed*> seats;
    for (const set::Placed& one : location_.layout.all()) {
      if (venue_.offers(one.element.id, pose, taken)) seats.push_back(&one);
    }
    std::ranges::stable_sort(
        seats, {}, [&](const set::Placed* one) { return one == named ? -1 : apartM(one->box.middle(), near); });
    for (const set::Placed* seat : std::span(seats).first(std::min<size_t>(seats.size(), 3))) {
      if (perform(part, {{"go", seat->element.id}, {"pose", pose == SocketKind::Sit ? "sit" : "lie"}}, atS))
        return Outcome::Moved;
    }
  }
  return Outcome::NotStaged;
}

void Staging::hold(Part& part, const std::string& thing, double atS) {
  if (!part.held.empty())
    part.node["holds"].back()["until"] = toJsonS(std::max(atS, part.node["holds"].back()["at"].get<double>()));
  if (!thing.empty()) part.node["holds"].push_back({{"thing", thing}, {"at", toJsonS(atS)}});
  part.held = thing;
  part.player->freeS = std::max(part.player->freeS, atS > 0 ? atS + kReachS : 0);
}

/// One of the set's own things, if it can be got to. Any other comes from nowhere, as from a pocket.
Outcome Staging::take(Part& part, const Action& action, double atS) {
  const words::Tokens words = firstThingIn(action.object, vocabulary_.lexicon());
  if (words.empty()) return Outcome::NotStaged;
  const std::optional<words::Meaning> meaning =
      words::meaningOf(words, {.indoors = location_.set.room.indoors}, vocabulary_);
  const auto holder = std::ranges::find_if(parts_, [&](const Part& one) {
    return !one.held.empty() && (words.back().word == "it" || one.held.starts_with(slugOf(words.back().base)) ||
                                 (meaning && one.held.starts_with(lastPart(meaning->entry->ref))));
  });
  if (holder != parts_.end()) return &*holder == &part ? Outcome::AlreadySo : give(*holder, {.other = part.name}, atS);

  if (const set::Placed* element = elementIn(words, part); element != nullptr && fitsAHand(element->box) &&
                                                           element->element.on != "wall" &&
                                                           element->element.on != "ceiling") {
    const bool isInReach = apartM(element->box.middle(), part.player->pose().pelvisM) < 1.05F;
    if (isInReach || (!part.player->rest && perform(part, {{"go", element->element.id}, {"pose", "stand"}}, atS))) {
      hold(part, element->element.id, std::max(atS, part.player->freeS));
      return isInReach ? Outcome::Gesture : Outcome::Moved;
    }
  }
  if (!meaning || meaning->isStandIn || !fitsAHand(stock_.figures().piece({meaning->entry->ref}).bounds))
    return Outcome::NotStaged;
  const std::string id = freshId(lastPart(meaning->entry->ref));
  atS = std::max(atS, part.player->freeS);
  things_[id] = {{"id", id}, {"piece", meaning->entry->ref}, {"at", part.player->id + ".right_wrist"}};
  if (atS > 0) things_[id]["life"] = {{"at", toJsonS(atS)}};
  hold(part, id, atS);
  return Outcome::Gesture;
}

Outcome Staging::give(Part& part, const Action& action, double atS) {
  Names others = present();
  std::erase(others, part.name);
  if (others.empty() || (part.held.empty() && take(part, action, atS) == Outcome::NotStaged)) return Outcome::NotStaged;
  Part& taker = this->part(contains(others, action.other) ? action.other : others.front());
  Part& walker = part.player->rest ? taker : part;
  const bool walks = !walker.player->rest &&
                     apartM(part.player->pose().pelvisM, taker.player->pose().pelvisM) > 1.35F &&
                     perform(walker, {{"go", (&walker == &part ? taker : part).player->id}}, atS);
  atS = std::max({atS, part.player->freeS, taker.player->freeS, 0.01});
  const std::string thing = part.held;
  hold(taker, thing, atS);
  hold(part, "", atS + kReachS);
  return walks ? Outcome::Moved : Outcome::Gesture;
}

/// On the nearest surface in reach, and else on the floor.
Outcome Staging::putDown(Part& part, double atS) {
  if (part.held.empty()) return Outcome::NotStaged;
  const Vec3 ahead = part.player->pose().pelvisM + 0.5F * heading(part.player->yawDeg);
  Vec3 place(ahead.x, part.player->feetM.y, ahead.z);
  float nearestM = 0.9F;
  for (const set::Placed& one : location_.layout.all()) {
    for (const scene::Socket& socket : one.piece->sockets) {
      const Vec3 reach =
          socket.radiusM > 0 ? kPlan * socket.radiusM * 0.6F : Vec3(socket.sizeM.x, 0, socket.sizeM.y) * 0.4F;
      const Vec3 point =
          one.point(glm::clamp(transformPoint(one.inverse, ahead), socket.positionM - reach, socket.positionM + reach));
      if (socket.isSurface() && socket.role != "soft" && glm::distance(point, ahead) < nearestM)
        std::tie(place, nearestM) = std::pair(point, glm::distance(point, ahead));
    }
  }
  atS = std::max(atS, part.player->freeS);
  Json& thing = things_.try_emplace(part.held, Json{{"id", part.held}, {"element", part.held}}).first->second;
  if (!thing["at"].is_object()) thing["at"] = thing["at"].is_null() ? Json::object() : Json{{"base", thing["at"]}};
  const double bornS = thing.contains("life") ? thing["life"]["at"].get<double>() : 0;
  thing["at"]["moves"].push_back({{"at", toJsonS(atS - bornS)}, {"seconds", 0}, {"to", toJson(place)}});
  hold(part, "", atS);
  return Outcome::Gesture;
}

Outcome Staging::stage(const Action& action, double atS, bool goesOn) {
  if (idOf(action.who).empty()) return Outcome::NotStaged;
  Part& who = part(action.who);
  if (&action == who.opening) return Outcome::AlreadySo;
  if (!who.player->isThere && action.deed != Deed::Enter) return Outcome::NotStaged;
  const set::Placed* named = elementIn(action.object, who);
  switch (action.deed) {
    case Deed::Enter: return enter(who, action, atS, goesOn);
    case Deed::Exit:
      // "She leaves the keys on the table."
      if (named != nullptr && named->element.role != "door") return putDown(who, atS);
      return movedIf(perform(who, {{"exit", doorFor(who, action.object)}}, atS) ||
                     perform(who, {{"exit", true}}, atS + 1));
    case Deed::Go:
    case Deed::Stand: return go(who, action, atS);
    case Deed::Sit:
    case Deed::Lie: return rest(who, action, atS);
    case Deed::Take: return take(who, action, atS);
    case Deed::Give: return give(who, action, atS);
    case Deed::PutDown: return putDown(who, atS);
    case Deed::Look:
      if (contains(present(), action.other) || named != nullptr)
        look(action.who, std::max(atS, who.player->freeS),
             contains(present(), action.other) ? idOf(action.other) + ".head" : named->element.id);
      return Outcome::AlreadySo;
  }
  return Outcome::NotStaged;
}

void Staging::turnTo(const std::string& name, const std::string& other, double atS) {
  constexpr float kGlanceDeg = 40;
  const film::Player& player = *part(name).player;
  const float offDeg = std::remainder(yawOf(part(other).player->pose().pelvisM - player.feetM) - player.yawDeg, 360.0F);
  if (!player.rest && std::abs(offDeg) > kGlanceDeg) perform(part(name), {{"face", idOf(other)}}, atS);
}

void Staging::look(const std::string& name, double atS, const std::string& at) {
  Json& node = part(name).node;
  const Json last = node.contains("looks") ? node["looks"].back() : Json{{"at", 0}};
  if (last.value("to", "") == at) return;
  Json& look = node["looks"].emplace_back(Json{{"at", toJsonS(std::max(atS, last["at"].get<double>()))}});
  if (!at.empty()) look["to"] = at;
}

Json Staging::nodes() const {
  Json all = Json::array();
  for (const Part& one : parts_) {
    if (one.node.contains("start") || one.node.contains("actions")) all.push_back(one.node);
  }
  for (const auto& [id, thing] : things_) all.push_back(thing);
  return all;
}

}  // namespace backlot::animatic
