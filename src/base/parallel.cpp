#include "base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace backlot {
namespace {

void spread(int count, const std::function<void(int)>& work) {
#ifdef __SANITIZE_THREAD__
  // The thread sanitizer cannot see how a prebuilt TBB hands work over, and would take all of it for races.
  static const tbb::global_control kNoWorkers(tbb::global_control::max_allowed_parallelism, 1);
  const auto every = [&](int first) {
    for (int i = first; i < count; i += 2) work(i);
  };
  const std::jthread other(every, 1);
  every(0);
#else
  // While it waits on work of its own, a thread must not start another of these.
  tbb::parallel_for(0, count, [&](int i) { tbb::this_task_arena::isolate([&] { work(i); }); });
#endif
}

}  // namespace

void inParallel(size_t count, const std::function<void(int)>& work) {
  std::vector<std::exception_ptr> errors(count);
  std::atomic<int> failed = static_cast<int>(count);
  spread(static_cast<int>(count), [&](int i) {
    if (i > failed) return;  // Its error could not be the lowest, so work that is cancelled ends soon.
    try {
      work(i);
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
