// What can be wrong with a pattern or a kind of place. docs/library.md lists the rules.
#pragma once

#include "base/error.h"
#include "words/vocabulary.h"

namespace backlot::check {

constexpr int kFirstSeed = 1;
constexpr int kLastSeed = 12;

struct Sampled {
  Warnings faults;      ///< Each once, at the first seed that shows it. Subjects are the pattern's id.
  int leastThings = 0;  ///< In any of its sets, without the shell, doors and windows.
};

Sampled sample(const words::Pattern& pattern, const words::Vocabulary& vocabulary, const AssetSource& assets);

/// At its first seed. Subjects are the kind's id.
Warnings faultsOfKind(const words::Kind& kind, const words::Vocabulary& vocabulary, const AssetSource& assets);

}  // namespace backlot::check
