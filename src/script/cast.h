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

/// Those of the cast who are seen in it, the speakers first.
std::vector<Presence> presentIn(const Scene& scene, const Names& cast);

/// Its action, a sentence at a time.
Names sentencesOf(const Scene& scene);

}  // namespace backlot::script
