// Mentions as a request's asks.
#pragma once

#include "words/mentions.h"

namespace backlot::words {

/// Whether it is to be made: it has a piece, and is neither denied, nor someone's, nor part of the shell.
bool isToBeMade(const Mention& mention, const Mentions& mentions);

/// Its conditions as JSON, without those about what is not in the set.
Json whereOf(const Mention& mention, const Mentions& mentions);

/// The ask for one that is to be made, without what would answer it.
Json askFor(const Mention& mention, const Mentions& mentions);

/// Of each thing that no piece is, and each that another stands in for.
Warnings warningsOf(const Mentions& mentions);

}  // namespace backlot::words
