// Where one clause ends and the next begins.
#pragma once

#include <span>

#include "words/phrases.h"

namespace backlot::words {

/// At most one subject, with its verbs and what follows them. A list without a verb is one clause.
using Clause = std::span<const Part>;

std::vector<Clause> clausesOf(const Description& description);

}  // namespace backlot::words
