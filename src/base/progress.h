// How slow work tells its caller how far it has come.
#pragma once

#include <functional>
#include <string_view>

namespace backlot {

/// Told the stage's name and the share of it that is done, from one thread at a time.
using Progress = std::function<void(std::string_view stage, float done)>;

inline void ignoreProgress(std::string_view /*stage*/, float /*done*/) {}

}  // namespace backlot
