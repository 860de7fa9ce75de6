#include "words/surroundings.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "words/attributes.h"

namespace backlot::words {
namespace {

/// "A cyberpunk bar" and "a bar, in steampunk style" choose one; "a medieval chair" and "a field by a cave" do not.
const kit::Theme* themeOf(const Description& description, const Place& place, const Vocabulary& vocabulary) {
  for (const Phrase& phrase : description.phrases) {
    const bool isAnother = vocabulary.pieces().atEnd(phrase.words) || vocabulary.kinds().atEnd(phrase.words);
    const bool isAThing = phrase.isListed && phrase.determiner == Determiner::Indefinite;
    if (phrase.isNegated || (&phrase != place.phrase && (isAnother || isAThing))) continue;
    // The earliest tag wins, since "an eldritch cave" says more by its first word.
    for (size_t count = 1; count <= phrase.words.size(); ++count) {
      const std::string said = keyOf(Tokens(phrase.words).first(count));
      for (const auto& [id, theme] : vocabulary.catalog().themes()) {
        if (std::ranges::any_of(theme.tags, [&](const std::string& tag) { return endsWithWords(said, keyOf(tag)); }))
          return &theme;
      }
    }
  }
  return nullptr;
}

void useInShell(Json& request, const kit::Entry& entry, bool indoors, const kit::Catalog& catalog) {
  const kit::Recipe& recipe = catalog.recipes().at(entry.ref);
  if (recipe.place.on == kit::Mount::Ceiling) {
    request["shell"]["ceiling"] = entry.ref;
  } else if (recipe.param("w") != nullptr && recipe.param("d") != nullptr) {
    if (!indoors || entry.isForIndoors()) request["shell"]["floor"] = entry.ref;
  } else if (recipe.param("w") != nullptr && recipe.param("h") != nullptr) {
    request["shell"]["wall"] = entry.ref;
  } else if (recipe.params.empty()) {
    request["backdrop"].push_back(entry.ref);
  }
}

/// "Brick walls", "a blue ceiling". Of the place itself, "a steel deck" has a steel floor and "a red room" red walls.
void stateSurfaces(Json& request, Tokens modifiers, const Names& parts, bool indoors, const Vocabulary& vocabulary) {
  for (const Token& word : modifiers) {
    for (const std::string& part : parts) {
      const bool mayName = parts.size() == 1 || vocabulary.lexicon().qualities.has(word.base);
      const std::vector<Naming>* namings = mayName ? vocabulary.pieces().find(word.base + " " + part) : nullptr;
      if (namings != nullptr && namings->front().entry->role == "shell")
        useInShell(request, *namings->front().entry, indoors, vocabulary.catalog());
    }
  }
  const bool isAName = std::ranges::any_of(modifiers, &Token::isCapital) && parts.size() > 1;
  if (indoors && !isAName && vocabulary.lexicon().colors.anywhereIn(modifiers))
    request["palette"][parts.front()] = materialOf(modifiers, vocabulary.lexicon())["baseColor"];
}

void stateShell(Json& request, const Description& description, const Place& place, const set::Brief& usual,
                const Mentions& mentions) {
  const Vocabulary& vocabulary = mentions.vocabulary();
  for (const Phrase& phrase : description.phrases) {
    const Region* region = vocabulary.lexicon().regions.find(phrase.head());
    const Tokens words = phrase.words;
    if (&phrase == place.phrase) {
      stateSurfaces(request, place.modifiers(), {"wall", "floor"}, usual.indoors, vocabulary);
    } else if (region != nullptr && *region >= Region::Wall && *region <= Region::Ceiling && !phrase.isNegated) {
      stateSurfaces(request, words.first(words.size() - 1), {phrase.head()}, usual.indoors, vocabulary);
    }
  }
  for (const Mention& mention : mentions.all()) {
    const bool isWhere =
        mention.phrase.link != Link::None && !mention.phrase.isListed && (usual.indoors || usual.passing);
    if (mentions.hasRole(mention, {"shell"}) && mention.count > 0 && !isWhere && !mention.isTheirs)
      useInShell(request, *mention.meaning.value().entry, usual.indoors, vocabulary.catalog());
  }
}

void stateSize(Json& request, const Place& place, const set::Brief& usual, const Lexicon& lexicon) {
  constexpr Vec3 kFurnishedM(4.3F, 3, 3.6F);
  const Vec3 statedM = place.sizeM;
  if (statedM.z > 0 && (statedM.z < set::Room::kShortestSideM || statedM.x > set::Room::kLongestSideM)) {
    throw Error("words.bad_size",
                fmt::format("the words ask for a floor of {:g} by {:g} m; each side must be from {} to {} m", statedM.x,
                            statedM.z, set::Room::kShortestSideM, set::Room::kLongestSideM));
  }
  if (statedM.z > 0) request["floorM"] = {toJson(statedM.x), toJson(statedM.z)};
  const bool isFurnished = request.contains("dressing");
  Vec3 stretch = stretchOf(place.modifiers(), lexicon);
  // A place's own things are laid out for its own size, and have no room to spare.
  if (!isFurnished) stretch = usual.isSizeStated ? Vec3(1) : glm::clamp(stretch, 1.0F, 1.3F);
  if (!isFurnished && stretch == Vec3(1) && statedM.y == 0 && (statedM.x == 0 || statedM.z > 0)) return;
  Vec3 sizeM =
      (isFurnished ? glm::min(usual.leastSizeM, kFurnishedM) : usual.leastSizeM) * Vec3(stretch.x, 1, stretch.z);
  sizeM = glm::mix(sizeM, statedM, glm::greaterThan(statedM, Vec3(0)));
  if (usual.passing && statedM.z > 0) std::swap(sizeM.x, sizeM.z);
  request["sizeM"] = toJson(glm::clamp(sizeM, Vec3(set::Room::kShortestSideM, 2, set::Room::kShortestSideM),
                                       Vec3(set::Room::kLongestSideM, set::Room::kHighestM, set::Room::kLongestSideM)));
}

}  // namespace

void stateSurroundings(Json& request, const Description& description, const Place& place, const set::Brief& usual,
                       const Mentions& mentions) {
  const Vocabulary& vocabulary = mentions.vocabulary();
  stateSize(request, place, usual, vocabulary.lexicon());
  if (const kit::Theme* theme = themeOf(description, place, vocabulary); theme != nullptr && theme->id != usual.theme)
    request["theme"] = theme->id;
  stateShell(request, description, place, usual, mentions);
}

}  // namespace backlot::words
