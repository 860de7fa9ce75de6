// Which piece a noun phrase means.
#pragma once

#include <optional>

#include "words/vocabulary.h"

namespace backlot::words {

/// What tips the choice among pieces of one name.
struct Leaning {
  bool indoors = true;
  Names refs;   ///< The pieces that the place has anyway.
  Names place;  ///< The words of its name: a "vanity" in a bathroom is a bathroom vanity.
  std::optional<kit::Mount> mount;
};

struct Meaning {
  const kit::Entry* entry = nullptr;
  Names anyOf;               ///< Every piece that would answer.
  bool isOnePiece = false;   ///< Its name is a plural: "curtains".
  bool isStandIn = false;    ///< It is only near: a chair for a "barber chair", or a sideboard for a "credenza".
  bool isALikeness = false;  ///< It is to be a small copy of the piece: "a toy elephant".
};

/// The head noun decides, and the longest name wins. Failing that, the nearest piece stands in.
std::optional<Meaning> meaningOf(Tokens words, const Leaning& leaning, const Vocabulary& vocabulary);

/// Whether a name of the piece ends in the head noun, as "table lamp" and "bookshelf" do in "lamp" and "shelf".
bool goesBy(const kit::Entry& entry, const std::string& head);

/// Every word of every name that it goes by.
Names wordsOf(const kit::Entry& entry);

}  // namespace backlot::words
