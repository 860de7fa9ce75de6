// A film's cut as an OpenTimelineIO file.
#pragma once

#include "film/film.h"

namespace backlot::reel {

/// `clips` are the files of the shots, and `sounds` those of the timeline's tracks, each named from the file's folder.
/// Cues are markers.
std::string otioOf(const film::Film& film, const std::string& name, const Names& clips, const Names& sounds);

}  // namespace backlot::reel
