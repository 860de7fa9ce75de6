// Words that change a set: "move the sofa under the window, then remove the rug".
#pragma once

#include "set/piece_store.h"
#include "set/set.h"
#include "words/vocabulary.h"

namespace backlot::words {

/// The text cut before each verb that starts a command.
Names commandsIn(const std::string& text, const Vocabulary& vocabulary);

/// With the ids of what the command before it changed in place of "it": "put a vase on table_2".
std::string withItNamed(const std::string& command, const Names& latest, const Lexicon& lexicon);

/// One command as the fields of an edit, which docs/briefs.md gives. `store` builds from the vocabulary's catalog.
Json changeOf(const std::string& command, const set::Set& set, const Vocabulary& vocabulary, set::PieceStore& store,
              const AssetSource& assets, Warnings& warnings);

}  // namespace backlot::words
