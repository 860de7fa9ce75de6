// How a change is spread over its time.
#pragma once

#include <functional>

#include "base/field.h"

namespace backlot::film {

/// From the share of the time to the share of the change. It gives 0 at 0 and 1 at 1, and may overshoot between.
using Ease = std::function<float(float)>;

/// From a name, or the four numbers of a CSS `cubic-bezier`. It is `smooth` unless given.
Ease readEase(const Field& field);

inline float smoothly(float share) { return glm::smoothstep(0.0F, 1.0F, share); }

}  // namespace backlot::film
