// A description cut into noun phrases, and the verbs, links and marks between them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "words/vocabulary.h"

namespace backlot::words {

struct Phrase {
  std::vector<Token> words;  ///< Its modifiers, then its head. None for "two", "another" or a measure alone.
  std::string text;          ///< Those words as the user wrote them.
  char mark = ' ';           ///< The mark just before it; '.' when it opens a sentence.
  Link link = Link::None;    ///< Of the last word before it.
  int sentence = 0;
  Determiner determiner = Determiner::None;
  std::optional<int> count;
  bool isCountExact = false;
  bool isInPairs = false;  ///< The count is of pairs.
  Vec3 sizeM{0};           ///< As far as it is stated.
  bool isListed = false;   ///< It follows a colon or a "with", and so is meant as a thing.
  bool isNegated = false;

  [[nodiscard]] bool isBare() const { return determiner == Determiner::None && !count; }
  /// "The lamp" or "her lamp", which may have been named before.
  [[nodiscard]] bool isKnown() const { return determiner >= Determiner::Each && determiner != Determiner::Negative; }
  [[nodiscard]] bool isSingular() const {
    return count.value_or(determiner == Determiner::Indefinite || determiner == Determiner::Each ? 1 : 0) == 1 &&
           !isInPairs;
  }
  [[nodiscard]] std::string head() const { return words.empty() ? "" : words.back().base; }
};

/// "Stands" is finite, "stand" is finite and plural, and "standing" or "placed" is a participle.
enum class Form { Finite, Plural, Participle };

struct Part {
  enum class Role { Noun, Verb, Link, Comma, Stop };

  Role role;
  Link link = Link::None;  ///< A verb has one too.
  size_t phrase = 0;       ///< Of a noun.
  Form form = Form::Finite;
  bool isPassive = false;  ///< "Flanked by" and "topped with", whose object does it.
  bool isCarrying = false;

  [[nodiscard]] bool isFinite() const { return role == Role::Verb && form != Form::Participle; }
  [[nodiscard]] bool is(Link wanted) const { return role == Role::Link && link == wanted; }
  [[nodiscard]] bool joins() const { return role == Role::Comma || is(Link::And) || is(Link::Or); }
};

struct Description {
  std::vector<Phrase> phrases;
  std::vector<Part> parts;
  bool isHeading = false;       ///< It opens with INT. or EXT.
  std::optional<bool> indoors;  ///< As that, or a word such as "inside" before the first noun, says.
  std::optional<float> hour;
  Names weather;
  bool isStill = false;  ///< Something is said to be parked or moored, other than by a word before its noun.
};

Description describe(const std::string& text, const Vocabulary& vocabulary);

}  // namespace backlot::words
