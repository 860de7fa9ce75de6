// Who is in a screenplay, and who is in each scene.
#pragma once

#include "script/screenplay.h"
#include "words/vocabulary.h"

namespace backlot::script {

/// In capitals, in the order that they appear: those who speak in sight, and those whom the action brings in by name.
Names castOf(const Screenplay& screenplay, const words::Vocabulary& vocabulary);

struct Presence {
  std::string name;
  std::string doing;  ///< The first sentence of the scene's action that names them, if any does.
  bool speaks = false;
};

/// Its action, a sentence at a time.
Names sentencesOf(const Scene& scene, const words::Lexicon& lexicon);

/// Those of the cast who are seen in it, the speakers first. `sentences` are its own.
std::vector<Presence> presentIn(const Scene& scene, const Names& sentences, const Names& cast);

}  // namespace backlot::script
