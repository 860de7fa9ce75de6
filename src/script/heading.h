// A scene heading, parted into where it is and when.
#pragma once

#include <optional>

#include "words/vocabulary.h"

namespace backlot::script {

struct Heading {
  std::string place;  ///< "INT. FERRY - WHEELHOUSE": without its time, and the same however it was typed.
  std::optional<float> hour;
  Names weather;
  bool follows = false;  ///< CONTINUOUS or LATER: it has the light of the scene before.
  bool isStill = false;  ///< PARKED or MOORED.
};

/// With INT, EXT, EST, INT./EXT or I/E, in any case.
bool opensAsAHeading(const std::string& line);

Heading readHeading(const std::string& text, const words::Vocabulary& vocabulary);

}  // namespace backlot::script
