#include "words/lexicon.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <sstream>

#include "image/color.h"
#include "kit/restyle.h"

namespace backlot::words {
namespace {

template <class Value>
using Table = std::vector<Named<Value>>;

constexpr std::string_view kKeys =
    "$schema version description pieces kinds deeds links verbs determiners commands regions postures walls mounts "
    "likenesses sides motions action numbers amounts units axes clock times weathers colors shades widthsM stuffs "
    "sizes "
    "eras";

void requireFindable(const std::string& name, const Field& where) {
  const size_t length = tokenize(name).size();
  if (length == 0 || length > WordList::kLongestName)
    where.fail(fmt::format("\"{}\" must be from 1 to {} words", name, WordList::kLongestName));
}

template <class Value>
void fill(Glossary<Value>& glossary, const Field& list, const Value& value) {
  for (const std::string& name : namesIn(list)) glossary[name] = value;
}

/// From `{"name": value}`.
template <class Value, class Read>
void fillByKey(Glossary<Value>& glossary, const Field& values, Read read) {
  for (const auto& [name, value] : values.members()) {
    requireFindable(name, value);
    glossary[name] = read(value);
  }
}

/// From `[{"words": list, key: value}]`.
template <class Value, class Read>
void fillByRow(Glossary<Value>& glossary, const Field& rows, std::string_view key, Read read) {
  for (const Field& row : rows.items()) {
    row.allowOnly(fmt::format("words {}", key));
    for (const Field& needed : {row["words"], row[key]}) {
      if (!needed) needed.fail("is missing");
    }
    fill<Value>(glossary, row["words"], read(row[key]));
  }
}

template <class Value, class Table>
void fillByName(Glossary<Value>& glossary, const Field& lists, const Table& table) {
  lists.allowOnly(joined(keysOf(table), " "));
  for (const auto& [name, value] : table) fill(glossary, lists[name], value);
}

void readGrammar(const Field& document, Lexicon& lexicon) {
  static const Table<Link> kLinks{{"other", Link::Other},
                                  {"and", Link::And},
                                  {"or", Link::Or},
                                  {"break", Link::Break},
                                  {"where", Link::Where},
                                  {"which", Link::Which},
                                  {"with", Link::With},
                                  {"holding", Link::Holding},
                                  {"without", Link::Without},
                                  {"for", Link::For},
                                  {"of", Link::Of},
                                  {"within", Link::Within},
                                  {"at", Link::At},
                                  {"along", Link::Along},
                                  {"against", Link::Against},
                                  {"on", Link::On},
                                  {"beside", Link::Beside},
                                  {"around", Link::Around},
                                  {"above", Link::Above},
                                  {"under", Link::Under},
                                  {"near", Link::Near},
                                  {"before", Link::Before},
                                  {"behind", Link::Behind},
                                  {"facing", Link::Facing},
                                  {"opposite", Link::Opposite},
                                  {"between", Link::Between},
                                  {"flanking", Link::Flanking},
                                  {"middle", Link::Middle},
                                  {"plain", Link::None}};
  static const Table<Determiner> kDeterminers{
      {"indefinite", Determiner::Indefinite}, {"each", Determiner::Each},
      {"definite", Determiner::Definite},     {"its", Determiner::Its},
      {"possessive", Determiner::Possessive}, {"negative", Determiner::Negative}};
  static const Table<Region> kRegions{
      {"top", Region::Top},   {"left", Region::Left},   {"right", Region::Right},     {"front", Region::Front},
      {"back", Region::Back}, {"side", Region::Side},   {"middle", Region::Middle},   {"corner", Region::Corner},
      {"wall", Region::Wall}, {"floor", Region::Floor}, {"ceiling", Region::Ceiling}, {"room", Region::Room}};
  static const Table<Deed> kDeeds{{"enter", Deed::Enter}, {"exit", Deed::Exit},   {"go", Deed::Go},
                                  {"sit", Deed::Sit},     {"stand", Deed::Stand}, {"lie", Deed::Lie},
                                  {"take", Deed::Take},   {"give", Deed::Give},   {"putDown", Deed::PutDown},
                                  {"look", Deed::Look}};
  fillByName(lexicon.deeds, document["deeds"], kDeeds);
  fillByName(lexicon.links, document["links"], kLinks);
  fillByName(lexicon.verbs, document["verbs"], kLinks);
  fillByName(lexicon.determiners, document["determiners"], kDeterminers);
  fillByName(lexicon.commands, document["commands"], kCommands);
  fillByName(lexicon.regions, document["regions"], kRegions);
  fillByName(lexicon.postures, document["postures"], scene::kSocketKinds);
  fillByName(lexicon.walls, document["walls"], set::kSides);
  fillByName(lexicon.mounts, document["mounts"], kit::kMounts);
  fillByName(lexicon.likenesses, document["likenesses"], Table<bool>{{"any", false}, {"animal", true}});
  fillByName(lexicon.sides, document["sides"], Table<bool>{{"indoors", true}, {"outdoors", false}});
  fillByName(lexicon.motions, document["motions"], Table<bool>{{"moving", true}, {"still", false}});
}

void readLists(const Field& document, Lexicon& lexicon) {
  static const Table<WordList Lexicon::*> kLists{{"loneLinks", &Lexicon::loneLinks},
                                                 {"helpers", &Lexicon::helpers},
                                                 {"carrying", &Lexicon::carrying},
                                                 {"openers", &Lexicon::openers},
                                                 {"asides", &Lexicon::asides},
                                                 {"pairs", &Lexicon::pairs},
                                                 {"headings", &Lexicon::headings},
                                                 {"sequels", &Lexicon::sequels},
                                                 {"headingAsides", &Lexicon::headingAsides},
                                                 {"abbreviations", &Lexicon::abbreviations},
                                                 {"pronouns", &Lexicon::pronouns},
                                                 {"others", &Lexicon::others},
                                                 {"fillers", &Lexicon::fillers},
                                                 {"facingWalls", &Lexicon::facingWalls},
                                                 {"parts", &Lexicon::parts},
                                                 {"portions", &Lexicon::portions},
                                                 {"wholes", &Lexicon::wholes},
                                                 {"intangibles", &Lexicon::intangibles},
                                                 {"people", &Lexicon::people},
                                                 {"bodyParts", &Lexicon::bodyParts},
                                                 {"everywhere", &Lexicon::everywhere},
                                                 {"qualities", &Lexicon::qualities}};
  document.allowOnly(fmt::format("{} {}", kKeys, joined(keysOf(kLists), " ")));
  for (const auto& [name, list] : kLists) fill(lexicon.*list, document[name], true);
}

void readAction(const Field& lists, ActionWords& action) {
  static const Table<WordList ActionWords::*> kLists{
      {"someone", &ActionWords::someone},     {"several", &ActionWords::several},
      {"everyone", &ActionWords::everyone},   {"clauses", &ActionWords::clauses},
      {"joins", &ActionWords::joins},         {"adverbs", &ActionWords::adverbs},
      {"towards", &ActionWords::towards},     {"alsoThings", &ActionWords::alsoThings},
      {"wandering", &ActionWords::wandering}, {"grounds", &ActionWords::grounds},
      {"leadIns", &ActionWords::leadIns},     {"leadOuts", &ActionWords::leadOuts},
      {"doors", &ActionWords::doors}};
  lists.allowOnly(joined(keysOf(kLists), " "));
  for (const auto& [name, list] : kLists) fill(action.*list, lists[name], true);
}

float readMetres(const Field& length) { return length.numberIn(1e-6F, 1e4F); }

void readQuantities(const Field& document, Lexicon& lexicon) {
  fillByKey(lexicon.numbers, document["numbers"], [](const Field& count) { return count.wholeIn(0, 1'000'000'000); });
  fillByKey(lexicon.amounts, document["amounts"], [](const Field& count) { return count.wholeIn(1, 100); });
  fillByKey(lexicon.units, document["units"], readMetres);
  fillByName(lexicon.axes, document["axes"], Table<int>{{"width", 0}, {"height", 1}, {"depth", 2}});
  fillByName(lexicon.clockHalves, document["clock"], Table<int>{{"am", 0}, {"pm", 12}});
  fillByRow(lexicon.hours, document["times"], "hour", [](const Field& hour) { return hour.numberIn(0, 24); });
  fillByRow(lexicon.weathers, document["weathers"], "weather", std::mem_fn(&Field::texts));
}

void readQualities(const Field& document, Lexicon& lexicon) {
  fillByKey(lexicon.colors, document["colors"], [](const Field& color) { return image::readColor(color); });
  fillByKey(lexicon.shades, document["shades"], [](const Field& factor) { return factor.numberIn(0, 4); });
  fillByKey(lexicon.widthsM, document["widthsM"], readMetres);
  fillByRow(lexicon.stuffs, document["stuffs"], "material", kit::readRestyling);
  fillByRow(lexicon.sizes, document["sizes"], "scale", [](const Field& scale) {
    for (const Field& factor : scale.items(3, 3)) std::ignore = factor.numberIn(0.05F, 20);
    return scale.vec3();
  });
  fillByRow(lexicon.eras, document["eras"], "kits", std::mem_fn(&Field::texts));
}

}  // namespace

bool Lexicon::describes(const Token& token) const {
  static constexpr std::array kEndings{"ed", "y", "ish", "ous", "ful", "less", "ic", "ive", "al", "0s", "ern", "ian"};
  return qualities.has(token.base) || hours.has(token.base) || weathers.has(token.base) || token.isOwner ||
         std::ranges::any_of(kEndings, [&](const char* ending) { return token.word.ends_with(ending); });
}

Tokens Lexicon::withoutQualities(Tokens words) const {
  while (const auto quality = qualities.atEnd(words)) words = words.first(words.size() - quality->length);
  return words;
}

Names namesIn(const Field& list) {
  Names names;
  for (const Field& line : list.oneOrMore()) {
    std::istringstream text(line.text());
    for (std::string name; std::getline(text >> std::ws, name, ',');) {
      requireFindable(name, line);
      names.push_back(name);
    }
  }
  return names;
}

Lexicon readLexicon(const std::vector<Field>& documents) {
  Lexicon lexicon;
  for (const Field& document : documents) {
    document.requireVersion();
    readLists(document, lexicon);
    readGrammar(document, lexicon);
    readAction(document["action"], lexicon.action);
    readQuantities(document, lexicon);
    readQualities(document, lexicon);
  }
  for (const Names& names : {keysOf(lexicon.colors.all()), keysOf(lexicon.shades.all()), keysOf(lexicon.stuffs.all()),
                             keysOf(lexicon.sizes.all()), keysOf(lexicon.eras.all())}) {
    for (const std::string& name : names) lexicon.qualities[name] = true;
  }
  return lexicon;
}

}  // namespace backlot::words
