// The word lists that descriptions are read with: library/words/english.words.json.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "set/thing.h"
#include "words/tokens.h"

namespace backlot::words {

/// Values by names of one word or several, in the singular or the plural.
template <class Value>
class Glossary {
 public:
  static constexpr size_t kLongestName = 5;
  struct Match {
    size_t length;
    const Value* value;
  };

  Value& operator[](std::string_view name) { return values_[keyOf(name)]; }
  [[nodiscard]] const std::map<std::string, Value>& all() const { return values_; }
  [[nodiscard]] const Value* find(const std::string& key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? nullptr : &found->second;
  }
  [[nodiscard]] bool has(const std::string& key) const { return values_.contains(key); }

  /// The longest name that the tokens begin with.
  [[nodiscard]] std::optional<Match> atStart(Tokens tokens) const {
    return longest(tokens.size(), [&](size_t length) { return tokens.first(length); });
  }
  /// The longest name that they end with.
  [[nodiscard]] std::optional<Match> atEnd(Tokens tokens) const {
    return longest(tokens.size(), [&](size_t length) { return tokens.last(length); });
  }

 private:
  template <class Cut>
  [[nodiscard]] std::optional<Match> longest(size_t most, Cut cut) const {
    for (size_t length = std::min(most, kLongestName); length > 0; --length) {
      if (const Value* value = find(keyOf(cut(length)))) return Match{length, value};
    }
    return std::nullopt;
  }

  std::map<std::string, Value> values_;
};

using WordList = Glossary<bool>;

/// What a word between phrases does.
enum class Link {
  None,
  Other,
  And,
  Or,
  With,
  Without,
  Within,
  Of,
  On,
  Beside,
  Around,
  Above,
  Under,
  Near,
  Before,
  Behind,
  Facing
};

enum class Determiner { None, Indefinite, Definite, Possessive, Negative };

struct Lexicon {
  Glossary<Link> links;
  Glossary<Determiner> determiners;
  Glossary<int> numbers;  ///< Exact: "three", "a pair of".
  Glossary<int> amounts;  ///< Loose: "a few", "all round".
  Glossary<float> units;  ///< Metres to each.
  Glossary<float> hours;
  Glossary<int> clockHalves;  ///< What follows an hour of the twelve-hour clock, and the hours that it adds.
  Glossary<Names> weathers;
  Glossary<bool> sides;    ///< True for indoors.
  Glossary<bool> motions;  ///< True for "driving", and false for "parked".
  WordList headings;       ///< "INT" and "EXT".
  WordList abbreviations;  ///< Their full stops end nothing.
  WordList pronouns;
  WordList qualities;  ///< How something looks. Never a thing, and never chooses a pattern.
  WordList fillers;    ///< "area" in "a kitchen area".
  WordList roomParts;
  WordList people;
  WordList bodyParts;
  WordList everywhere;  ///< Things that any place has.

  /// A listed quality, or a word that ends as adjectives do.
  [[nodiscard]] bool describes(const Token& token) const;
};

Lexicon readLexicon(const Field& document);

}  // namespace backlot::words
