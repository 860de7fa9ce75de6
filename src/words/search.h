// Pieces found by some of their words.
#pragma once

#include "words/vocabulary.h"

namespace backlot::words {

/// The pieces that best answer to a search, best first.
std::vector<const kit::Entry*> search(const std::string& text, const Vocabulary& vocabulary);

/// The end of a message about words that name no piece: the word that was likely meant, or the nearest pieces.
std::string hintFor(Tokens words, const Vocabulary& vocabulary);

/// `; did you mean "kitchen"?` when the last word is no English, and is a slip away from one of the names.
std::string respelling(Tokens words, const Names& names, const Vocabulary& vocabulary);

}  // namespace backlot::words
