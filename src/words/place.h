// Which place a description is: its kind, indoors or out, and the pattern that builds it. docs/words.md has the rules.
#pragma once

#include <optional>

#include "words/phrases.h"

namespace backlot::words {

struct Place {
  const Kind* kind = nullptr;
  const Phrase* phrase = nullptr;    ///< The one that names it.
  Tokens name;                       ///< The words of that phrase that are the kind's name.
  const Pattern* pattern = nullptr;  ///< Null when it is built as the plain room or open air.
  bool indoors = true;
  Vec3 sizeM{0};                      ///< As far as it is stated, with the longer side as its width.
  const Phrase* qualifier = nullptr;  ///< Another that is part of its kind's name: "sand" in "desert, sand".
  bool isAGuess = false;              ///< Its kind is only the nearest to what was named.

  /// The words of its phrase before its name: "smoky" in "a smoky jazz club".
  [[nodiscard]] Tokens modifiers() const {
    return phrase == nullptr ? Tokens() : Tokens(phrase->words.data(), name.data());
  }
};

/// `askedIndoors` is the type of set that the caller wants, which yields only to a pattern that the words name.
Place placeOf(const Description& description, const Vocabulary& vocabulary, std::optional<bool> askedIndoors = {});

/// The kind that a word is only when it stands alone, which has it as a heading among its names: "EXT. SPACE".
const Kind* kindOfALoneWord(const Phrase& phrase, const Vocabulary& vocabulary);

/// The pattern that the kind's bare name chooses, when one fits the floor.
const Pattern* patternOf(const Kind& kind, std::optional<Vec2> floorM, const Vocabulary& vocabulary);

}  // namespace backlot::words
