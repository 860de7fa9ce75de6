#include "words/request.h"

#include <fmt/core.h>

#include <algorithm>

#include "set/presets.h"
#include "words/place.h"

namespace backlot::words {
namespace {

/// The kind of place whose dressing stands for the outside of any indoor one.
constexpr const char* kFrontage = "frontage";

enum class Dressing { Full, Light, None };
constexpr std::array<Named<Dressing>, 3> kDressings{
    {{"full", Dressing::Full}, {"light", Dressing::Light}, {"none", Dressing::None}}};

set::Brief briefOfAKind(const Kind* kind, bool indoors, const std::string& name, const Vocabulary& vocabulary) {
  set::Brief brief = briefOf(vocabulary.plain(indoors), vocabulary);
  if (kind == nullptr) return brief;
  const Kind* const* frontage = vocabulary.kinds().find(kFrontage);
  const Kind* dressing = kind->indoors && !indoors && frontage != nullptr ? *frontage : kind;
  if (dressing->indoors == indoors) brief = set::readBrief(dressing->source, vocabulary.catalog(), std::move(brief));
  std::string sign = asciiOf(name);
  std::ranges::transform(sign, sign.begin(), [](unsigned char c) { return c == '_' ? ' ' : std::toupper(c); });
  for (set::Thing& thing : brief.things) {
    if (contains(thing.labels, "$place")) thing.labels = {sign};
  }
  const Vec3 least(kind->leastFloorM, 0, kind->leastFloorM);
  brief.leastSizeM = glm::max(brief.leastSizeM, least);
  brief.mostSizeM = glm::max(brief.mostSizeM, least);
  return brief;
}

/// `indoors` asks for the plain room or open air, so a kind then has only its own dressing.
const Pattern* patternFor(const Field& request, const Kind* kind, const Vocabulary& vocabulary) {
  if (request["pattern"]) return &vocabulary.pattern(request["pattern"]);
  if (kind == nullptr || request["indoors"]) return nullptr;
  if (!request["floorM"]) return patternOf(*kind, std::nullopt, vocabulary);
  const std::vector<Field> sides = request["floorM"].items(2, 2);
  const Vec2 floorM(sides[0].number(), sides[1].number());
  return patternOf(*kind, Vec2(std::max(floorM.x, floorM.y), std::min(floorM.x, floorM.y)), vocabulary);
}

/// Takes out all that the place usually has but a door and a window, which become asks.
void undress(set::Brief& brief, const Vocabulary& vocabulary) {
  const kit::RecipeBook& recipes = vocabulary.catalog().recipes();
  Names refs = refsIn(brief.things);
  std::ranges::reverse(refs);
  for (const set::Ask& absent : std::exchange(brief.asks, {})) std::erase(refs, absent.anyOf.front());
  for (const char* role : {"window", "door"}) {
    const auto own = std::ranges::find(refs, role, [&](const std::string& ref) { return recipes.at(ref).role; });
    if (own == refs.end()) continue;
    brief.asks.push_back({.words = role,
                          .thing = {.id = fmt::format("usual_{}", role), .pieces = {*own}, .givesWay = true},
                          .standsAlone = true});
  }
  brief.things.clear();
  brief.shots.clear();
  brief.subjects.clear();
  brief.spare.reset();
  if (brief.scenery.empty()) brief.scenery = briefOf(vocabulary.plain(brief.indoors), vocabulary).scenery;
}

void stateFloor(set::Brief& brief, const Field& floor) {
  const std::vector<Field> sides = floor.items(2, 2);
  for (int i = 0; i < 2; ++i) {
    // A vehicle is longest along its way.
    const int axis = (i == 1) != brief.passing.has_value() ? 2 : 0;
    brief.leastSizeM[axis] = brief.mostSizeM[axis] =
        sides[i].numberIn(set::Room::kShortestSideM, set::Room::kLongestSideM);
  }
  brief.isSizeStated = true;
}

void stateJourney(set::Brief& brief, const Field& journey, const kit::Catalog& catalog) {
  journey.allowOnly("scene still");
  if (!brief.passing) journey.fail("is only for a vehicle");
  brief.passing->scene = journey["scene"].text(brief.passing->scene);
  if (!catalog.views().contains(brief.passing->scene))
    journey["scene"].failUnknown("view", brief.passing->scene, keysOf(catalog.views()));
  if (journey["still"].flag()) brief.passing->speedMps = 0;
}

void openInLook(set::Brief& brief, const Field& id, const kit::Catalog& catalog) {
  const auto own = std::ranges::find(brief.looks, id.text(), [](const kit::Look& look) { return look.lighting.id; });
  if (own == brief.looks.end()) {
    brief.looks.insert(brief.looks.begin(), catalog.look(id));
  } else {
    std::rotate(brief.looks.begin(), own, own + 1);
  }
}

void addAsks(set::Brief& brief, const Field& list, const kit::Catalog& catalog) {
  std::vector<set::Ask> asks = set::readAsks(list, set::idsIn(brief.things), catalog, brief.warnings);
  const auto roleOf = [&](const set::Ask& ask) {
    return ask.anyOf.empty() || ask.anyOf.back().empty() ? "" : catalog.recipes().at(ask.anyOf.back()).role;
  };
  std::erase_if(brief.asks, [&](const set::Ask& usual) {
    return usual.thing.givesWay && std::ranges::count(asks, usual.words, roleOf) > 0;
  });
  std::ranges::move(asks, std::back_inserter(brief.asks));
  // A place that has furniture of its own keeps its layout, and what is asked for fits into that.
  const auto furnishes = [&](const set::Thing& thing) {
    return thing.isNeeded() && !thing.pieces.empty() &&
           !contains(Names{"door", "window"}, catalog.recipes().at(thing.pieces.front()).role);
  };
  brief.asksLead =
      std::ranges::count(brief.asks, true, &set::Ask::standsAlone) > 1 && std::ranges::none_of(brief.things, furnishes);
}

}  // namespace

Warnings leaveOutWeather(set::Brief& brief, const kit::Catalog& catalog) {
  Warnings warnings;
  for (const std::string& id : set::dropWeather(brief, catalog)) {
    warnings.push_back({"set.weather_left_out", id,
                        fmt::format("there is no {} under water or where there is no air, so it is left out", id)});
  }
  return warnings;
}

Names refsIn(const std::vector<set::Thing>& things) {
  Names refs;
  for (const set::Thing& thing : things) {
    std::ranges::copy(thing.pieces, std::back_inserter(refs));
    std::ranges::move(refsIn(thing.with), std::back_inserter(refs));
  }
  return refs;
}

set::Brief briefOf(const Pattern& pattern, const Vocabulary& vocabulary) {
  set::Brief base = set::readBrief(vocabulary.plain(pattern.indoors).source, vocabulary.catalog());
  base.name = pattern.name;
  if (pattern.isPlain) return base;
  base.pattern = pattern.id;
  base.things.clear();
  base.scenery.clear();
  base.shots.clear();
  return set::readBrief(pattern.source, vocabulary.catalog(), std::move(base));
}

set::Brief briefOf(const Field& request, const Vocabulary& vocabulary) {
  const kit::Catalog& catalog = vocabulary.catalog();
  request.allowOnly(
      fmt::format("name words kind pattern dressing floorM look journey backdrop asks {}", set::kBriefKeys));
  const Kind* kind = request["kind"] ? &vocabulary.kind(request["kind"]) : nullptr;
  const Pattern* pattern = patternFor(request, kind, vocabulary);
  const bool indoors = request["indoors"].flag(kind == nullptr || kind->indoors);
  const std::string name = request["name"].text(kind != nullptr && pattern == nullptr ? kind->id : "");
  set::Brief brief = pattern != nullptr ? briefOf(*pattern, vocabulary) : briefOfAKind(kind, indoors, name, vocabulary);
  if (!name.empty()) brief.name = name;
  if (kind != nullptr) brief.kind = kind->id;
  brief.words = request["words"].text("");
  brief.source = request;

  const Dressing dressing = request["dressing"].choice(kDressings, Dressing::Full);
  if (dressing != Dressing::Full) undress(brief, vocabulary);
  for (const Field& source : {vocabulary.plain(brief.indoors).source,
                              kind != nullptr && kind->indoors == brief.indoors ? kind->source : Field()}) {
    source["lightly"].allowOnly("things shots");
    if (dressing == Dressing::Light) brief = set::readBrief(source["lightly"], catalog, std::move(brief));
  }
  // What the place usually has gives way, in silence, to what was said.
  for (set::Thing& thing : brief.things)
    thing.givesWay =
        (pattern == nullptr && (kind != nullptr || request["words"])) || request["floorM"] || request["asks"];
  if (request["floorM"]) stateFloor(brief, request["floorM"]);
  brief = set::readBrief(request, catalog, std::move(brief));
  if (request["journey"]) stateJourney(brief, request["journey"], catalog);
  if (request["look"]) openInLook(brief, request["look"], catalog);
  std::ranges::move(leaveOutWeather(brief, catalog), std::back_inserter(brief.warnings));
  for (const Field& piece : request["backdrop"].items()) {
    const std::optional<std::string> ref = set::findPiece(piece, catalog, brief.warnings);
    if (ref && std::ranges::count(brief.scenery, *ref, &set::Scenery::piece) == 0)
      brief.scenery.push_back({.piece = *ref});
  }
  addAsks(brief, request["asks"], catalog);
  return brief;
}

}  // namespace backlot::words
