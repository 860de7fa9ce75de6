// What words say of the place itself: its size, its theme, and the stuff and colour of its walls and floor.
#pragma once

#include "set/brief.h"
#include "words/mentions.h"
#include "words/place.h"

namespace backlot::words {

/// Adds to the request. `usual` is the place with nothing said of it.
void stateSurroundings(Json& request, const Description& description, const Place& place, const set::Brief& usual,
                       const Mentions& mentions);

}  // namespace backlot::words
