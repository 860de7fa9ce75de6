// The look that words ask for by its name: "a firelit study". docs/words.md has the rules.
#pragma once

#include "set/brief.h"
#include "words/mentions.h"
#include "words/place.h"

namespace backlot::words {

struct LookSaid {
  std::string id;  ///< Empty when none is asked for.
  std::string words;
  const Phrase* phrase = nullptr;  ///< One that says nothing else, and so is no thing: "candlelight".
  std::string source;              ///< What it is the light of, when its name says: "candle".
};

/// Never an everyday look, which the hour chooses. `usual` is the place's brief, whose own looks come first.
LookSaid lookIn(const std::string& text, const Description& description, const Place& place, const set::Brief& usual,
                const Vocabulary& vocabulary);

/// The ask for what gives that light, such as candles. Null when the words have spoken of it, or the look has none.
/// `offered` are the refs that the place has.
Json askForItsSource(const LookSaid& look, const Mentions& mentions, const Names& offered);

}  // namespace backlot::words
