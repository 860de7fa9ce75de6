#include "base/parallel.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <vector>

namespace backlot {

void inParallel(size_t count, const std::function<void(int)>& work) {
  std::vector<std::exception_ptr> errors(count);
  std::atomic<int> failed = static_cast<int>(count);
  tbb::parallel_for(0, static_cast<int>(count), [&](int i) {
    if (i > failed) return;  // Its error could not be the lowest, so work that is cancelled ends soon.
    try {
      // While it waits on work of its own, a thread must not start another of these.
      tbb::this_task_arena::isolate([&] { work(i); });
    } catch (...) {
      errors[i] = std::current_exception();
      failed = std::min(i, failed.load());
    }
  });
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

}  // namespace backlot
