#include "words/lexicon.h"

#include <algorithm>
#include <array>
#include <sstream>

#include "image/color.h"
#include "kit/restyle.h"

namespace backlot::words {
namespace {

/// Lists are text with commas between the names, which reads better than hundreds of quoted words.
template <class Value>
void fill(Glossary<Value>& glossary, const Field& list, const Value& value) {
  for (const std::string& line : list.texts()) {
    std::istringstream names(line);
    for (std::string name; std::getline(names, name, ',');) glossary[name] = value;
  }
}

template <class Value, class Table>
void fillByName(Glossary<Value>& glossary, const Field& lists, const Table& table) {
  lists.allowOnly(joined(keysOf(table), " "));
  for (const auto& [name, value] : table) fill(glossary, lists[name], value);
}

template <class Value>
using Table = std::vector<Named<Value>>;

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

void readQuantities(const Field& document, Lexicon& lexicon) {
  for (const auto& [name, count] : document["numbers"].members())
    lexicon.numbers[name] = count.wholeIn(0, 1'000'000'000);
  for (const auto& [name, count] : document["amounts"].members()) lexicon.amounts[name] = count.wholeIn(1, 100);
  for (const auto& [name, metres] : document["units"].members()) lexicon.units[name] = metres.number();
  fillByName(lexicon.axes, document["axes"], Table<int>{{"width", 0}, {"height", 1}, {"depth", 2}});
  fillByName(lexicon.clockHalves, document["clock"], Table<int>{{"am", 0}, {"pm", 12}});
  for (const Field& time : document["times"].items()) fill(lexicon.hours, time["words"], time["hour"].numberIn(0, 24));
  for (const Field& sky : document["weathers"].items()) fill(lexicon.weathers, sky["words"], sky["weather"].texts());
}

void readQualities(const Field& document, Lexicon& lexicon) {
  for (const auto& [name, color] : document["colors"].members()) lexicon.colors[name] = image::readColor(color);
  for (const auto& [name, factor] : document["shades"].members()) lexicon.shades[name] = factor.numberIn(0, 4);
  for (const auto& [name, metres] : document["widthsM"].members()) lexicon.widthsM[name] = metres.number();
  for (const Field& one : document["stuffs"].items())
    fill(lexicon.stuffs, one["words"], kit::readRestyling(one["material"]));
  for (const Field& one : document["sizes"].items()) fill(lexicon.sizes, one["words"], one["scale"].vec3());
  for (const Field& one : document["eras"].items()) fill(lexicon.eras, one["words"], one["kits"].texts());
  for (const Names& names : {keysOf(lexicon.colors.all()), keysOf(lexicon.shades.all()), keysOf(lexicon.stuffs.all()),
                             keysOf(lexicon.sizes.all()), keysOf(lexicon.eras.all())}) {
    for (const std::string& name : names) lexicon.qualities[name] = true;
  }
}

}  // namespace

bool Lexicon::describes(const Token& token) const {
  static constexpr std::array kEndings{"ed", "y", "ish", "ous", "ful", "less", "ic", "ive", "al", "0s", "ern", "ian"};
  return qualities.has(token.base) || hours.has(token.base) || weathers.has(token.base) || token.isOwner ||
         std::ranges::any_of(kEndings, [&](const char* ending) { return token.word.ends_with(ending); });
}

Lexicon readLexicon(const Field& document) {
  document.requireVersion();
  Lexicon lexicon;
  readGrammar(document, lexicon);
  readLists(document, lexicon);
  readAction(document["action"], lexicon.action);
  readQuantities(document, lexicon);
  readQualities(document, lexicon);
  return lexicon;
}

}  // namespace backlot::words
