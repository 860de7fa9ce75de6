// When someone who types presses each key.
#pragma once

#include "film/motion.h"
#include "film/stock.h"

namespace backlot::film {

/// From `at`, and `seconds` or `until`; with no `at`, from `freeS`. The keys come unevenly, as a hand's do. What is too
/// quick to read goes to the stock's pacing.
std::vector<double> keystrokesOf(const Field& field, size_t letters, double freeS, const Reader& reader, Stock& stock);

}  // namespace backlot::film
