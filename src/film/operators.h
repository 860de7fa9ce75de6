// The operators that a motion is a stack of.
#pragma once

#include "film/ease.h"
#include "film/motion.h"

namespace backlot::film {

/// When a move happens, and how.
struct Pace {
  Span span;
  Ease ease;

  [[nodiscard]] float shareAt(double timeS) const { return ease(span.shareAt(timeS)); }
};

/// From each move's `at`, `seconds` or `until`, and `ease`. One with no `at` follows the one before. An Error unless
/// they start in order.
std::vector<Pace> pacesOf(const Field& moves, const Clock& clock);

/// An Error at `field` when `timeS` is before `lastS`.
void requireOrder(const Field& field, double timeS, double lastS);

/// `amount` is the sort of what can be added to a value.
Motion::Layer keysLayer(const Field& list, Sort sort, const Reader& reader);
Motion::Layer movesLayer(const Field& list, Sort sort, Sort amount, const Reader& reader);
Motion::Layer rateLayer(const Field& field, Sort amount, const Reader& reader);
Motion::Layer wanderLayer(const Field& field, Sort amount, const Reader& reader);
Motion::Layer pulseLayer(const Field& field, Sort amount, const Reader& reader);
Motion::Layer formulaLayer(const Field& field, Sort sort, const Reader& reader);

}  // namespace backlot::film
