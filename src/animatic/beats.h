// A screenplay's scene as what is said and done in it, in order.
#pragma once

#include "script/cast.h"

namespace backlot::animatic {

struct Action {
  std::string who;
  words::Deed deed;
  std::vector<words::Token> object;  ///< The words after the verb, to the end of its clause.
  std::string other;                 ///< Someone among those words.
};

/// A line of dialogue, or a sentence of action.
struct Beat {
  std::string text;
  std::string speaker;  ///< As the cue has it, less any "(CONT'D)". Empty for action.
  std::vector<Action> actions;
};

/// `people` are the names of those in the scene.
std::vector<Beat> beatsOf(const script::Scene& scene, const Names& people, const words::Lexicon& lexicon);

}  // namespace backlot::animatic
