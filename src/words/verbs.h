// Whether a word is a verb where it stands: "stands" in "the lamp stands", but not in "two lamp stands".
#pragma once

#include "words/phrases.h"

namespace backlot::words {

/// What has been read before the word.
struct Lead {
  const Phrase& phrase;            ///< The noun phrase that it would otherwise join.
  std::span<const Part> sentence;  ///< The parts of its sentence before that.
};

/// The verb that the first of the tokens is, if it is one.
std::optional<Part> verbAt(Tokens tokens, const Lead& lead, const Vocabulary& vocabulary);

/// The same after a word for the weather or the hour, when that is its subject: "rain drums on the roof".
std::optional<Part> verbAfterWeather(Tokens weather, Tokens tokens, const Lead& lead, const Vocabulary& vocabulary);

/// Whether the phrase so far ends in a word that could be its head.
bool hasAHead(const Phrase& phrase, const Vocabulary& vocabulary);

}  // namespace backlot::words
