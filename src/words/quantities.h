// Numbers in words: counts, measures and times by the clock.
#pragma once

#include "words/lexicon.h"

namespace backlot::words {

/// A value, and how many tokens said it.
template <class Value>
struct Said {
  size_t length;
  Value value;
};

/// Width, height and depth in metres, each 0 when unsaid. Each of these reads from the first token on.
/// "6 by 9 metres" is a width and a depth, "7 feet tall" a height, and a bare "65 inch" a width.
std::optional<Said<Vec3>> measureAt(Tokens tokens, const Lexicon& lexicon);

/// "3 am", "9:30 p.m.", "21:00", "three in the morning"
std::optional<Said<float>> hourAt(Tokens tokens, const Lexicon& lexicon);

/// "7", "twenty-four", "two dozen"
std::optional<Said<int>> countAt(Tokens tokens, const Lexicon& lexicon);

}  // namespace backlot::words
