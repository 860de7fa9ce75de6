// A description cut into noun phrases, each with the word that led to it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "words/vocabulary.h"

namespace backlot::words {

struct Phrase {
  std::vector<Token> words;  ///< Its modifiers, then its head.
  std::string text;          ///< Those words as the user wrote them.
  char mark = ' ';           ///< The mark just before it; '.' when it opens a sentence.
  Link link = Link::None;
  int sentence = 0;
  Determiner determiner = Determiner::None;
  std::optional<int> count;
  bool isCountExact = false;
  std::optional<Vec2> sizeM;  ///< "6 by 9 metres"
  bool isListed = false;      ///< It follows a colon or a "with", and so is meant as a thing.
  bool isNegated = false;
};

struct Description {
  std::vector<Phrase> phrases;
  bool isHeading = false;       ///< It opens with INT. or EXT.
  std::optional<bool> indoors;  ///< As that, or a word such as "inside" before the first noun, says.
  std::optional<float> hour;
  Names weather;
  bool isStill = false;  ///< Something is said to be parked or moored, other than by a word before its noun.
};

Description describe(const std::string& text, const Vocabulary& vocabulary);

}  // namespace backlot::words
