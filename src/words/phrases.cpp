#include "words/phrases.h"

#include <algorithm>

#include "words/quantities.h"
#include "words/verbs.h"

namespace backlot::words {
namespace {

using Role = Part::Role;

/// With the plurals that no ending gives away: "mice", "candelabra".
std::vector<Token> tokensOf(const std::string& text, const Vocabulary& vocabulary) {
  const WordNet& wordNet = vocabulary.wordNet();
  std::vector<Token> tokens = tokenize(text);
  for (Token& token : tokens) {
    if (token.isMark || wordNet.has(WordClass::Noun, token.base) || vocabulary.pieces().has(token.base)) continue;
    const std::string base = singular(wordNet.baseOf(WordClass::Noun, token.word));
    if (vocabulary.pieces().has(base)) token.base = base;
  }
  return tokens;
}

/// Each `take` uses up the tokens at the front that it understands, and says whether there were any.
class Reader {
 public:
  Reader(const std::string& text, const Vocabulary& vocabulary)
      : text_(text),
        vocabulary_(vocabulary),
        lexicon_(vocabulary.lexicon()),
        tokens_(tokensOf(text, vocabulary)),
        rest_(tokens_) {}

  Description read() {
    phrase_.mark = '.';
    takeHeading();
    while (!rest_.empty()) {
      if (takeMark() || takeLongName() || takeMeasure() || takeClock() || takeTimeOrWeather() || takeSide() ||
          takeMotion() || takeWhatItIsUnder() || takeCompound() || takeAside() || takeCount() || takeLink() ||
          takeDeterminer() || takeVerb()) {
        continue;
      }
      takeWords(1);
    }
    finishPhrase();
    return std::move(description_);
  }

 private:
  bool skip(size_t count) {
    rest_ = rest_.subspan(count);
    return count > 0;
  }

  bool takeWords(size_t count) {
    std::ranges::copy(rest_.first(count), std::back_inserter(phrase_.words));
    return skip(count);
  }

  /// Ends the phrase with a part that comes between it and the next.
  void add(Part part) {
    finishPhrase();
    description_.parts.push_back(part);
    phrase_ = {.mark = phrase_.mark, .link = part.link};
  }

  /// "A small, dark room" and "a red and white rug" are each one phrase.
  [[nodiscard]] bool awaitsItsHead(size_t after) const {
    const Tokens next = rest_.subspan(after);
    const auto describes = [&](const Token& word) {
      return word.joinsNext || lexicon_.qualities.has(word.base) || !hasAHead({.words = {word}}, vocabulary_);
    };
    return !phrase_.words.empty() && std::ranges::all_of(phrase_.words, describes) && !next.empty() &&
           !lexicon_.determiners.atStart(next) && !countAt(next, lexicon_) && !lexicon_.links.atStart(next);
  }

  void finishPhrase(bool isFollowedByANoun = false) {
    const bool standsAlone = !phrase_.isBare() && phrase_.determiner != Determiner::Negative && !isFollowedByANoun;
    if (phrase_.words.empty() && phrase_.sizeM == Vec3(0) && !standsAlone) return;
    nameTheHeap();
    if (!phrase_.words.empty())
      phrase_.text = text_.substr(phrase_.words.front().begin, phrase_.words.back().end - phrase_.words.front().begin);
    // "A chest open to the room" is an open chest.
    std::vector<Token>& words = phrase_.words;
    const bool trails = words.size() > 1 && lexicon_.qualities.has(words.back().word) &&
                        !lexicon_.stuffs.has(words.back().word) && !vocabulary_.pieces().atEnd(words) &&
                        !vocabulary_.kinds().atEnd(words);
    if (trails && vocabulary_.pieces().atEnd(Tokens(words).first(words.size() - 1)))
      std::rotate(words.begin(), words.end() - 1, words.end());
    phrase_.sentence = sentence_;
    phrase_.isListed =
        isListing_ && (phrase_.link == Link::None || phrase_.link == Link::And || phrase_.link == Link::Or ||
                       phrase_.link == Link::With || phrase_.link == Link::Holding);
    phrase_.isNegated = isWithout_ || phrase_.determiner == Determiner::Negative;
    description_.parts.push_back({.role = Role::Noun, .phrase = description_.phrases.size()});
    description_.phrases.push_back(std::exchange(phrase_, {}));
    if (description_.phrases.back().link == Link::Or) carryNegation();
  }

  /// "A stack of old trays" is the one piece of that name, and not several trays.
  void nameTheHeap() {
    const Tokens heap = std::exchange(heap_, {});
    std::vector<Token>& words = phrase_.words;
    for (size_t length = words.size(); length > 0 && !heap.empty(); --length) {
      if (!vocabulary_.pieces().has(keyOf(heap) + " " + keyOf(Tokens(words).last(length)))) continue;
      const auto first = words.insert(words.end() - static_cast<ptrdiff_t>(length), heap.begin(), heap.end());
      words.front().begin = first->begin;
      if (!phrase_.isCountExact) phrase_.count = heap.front().isPlural() ? std::nullopt : std::optional(1);
      return;
    }
  }

  /// "No sofa, rug or lamp" denies all three.
  void carryNegation() {
    std::vector<Phrase>& phrases = description_.phrases;
    auto first = phrases.rbegin() + 1;
    while (first != phrases.rend() && !first->isNegated && first->mark == ',' && first->determiner == Determiner::None)
      ++first;
    if (first == phrases.rend() || !first->isNegated) return;
    std::for_each(phrases.rbegin(), first, [](Phrase& phrase) { phrase.isNegated = true; });
  }

  void takeHeading() {
    while (!rest_.empty() && (lexicon_.headings.has(rest_[0].base) || rest_[0].isMark)) {
      if (const bool* indoors = lexicon_.sides.find(rest_[0].base)) {
        description_.isHeading = true;
        description_.indoors = description_.indoors.value_or(*indoors);
      }
      skip(1);
    }
  }

  bool takeMark() {
    if (!rest_[0].isMark) return false;
    const char mark = rest_[0].word[0];
    if (mark == '.' && lexicon_.abbreviations.has(phrase_.head())) return skip(1);
    if (mark == ',' && awaitsItsHead(1)) return skip(1);
    add(mark == ';' ? Part{Role::Link, Link::Break} : Part{mark == '.' ? Role::Stop : Role::Comma});
    isWithout_ = false;
    if (mark == '.')
      std::tie(isListing_, sentence_, sentenceStart_) = std::tuple(false, sentence_ + 1, description_.parts.size());
    if (mark == ':') isListing_ = true;
    phrase_ = {.mark = mark == ';' ? ',' : mark};
    return skip(1);
  }

  [[nodiscard]] std::optional<Part> verbAfter(size_t count) const {
    Phrase phrase = phrase_;
    std::ranges::copy(rest_.first(count), std::back_inserter(phrase.words));
    return verbAt(rest_.subspan(count), {phrase, std::span(description_.parts).subspan(sentenceStart_)}, vocabulary_);
  }

  /// A name of several words stays whole, whatever those words would do alone: "chest of drawers", "night club".
  /// An element's id, such as "table_lamp_2", is longer still.
  bool takeLongName() {
    const auto end = std::ranges::find(rest_, false, &Token::joinsNext);
    if (end != rest_.begin() && end != rest_.end() && end->number && text_[end->begin - 1] == '_') return false;
    size_t length =
        std::max({lengthOf(vocabulary_.pieces().atStart(rest_)), lengthOf(vocabulary_.kinds().atStart(rest_)),
                  lengthOf(lexicon_.qualities.atStart(rest_)), lengthOf(lexicon_.mounts.atStart(rest_))});
    // In "a snowy mountain village", it is the village that is snowy.
    const bool opensWithWeather = lexicon_.weathers.has(rest_[0].base) && !lexicon_.qualities.has(rest_[0].base) &&
                                  vocabulary_.wordNet().has(WordClass::Adjective, rest_[0].word);
    if (length < 2 || (opensWithWeather && vocabulary_.kinds().atStart(rest_.subspan(length)))) return false;
    // "A shelf stands in the corner" has no stand-in.
    if (const std::optional<Part> verb = verbAfter(0);
        verb && verb->link != Link::Other &&
        (verb->isFinite() || lexicon_.links.has(rest_[1].base) || !vocabulary_.pieces().atStart(rest_)))
      return false;
    // "A TV stands by the wall" has no TV stand.
    const Token& last = rest_[length - 1];
    const auto piece = vocabulary_.pieces().atStart(rest_);
    const bool isAPluralName = lengthOf(piece) == length && piece->value->front().isPlural;
    const std::optional<Part> verb =
        lexicon_.verbs.has(last.base) && (!phrase_.isBare() || rest_[length - 2].isPlural()) && !isAPluralName
            ? verbAfter(length - 1)
            : std::nullopt;
    const auto next = lexicon_.links.atStart(rest_.subspan(length));
    const bool endsInAVerb =
        verb && (verb->isFinite() || (next && (*next->value == Link::Against || *next->value == Link::Under)));
    if (endsInAVerb || (length < rest_.size() && last.joinsNext && rest_[length - 2].end + 1 == last.begin &&
                        !rest_[length - 2].joinsNext))
      --length;
    return length > 1 && takeWords(length);
  }

  bool takeMeasure() {
    const auto measure = measureAt(rest_, lexicon_);
    if (!measure) return false;
    // "5 m long and 4 m wide"
    Vec3 sizeM = measure->value;
    if (phrase_.sizeM.x > 0 && sizeM.z == 0) std::swap(sizeM.x, sizeM.z);
    phrase_.sizeM = glm::max(phrase_.sizeM, sizeM);
    skip(measure->length);
    if (rest_.size() > 1 && (rest_[0].word == "and" || rest_[0].word == ",") && measureAt(rest_.subspan(1), lexicon_))
      skip(1);
    return true;
  }

  bool takeClock() {
    const auto hour = hourAt(rest_, lexicon_);
    if (hour) description_.hour = hour->value;
    return hour && skip(hour->length);
  }

  bool takeTimeOrWeather() {
    const auto hour = lexicon_.hours.atStart(rest_);
    const auto weather = lexicon_.weathers.atStart(rest_);
    if (hour && !description_.hour) description_.hour = *hour->value;
    if (weather && !isWithout_ && phrase_.determiner != Determiner::Negative) {
      for (const std::string& id : *weather->value) {
        if (!contains(description_.weather, id)) description_.weather.push_back(id);
      }
    }
    // "Smoky" fills the air, and still says how its noun looks.
    if (!hour && lengthOf(weather) == 1 && lexicon_.qualities.has(rest_[0].base)) return false;
    const Tokens said = rest_.first(std::max(lengthOf(hour), lengthOf(weather)));
    if (!skip(said.size())) return false;
    const Lead lead{phrase_, std::span(description_.parts).subspan(sentenceStart_)};
    if (const std::optional<Part> verb = isListing_ ? std::nullopt : verbAfterWeather(said, rest_, lead, vocabulary_)) {
      phrase_ = {.mark = phrase_.mark};
      return takeVerb(*verb);
    }
    // "In the rain" leaves no phrase behind, and "rain sweeps the deck" leaves a subject.
    if (phrase_.words.empty() && lexicon_.endsAPhrase(rest_)) {
      if (!description_.parts.empty() && saysWhere(description_.parts.back().link)) description_.parts.pop_back();
      phrase_ = {.mark = phrase_.mark, .link = phrase_.link};
    }
    return true;
  }

  /// "Inside a vault" and "a market, outdoors" say where the set is; "rain outside" and "Outside, it rains" do not.
  bool takeSide() {
    const auto side = lexicon_.sides.atStart(rest_);
    if (!side) return false;
    const bool standsAlone = phrase_.mark != ' ' && phrase_.words.empty() && rest_.data() != tokens_.data() &&
                             (rest_.data() - 1)->isMark && (rest_.size() == side->length || rest_[side->length].isMark);
    const bool opensALaterSentence =
        phrase_.mark == '.' && rest_.size() > side->length && rest_[side->length].word == ",";
    if (!description_.phrases.empty() && (!standsAlone || opensALaterSentence)) return false;
    description_.indoors = description_.indoors.value_or(*side->value);
    return skip(side->length);
  }

  /// "A car driving home" and "a boat, moored". Before a noun, as in "two parked vans", it is one of that noun's words.
  bool takeMotion() {
    const auto motion = lexicon_.motions.atStart(rest_);
    if (!motion) return false;
    const auto kind = vocabulary_.kinds().atEnd(phrase_.words);
    if (!lexicon_.endsAPhrase(rest_.subspan(motion->length)) && !(kind && (*kind->value)->isVehicle)) return false;
    // In "a street with a van parked by it", only the van stands still.
    description_.isStill |= !*motion->value && (phrase_.words.empty() || (kind && !isListing_));
    add({.role = Role::Verb, .form = Form::Participle});
    phrase_.link = Link::Other;
    return skip(motion->length);
  }

  /// "Under water" and "under the sea" are the one word that a pattern goes by, and stand apart from what is there.
  bool takeWhatItIsUnder() {
    const auto link = lexicon_.links.atStart(rest_);
    const bool isApart = link && *link->value == Link::Under;
    const size_t last =
        isApart ? link->length + lengthOf(lexicon_.determiners.atStart(rest_.subspan(link->length))) : 0;
    if (last >= rest_.size() || (!isApart && !hasAHead(phrase_, vocabulary_))) return false;
    const std::string word = isApart ? rest_[0].word + rest_[last].word : rest_[0].word;
    const auto goesByIt = [&](const Pattern& pattern) { return contains(pattern.keys, word); };
    const bool opensWithUnder = std::ranges::any_of(lexicon_.links.all(), [&](const auto& one) {
      return one.second == Link::Under && word.starts_with(one.first);
    });
    if (!opensWithUnder || !lexicon_.endsAPhrase(rest_.subspan(last + 1)) ||
        std::ranges::none_of(vocabulary_.patterns(), goesByIt))
      return false;
    add({Role::Comma});
    phrase_ = {.words = {{word, word, rest_[0].begin, rest_[last].end}}, .mark = ',', .link = Link::Under};
    return skip(last + 1);
  }

  /// "Two-seat" is no count, and "walk-in" has no link.
  bool takeCompound() {
    if (!rest_[0].joinsNext) return false;
    const size_t length = std::ranges::find(rest_, false, &Token::joinsNext) - rest_.begin() + 1;
    const auto count = countAt(rest_, lexicon_);
    const size_t otherwise = std::max(
        {count ? count->length : 0, lengthOf(lexicon_.links.atStart(rest_)), lengthOf(lexicon_.asides.atStart(rest_))});
    return otherwise < length && takeWords(std::min(length, rest_.size()));
  }

  bool takeAside() {
    const std::string& word = rest_[0].word;
    const bool isAnAdverb = word.ends_with("ly") && vocabulary_.wordNet().has(WordClass::Adverb, word) &&
                            !vocabulary_.wordNet().has(WordClass::Noun, word);
    const bool stresses = word == "right" && phrase_.isBare() && rest_.size() > 1 && rest_[1].word != "of" &&
                          lexicon_.links.atStart(rest_.subspan(1));
    const size_t length = std::max<size_t>(lengthOf(lexicon_.asides.atStart(rest_)), isAnAdverb || stresses ? 1 : 0);
    return length >= std::max(lengthOf(lexicon_.links.atStart(rest_)), lengthOf(lexicon_.amounts.atStart(rest_))) &&
           skip(length);
  }

  bool takeCount() {
    if (const auto pair = lexicon_.pairs.atStart(rest_)) {
      // Whatever was said before it, as in "a matching pair of lamps", is said of what follows.
      std::tie(phrase_.count, phrase_.isCountExact, phrase_.isInPairs) =
          std::tuple(phrase_.count.value_or(1), true, true);
      return skip(pair->length);
    }
    const auto amount = lexicon_.amounts.atStart(rest_);
    const auto count = countAt(rest_, lexicon_);
    if (amount && amount->length >= (count ? count->length : 0)) {
      const Tokens after = rest_.subspan(amount->length);
      const bool trails = after.empty() || after[0].isMark || lexicon_.links.has(after[0].base);
      if (!trails && hasAHead(phrase_, vocabulary_)) finishPhrase();
      phrase_.count = phrase_.count.value_or(*amount->value);
      if (!trails) heap_ = rest_.first(amount->length).subspan(lengthOf(lexicon_.determiners.atStart(rest_)));
      return skip(amount->length);
    }
    const bool isAYear = count && rest_[0].number && count->value >= 1000 && count->value <= 2200 &&
                         phrase_.determiner != Determiner::None;
    if (!count || isAYear) return false;
    finishPhrase(true);
    std::tie(phrase_.count, phrase_.isCountExact) = std::pair(count->value, true);
    return skip(count->length);
  }

  bool takeLink() {
    const auto match = lexicon_.links.atStart(rest_);
    const bool isRelative = rest_[0].word == "that" && hasAHead(phrase_, vocabulary_) && rest_.size() > 1 &&
                            !vocabulary_.wordNet().baseOf(WordClass::Verb, rest_[1].word).empty();
    if (!match && !isRelative) return false;
    const Link link = match ? *match->value : Link::Which;
    const size_t length = std::max<size_t>(lengthOf(match), 1);
    if (link == Link::And && awaitsItsHead(length)) return skip(length);
    // "The opposite wall", "an overhead lamp".
    if (length == 1 && saysWhere(link) && phrase_.words.empty() && phrase_.determiner != Determiner::None &&
        rest_.size() > 1 && !rest_[1].isMark && !lexicon_.determiners.atStart(rest_.subspan(1))) {
      return takeWords(1);
    }
    add({Role::Link, link});
    if (link != Link::And && link != Link::Or) isWithout_ = link == Link::Without;
    if (link == Link::With) isListing_ = true;
    const bool isLone = lengthOf(lexicon_.loneLinks.atStart(rest_)) == length;
    skip(length);
    if (isLone && !rest_.empty() && rest_[0].word != "the") description_.parts.push_back({Role::Comma});
    return true;
  }

  bool takeDeterminer() {
    const auto match = lexicon_.determiners.atStart(rest_);
    if (!match) return false;
    finishPhrase(true);
    if (phrase_.determiner != Determiner::Negative) phrase_.determiner = *match->value;
    if (rest_[0].word == "both") phrase_.count = 2;
    if (rest_[0].word == "some" && rest_.size() > 1) phrase_.determiner = Determiner::None;
    return skip(match->length);
  }

  bool takeVerb() {
    const std::optional<Part> verb = verbAfter(0);
    return verb && takeVerb(*verb);
  }

  bool takeVerb(Part verb) {
    const bool hasAnAgent =
        rest_.size() > 1 && (rest_[1].word == "with" ||
                             (rest_[1].word == "by" && (verb.link != Link::None || rest_[0].word == "anchored")));
    verb.isPassive = verb.form == Form::Participle && !rest_[0].word.ends_with("ing") && hasAnAgent;
    const bool lists = verb.isPassive || verb.link == Link::Holding;
    add(verb);
    phrase_.link = lists ? Link::With : Link::Other;
    isListing_ |= lists;
    isWithout_ = false;
    return skip(verb.isPassive || (verb.link == Link::Holding && rest_.size() > 1 && rest_[1].word == "of") ? 2 : 1);
  }

  const std::string& text_;
  const Vocabulary& vocabulary_;
  const Lexicon& lexicon_;
  std::vector<Token> tokens_;
  Tokens rest_;
  Tokens heap_;  ///< The loose amount that the phrase opened with: "stack of".
  Description description_;
  Phrase phrase_;
  int sentence_ = 0;
  size_t sentenceStart_ = 0;  ///< Among the parts.
  bool isListing_ = false;
  bool isWithout_ = false;
};

}  // namespace

Description describe(const std::string& text, const Vocabulary& vocabulary) { return Reader(text, vocabulary).read(); }

}  // namespace backlot::words
