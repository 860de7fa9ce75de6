#include "words/lexicon.h"

#include <algorithm>
#include <array>
#include <sstream>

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

}  // namespace

bool Lexicon::describes(const Token& token) const {
  static constexpr std::array kEndings{"ed", "y", "ish", "ous", "ful", "less", "ic", "ive", "al", "0s", "ern", "ian"};
  return qualities.has(token.base) || hours.has(token.base) || weathers.has(token.base) || token.isOwner ||
         std::ranges::any_of(kEndings, [&](const char* ending) { return token.word.ends_with(ending); });
}

Lexicon readLexicon(const Field& document) {
  static constexpr std::array<Named<Link>, 16> kLinks{{{"other", Link::Other},
                                                       {"and", Link::And},
                                                       {"or", Link::Or},
                                                       {"with", Link::With},
                                                       {"without", Link::Without},
                                                       {"within", Link::Within},
                                                       {"of", Link::Of},
                                                       {"on", Link::On},
                                                       {"beside", Link::Beside},
                                                       {"around", Link::Around},
                                                       {"above", Link::Above},
                                                       {"under", Link::Under},
                                                       {"near", Link::Near},
                                                       {"before", Link::Before},
                                                       {"behind", Link::Behind},
                                                       {"facing", Link::Facing}}};
  static constexpr std::array<Named<Determiner>, 4> kDeterminers{{{"indefinite", Determiner::Indefinite},
                                                                  {"definite", Determiner::Definite},
                                                                  {"possessive", Determiner::Possessive},
                                                                  {"negative", Determiner::Negative}}};
  static constexpr std::array<Named<bool>, 2> kSides{{{"indoors", true}, {"outdoors", false}}};
  static constexpr std::array<Named<WordList Lexicon::*>, 9> kLists{{{"headings", &Lexicon::headings},
                                                                     {"abbreviations", &Lexicon::abbreviations},
                                                                     {"pronouns", &Lexicon::pronouns},
                                                                     {"qualities", &Lexicon::qualities},
                                                                     {"fillers", &Lexicon::fillers},
                                                                     {"roomParts", &Lexicon::roomParts},
                                                                     {"people", &Lexicon::people},
                                                                     {"bodyParts", &Lexicon::bodyParts},
                                                                     {"everywhere", &Lexicon::everywhere}}};
  document.requireVersion();
  Lexicon lexicon;
  fillByName(lexicon.links, document["links"], kLinks);
  fillByName(lexicon.determiners, document["determiners"], kDeterminers);
  fillByName(lexicon.sides, document["sides"], kSides);
  fillByName(lexicon.motions, document["motions"], std::array<Named<bool>, 2>{{{"moving", true}, {"still", false}}});
  for (const auto& [name, list] : kLists) fill(lexicon.*list, document[name], true);
  for (const auto& [name, count] : document["numbers"].members())
    lexicon.numbers[name] = count.wholeIn(0, 1'000'000'000);
  for (const auto& [name, count] : document["amounts"].members()) lexicon.amounts[name] = count.wholeIn(1, 100);
  for (const auto& [name, metres] : document["units"].members()) lexicon.units[name] = metres.number();
  fillByName(lexicon.clockHalves, document["clock"], std::array<Named<int>, 2>{{{"am", 0}, {"pm", 12}}});
  for (const Field& time : document["times"].items()) fill(lexicon.hours, time["words"], time["hour"].numberIn(0, 24));
  for (const Field& sky : document["weathers"].items()) fill(lexicon.weathers, sky["words"], sky["weather"].texts());
  return lexicon;
}

}  // namespace backlot::words
