// Runs independent work on every thread.
#pragma once

#include <cstddef>
#include <functional>

namespace backlot {

/// Calls `work` once for each number below `count`, in any order. If some throw, the error of the lowest is passed on.
void inParallel(size_t count, const std::function<void(int)>& work);

}  // namespace backlot
