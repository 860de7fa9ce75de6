// A task is done when its answer is in the folder and says so. Slurm is asked only whether any could still come.
#include "farm/order.h"

#include <fmt/core.h>

#include <thread>

#include "base/error.h"
#include "base/home.h"
#include "farm/slurm.h"

namespace backlot::farm {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr int kMostTries = 3;

/// Every path comes as an argument, so that none is ever read as shell.
constexpr std::string_view kScript = R"(#!/bin/sh
# usage: job.sh BACKLOT PROJECT TOOL [TASK]
task=${4:-$SLURM_ARRAY_TASK_ID}
exec "$1" --json -C "$2" --threads "$SLURM_CPUS_ON_NODE" tool "$3" "@$task.json" >"$task.answer"
)";

class Foreman {
 public:
  Foreman(const Order& order, const Progress& progress)
      : order_(order),
        progress_(progress),
        tasks_(order.tasks),
        slurm_("backlot-" + order.folder.filename().string(), order.folder, order.folder / "job.sh", order.cpus) {
    if (order.last) tasks_.push_back(*order.last);
    outcome_.answers.resize(tasks_.size());
    FileBatch files;
    files.add(order.folder / "job.sh", kScript);
    for (int task = 0; task < std::ssize(tasks_); ++task)
      files.add(fileOf(task, "json"), formatJson(tasks_[task].arguments));
    files.commit();
  }

  Outcome run() && {
    for (int tries = 0; !undone(tasks_.size()).empty(); ++tries) {
      if (tries == kMostTries) giveUp();
      tryOnce(tries > 0);
    }
    return std::move(outcome_);
  }

 private:
  [[nodiscard]] Path fileOf(int task, std::string_view extension) const {
    return order_.folder / fmt::format("{}.{}", task, extension);
  }

  [[nodiscard]] std::string textOf(int task, std::string_view extension) const {
    return fs::exists(fileOf(task, extension)) ? readFile(fileOf(task, extension)) : "";
  }

  /// Empty until it has been written whole.
  [[nodiscard]] Json answerOf(int task) const {
    Json answer = Json::parse(textOf(task, "answer"), nullptr, false);
    return answer.is_object() ? answer : Json::object();
  }

  /// Among the first `count`.
  std::vector<int> undone(size_t count) {
    std::vector<int> tasks;
    for (int task = 0; task < static_cast<int>(count); ++task) {
      Json& answer = outcome_.answers[task];
      if (answer.is_null() || !answer.value("ok", false)) answer = answerOf(task);
      if (!answer.value("ok", false)) tasks.push_back(task);
    }
    return tasks;
  }

  void tryOnce(bool isAgain) {
    const std::vector<int> ranges = undone(order_.tasks.size());
    if (isAgain) outcome_.resubmitted += std::max(static_cast<int>(ranges.size()), 1);
    Names arguments{programFile(), order_.project, order_.tool};
    const std::string array = ranges.empty() ? "" : slurm_.submitArray(ranges, arguments);
    arguments.push_back(std::to_string(order_.tasks.size()));
    const std::string last = order_.last ? slurm_.submit(array, arguments.back() + ".log", arguments) : "";
    if (!array.empty()) waitFor(array, order_.tasks.size());
    if (!last.empty() && undone(order_.tasks.size()).empty()) waitFor(last, tasks_.size());
    slurm_.cancel();
  }

  void report(const Slurm::Census& census) {
    int all = 0;
    for (const Task& task : order_.tasks) all += task.frames;
    int done = all;
    for (const int task : undone(order_.tasks.size())) done -= tasks_[task].frames;
    const std::string doing = census.running == 0 && census.waiting > 0 ? "queued: " + census.reason
                              : done < all                              ? counted(census.running, "job") + " running"
                                                                        : tasks_.back().label;
    stage_ = fmt::format("{} of {} frames, {}", done, all, doing);
    share_ = ratio(done, all);
  }

  /// Until the first `count` tasks are done, or that job can do no more of them.
  void waitFor(const std::string& job, size_t count) {
    constexpr int kMostSilences = 20;
    const Clock::time_point start = Clock::now();
    for (int silences = 0; !undone(count).empty();) {
      std::optional<Slurm::Census> census;
      try {
        census = slurm_.census(job);
        silences = 0;
        report(*census);
      } catch (const Error&) {
        if (++silences > kMostSilences) throw;  // A busy controller drops a request now and then.
      }
      if (census && census->cancelled > 0)
        throw Error("farm.cancelled", "its jobs were cancelled in Slurm; the frames that were finished are kept");
      if (census && census->waiting + census->running == 0) return;
      // A long job is asked after less often, to spare a controller that many share.
      const auto until = Clock::now() + std::clamp<Clock::duration>((Clock::now() - start) / 20, 500ms, 20s);
      for (; Clock::now() < until; std::this_thread::sleep_for(100ms)) progress_(stage_, share_);
    }
  }

  [[noreturn]] void giveUp() {
    const int task = undone(tasks_.size()).front();
    const std::string log = textOf(task, "log");
    const std::string said = outcome_.answers[task].value("/error/message"_json_pointer, log.substr(0, log.find('\n')));
    throw Error(
        "farm.failed",
        fmt::format("{} failed {} times: {}. The finished frames are kept, and the logs are in {}", tasks_[task].label,
                    kMostTries, said.empty() ? "it left no word; is this folder shared with the nodes?" : said,
                    order_.folder.string()));
  }

  const Order& order_;
  const Progress& progress_;
  std::vector<Task> tasks_;
  Slurm slurm_;
  Outcome outcome_;
  std::string stage_ = "Submitted";
  float share_ = 0;
};

}  // namespace

Outcome carryOut(const Order& order, const Progress& progress) {
  std::error_code ignored;
  try {
    Outcome outcome = Foreman(order, progress).run();
    fs::remove_all(order.folder, ignored);
    return outcome;
  } catch (const Error& error) {
    if (error.code() != "farm.failed") fs::remove_all(order.folder, ignored);
    throw;
  }
}

}  // namespace backlot::farm
