#include "words/phrases.h"

#include <algorithm>

namespace backlot::words {
namespace {

template <class Match>
size_t lengthOf(const std::optional<Match>& match) {
  return match ? match->length : 0;
}

/// Each `take` uses up the tokens at the front that it understands, and says whether there were any.
class Reader {
 public:
  Reader(const std::string& text, const Vocabulary& vocabulary)
      : text_(text), vocabulary_(vocabulary), lexicon_(vocabulary.lexicon()), tokens_(tokenize(text)), rest_(tokens_) {}

  Description read() {
    phrase_.mark = '.';
    takeHeading();
    while (!rest_.empty()) {
      if (takeMark() || takeLongName() || takeSize() || takeClock() || takeTimeOrWeather() || takeSide() ||
          takeMotion() || takeCount() || takeLink() || takeDeterminer()) {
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

  void finishPhrase() {
    if (phrase_.words.empty() && !phrase_.sizeM) return;
    if (!phrase_.words.empty())
      phrase_.text = text_.substr(phrase_.words.front().begin, phrase_.words.back().end - phrase_.words.front().begin);
    phrase_.sentence = sentence_;
    phrase_.isListed = isListing_ && (phrase_.link == Link::None || phrase_.link == Link::And ||
                                      phrase_.link == Link::Or || phrase_.link == Link::With);
    phrase_.isNegated = isWithout_ || phrase_.determiner == Determiner::Negative;
    description_.phrases.push_back(std::exchange(phrase_, {}));
    if (description_.phrases.back().link == Link::Or) carryNegation();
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
    const Token* last = phrase_.words.empty() ? nullptr : &phrase_.words.back();
    if (mark == '.' && last != nullptr && lexicon_.abbreviations.has(last->base)) return skip(1);
    // "A small, dark room" is one phrase.
    const auto describes = [&](const Token& word) { return lexicon_.qualities.has(word.base); };
    if (mark == ',' && last != nullptr && std::ranges::all_of(phrase_.words, describes)) return skip(1);
    finishPhrase();
    isWithout_ = false;
    if (mark == '.') std::tie(isListing_, sentence_) = std::pair(false, sentence_ + 1);
    if (mark == ':') isListing_ = true;
    phrase_ = {.mark = mark};
    return skip(1);
  }

  /// A name of several words stays whole, whatever those words would do alone: "chest of drawers", "night club".
  bool takeLongName() {
    const size_t length =
        std::max(lengthOf(vocabulary_.pieces().atStart(rest_)), lengthOf(vocabulary_.kinds().atStart(rest_)));
    return length > 1 && takeWords(length);
  }

  [[nodiscard]] std::optional<double> numberAt(size_t at) const {
    if (at >= rest_.size()) return std::nullopt;
    const int* named = lexicon_.numbers.find(rest_[at].base);
    return named != nullptr ? std::optional<double>(*named) : rest_[at].number;
  }

  bool takeSize() {
    const auto unitAt = [&](size_t at) { return at < rest_.size() ? lexicon_.units.find(rest_[at].base) : nullptr; };
    const float* firstUnit = unitAt(1);
    const size_t by = firstUnit != nullptr ? 2 : 1;
    const std::optional<double> first = numberAt(0);
    const std::optional<double> second = numberAt(by + 1);
    if (!first) return false;
    if (!second || (rest_[by].word != "by" && rest_[by].word != "x")) return firstUnit != nullptr && skip(2);
    const float* secondUnit = unitAt(by + 2);
    const float unit = secondUnit != nullptr ? *secondUnit : (firstUnit != nullptr ? *firstUnit : 1);
    phrase_.sizeM =
        Vec2(std::min(*first, 1e9) * (firstUnit != nullptr ? *firstUnit : unit), std::min(*second, 1e9) * unit);
    return skip(by + (secondUnit != nullptr ? 3 : 2));
  }

  [[nodiscard]] std::string wordAt(size_t at) const { return at < rest_.size() ? rest_[at].word : ""; }

  /// "3 am", "9:30 p.m.", "21:00", "three in the morning"
  bool takeClock() {
    const std::optional<double> hour = numberAt(0);
    if (!hour || *hour > 24) return false;
    const bool hasMinutes =
        wordAt(1) == ":" && wordAt(2).size() == 2 && numberAt(2).value_or(60) < 60 && rest_[2].begin == rest_[1].end;
    const size_t digits = hasMinutes ? 3 : 1;
    const auto half = lexicon_.clockHalves.atStart(rest_.subspan(digits));
    if (!hasMinutes && !half) return false;
    const double whole = half ? std::fmod(*hour, 12) + *half->value : *hour;
    description_.hour = static_cast<float>(std::fmod(whole + (hasMinutes ? numberAt(2).value_or(0) / 60 : 0), 24));
    return skip(digits + lengthOf(half));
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
    return skip(std::max(lengthOf(hour), lengthOf(weather)));
  }

  /// "Inside a vault" and "a market, outdoors" say where the set is; "rain outside" does not.
  bool takeSide() {
    const auto side = lexicon_.sides.atStart(rest_);
    if (!side) return false;
    const bool standsAlone = phrase_.mark != ' ' && phrase_.words.empty() && rest_.data() != tokens_.data() &&
                             (rest_.data() - 1)->isMark && (rest_.size() == side->length || rest_[side->length].isMark);
    if (!description_.phrases.empty() && !standsAlone) return false;
    description_.indoors = description_.indoors.value_or(*side->value);
    return skip(side->length);
  }

  /// "A car driving home" and "a boat, moored". Before a noun, as in "two parked vans", it is one of that noun's words.
  bool takeMotion() {
    const auto motion = lexicon_.motions.atStart(rest_);
    if (!motion) return false;
    const Tokens after = rest_.subspan(motion->length);
    const auto kind = vocabulary_.kinds().atEnd(phrase_.words);
    const bool endsAClause = after.empty() || after[0].isMark || lexicon_.links.atStart(after);
    if (!endsAClause && !(kind && (*kind->value)->isVehicle)) return false;
    // In "a street with a van parked by it", only the van stands still.
    description_.isStill |= !*motion->value && (phrase_.words.empty() || (kind && !isListing_));
    finishPhrase();
    phrase_ = {.mark = phrase_.mark, .link = Link::Other};
    return skip(motion->length);
  }

  bool takeCount() {
    const auto amount = lexicon_.amounts.atStart(rest_);
    const auto number = lexicon_.numbers.atStart(rest_);
    if (amount && lengthOf(amount) >= lengthOf(number)) {
      const bool trails = rest_.size() == amount->length || rest_[amount->length].isMark ||
                          lexicon_.links.has(rest_[amount->length].base);
      if (!trails) finishPhrase();
      phrase_.count = phrase_.count.value_or(*amount->value);
      return skip(amount->length);
    }
    const double value = number ? *number->value : rest_[0].number.value_or(-1);
    const bool isAYear = !number && value >= 1000 && value <= 2200 && phrase_.determiner != Determiner::None;
    if (value < 0 || isAYear) return false;
    finishPhrase();
    // "Twenty-four" adds, and "two dozen" multiplies.
    const double before = phrase_.isCountExact ? phrase_.count.value_or(0) : 0;
    phrase_.count = static_cast<int>(std::min(before > 0 && value > before ? before * value : before + value, 1e9));
    phrase_.isCountExact = true;
    return skip(std::max<size_t>(lengthOf(number), 1));
  }

  bool takeLink() {
    const auto match = lexicon_.links.atStart(rest_);
    if (!match) return false;
    const Link link = *match->value;
    const auto describes = [&](const Token& word) { return lexicon_.qualities.has(word.base); };
    if (link == Link::And && !phrase_.words.empty() && std::ranges::all_of(phrase_.words, describes)) return skip(1);
    finishPhrase();
    if (link != Link::And && link != Link::Or) isWithout_ = link == Link::Without;
    if (link == Link::With) isListing_ = true;
    phrase_ = {.mark = phrase_.mark, .link = link == Link::Other && phrase_.link == Link::With ? Link::With : link};
    return skip(match->length);
  }

  bool takeDeterminer() {
    const auto match = lexicon_.determiners.atStart(rest_);
    if (!match) return false;
    finishPhrase();
    if (phrase_.determiner != Determiner::Negative) phrase_.determiner = *match->value;
    return skip(match->length);
  }

  const std::string& text_;
  const Vocabulary& vocabulary_;
  const Lexicon& lexicon_;
  std::vector<Token> tokens_;
  Tokens rest_;
  Description description_;
  Phrase phrase_;
  int sentence_ = 0;
  bool isListing_ = false;
  bool isWithout_ = false;
};

}  // namespace

Description describe(const std::string& text, const Vocabulary& vocabulary) { return Reader(text, vocabulary).read(); }

}  // namespace backlot::words
