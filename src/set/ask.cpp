#include "set/ask.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace backlot::set {
namespace {

Condition readCondition(const Field& field, const Names& ids) {
  field.allowOnly("is to side guess");
  Condition condition{
      .tie = field["is"].choice(kTies), .others = field["to"].texts(), .isAGuess = field["guess"].flag()};
  if (field["side"]) condition.side = field["side"].choice(kSides);
  if (condition.others.empty() != isOfTheRoom(condition.tie))
    field["to"].fail(condition.others.empty() ? "is missing; name the other thing's id"
                                              : "is not for a place in the room");
  for (const std::string& id : condition.others) {
    if (!contains(ids, id)) field["to"].failUnknown("thing with the id", id, ids);
  }
  return condition;
}

}  // namespace

std::vector<Ask> readAsks(const Field& list, Names known, const kit::Catalog& catalog, Warnings& warnings) {
  constexpr size_t kMostAsks = 200;
  const std::vector<Field> fields = list ? list.items(0, kMostAsks) : std::vector<Field>();
  for (const Field& field : fields) {
    if (field["id"] && contains(known, field["id"].slug())) field["id"].fail("is the id of another thing");
    if (field["id"]) known.push_back(field["id"].slug());
  }
  std::vector<Ask> asks;
  for (const Field& field : fields) {
    field.allowOnly("id words piece anyOf count exact alone optional params scale material label on where");
    Ask ask{.count = field["count"].wholeIn(0, Thing::kMostCopies, 1)};
    ask.words = field["words"].text(lastPart(field["piece"].text("")));
    for (const Field& piece : field["anyOf"].items()) ask.anyOf.push_back(catalog.findWritten(piece).value_or(""));
    if (field["piece"] || ask.count > 0) {
      const std::optional<std::string> ref = findPiece(field["piece"], catalog, warnings);
      if (!ref) continue;
      ask.thing.pieces = {*ref};
      if (!contains(ask.anyOf, *ref)) ask.anyOf.push_back(*ref);
    }
    ask.thing.source = field;
    ask.thing.id = field["id"].text(fmt::format("asked_{}", &field - fields.data()));
    ask.thing.givesWay = field["optional"].flag();
    readAppearance(field, ask.thing);
    if (field["on"]) ask.thing.mount = field["on"].choice(kit::kMounts);
    ask.conditions = readConditions(field["where"], known);
    ask.isExact = field["exact"].flag(ask.count == 0);
    ask.standsAlone = field["alone"].flag() || !ask.conditions.empty();
    asks.push_back(std::move(ask));
  }
  return asks;
}

std::vector<Condition> readConditions(const Field& where, const Names& ids) {
  std::vector<Condition> conditions;
  for (const Field& one : where.oneOrMore()) conditions.push_back(readCondition(one, ids));
  return conditions;
}

std::string phraseFor(const Condition& condition) {
  static constexpr std::array<Named<Tie>, 6> kPhrases{{{"to the left of", Tie::Left},
                                                       {"to the right of", Tie::Right},
                                                       {"in front of", Tie::Before},
                                                       {"against a wall", Tie::Wall},
                                                       {"in a corner", Tie::Corner},
                                                       {"in the middle", Tie::Middle}}};
  if (condition.tie == Tie::Wall && condition.side)
    return fmt::format("against the {} wall", nameIn(kSides, *condition.side));
  const std::string phrase = nameIn(kPhrases, condition.tie);
  return phrase.empty() ? nameIn(kTies, condition.tie) : phrase;
}

Json toJson(const Condition& condition) {
  Json json{{"is", nameIn(kTies, condition.tie)}};
  if (!condition.others.empty()) json["to"] = condition.others;
  if (condition.side) json["side"] = nameIn(kSides, *condition.side);
  if (condition.isAGuess) json["guess"] = true;
  return json;
}

}  // namespace backlot::set
