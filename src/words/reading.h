// Words to a request for a set.
#pragma once

#include <optional>
#include <string>

#include "set/piece_store.h"
#include "words/request.h"

namespace backlot::words {

struct Wanted {
  std::optional<bool> indoors;       ///< The type of set, which yields to a pattern that the words name.
  const Pattern* pattern = nullptr;  ///< In place of the one that the words would choose.
  bool keepsItsDressing = false;     ///< However much the words name, they are not all that the place has.
  Names cast;                        ///< The words of people's names, in lower case.
};

/// What became of one phrase.
struct Note {
  enum class Fate { Read, Guessed, PassedOver };

  std::string words;
  Fate fate;
  std::string as;
};

/// A thing that the words name, as it would be said in a list.
struct Item {
  std::string ref;
  std::string text;   ///< "a red lamp", "2 chairs"
  std::string where;  ///< " above the chart table", or nothing.
  std::string by;     ///< The ref of the piece that `where` names.
};

struct Reading {
  Field request;
  Warnings warnings;
  std::vector<Note> notes;
  std::vector<Item> items;  ///< Only those that are plainly named, and that could be in the place.
  Names carried;            ///< What people hold or wear, in the words' own terms.
};

/// An Error unless the text is some words, within the limit.
void requireWords(const std::string& text);

/// `store` builds from the vocabulary's catalog, to tell a thing's size.
Reading read(const std::string& text, const Vocabulary& vocabulary, set::PieceStore& store, const Wanted& wanted = {});

/// With the reading's warnings.
set::Brief briefOf(const std::string& text, const Vocabulary& vocabulary, set::PieceStore& store,
                   const Wanted& wanted = {});

}  // namespace backlot::words
