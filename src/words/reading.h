// Words to a Brief.
#pragma once

#include <optional>
#include <string>

#include "set/brief.h"
#include "set/piece_store.h"
#include "words/vocabulary.h"

namespace backlot::words {

constexpr size_t kLongestWords = 4000;  ///< In bytes.

struct Wanted {
  std::optional<bool> indoors;       ///< The type of set, which yields to a pattern that the words name.
  const Pattern* pattern = nullptr;  ///< In place of the one that the words would choose.
};

/// `store` builds from the vocabulary's catalog, to tell a thing's size.
set::Brief briefOf(const std::string& text, const Vocabulary& vocabulary, set::PieceStore& store,
                   const Wanted& wanted = {});

/// What it leaves unsaid of its shell, size and looks is as in the plain room or open air.
set::Brief briefOf(const Pattern& pattern, const Vocabulary& vocabulary);

}  // namespace backlot::words
