// A request made into a Brief. A request is JSON: a kind of place or a pattern, and how the set differs from that.
#pragma once

#include "set/brief.h"
#include "words/vocabulary.h"

namespace backlot::words {

/// docs/briefs.md gives its fields.
set::Brief briefOf(const Field& request, const Vocabulary& vocabulary);

/// What it leaves unsaid of its shell, size and looks is as in the plain room or open air.
set::Brief briefOf(const Pattern& pattern, const Vocabulary& vocabulary);

/// Takes out what cannot fall where the brief is, with a warning of each.
Warnings leaveOutWeather(set::Brief& brief, const kit::Catalog& catalog);

/// Of each piece that the brief's things could place.
Names refsIn(const std::vector<set::Thing>& things);

}  // namespace backlot::words
