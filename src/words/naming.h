// Which piece a noun phrase means.
#pragma once

#include <optional>

#include "words/phrases.h"

namespace backlot::words {

/// What tips the choice among pieces of one name.
struct Leaning {
  bool indoors = true;
  Names refs;  ///< The pieces that the place has anyway.
  bool isOnASurface = false;
};

struct Meaning {
  const kit::Entry* entry = nullptr;
  Names anyOf;  ///< Every piece that would answer.
  Token head;
  bool isOnePiece = false;  ///< Its name is a plural: "curtains".
  bool isStandIn = false;   ///< It answers to the head alone: a chair for a "deck chair".
};

/// The head noun decides, and the longest name wins.
std::optional<Meaning> meaningOf(const Phrase& phrase, const Leaning& leaning, const Vocabulary& vocabulary);

/// The pieces that best answer to a search, best first.
std::vector<const kit::Entry*> search(const std::string& text, const Vocabulary& vocabulary);

}  // namespace backlot::words
