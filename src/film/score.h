// The notes of a film's music.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace backlot::film {

struct Note {
  double atS = 0;
  double seconds = 0;
  int pitch = 60;      ///< As in MIDI: 60 is middle C.
  float velocity = 1;  ///< From 0 to 1.
};

/// Each part's notes, earliest first.
using Score = std::map<std::string, std::vector<Note>>;

}  // namespace backlot::film
