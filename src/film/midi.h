// A Standard MIDI File as a score with its tempos.
#pragma once

#include <string_view>

#include "film/score.h"
#include "film/tempo.h"

namespace backlot::film {

struct Music {
  Score score;  ///< A part is named after its track, or else is `drums` or `channel_N`.
  Grid grid;
};

/// Of format 0 or 1, begun at `startS`. `source` names it in errors.
Music readMidi(std::string_view bytes, const std::string& source, double startS = 0);

}  // namespace backlot::film
