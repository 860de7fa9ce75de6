// Times the stages of a piece of work.
#pragma once

#include <algorithm>
#include <chrono>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace backlot::render {

struct Stage {
  std::string name;
  double seconds = 0;
};

class Stopwatch {
 public:
  /// Gives the time since the last lap to this stage.
  void lap(std::string_view name) { add(name, restart()); }

  /// Shares the time since the last lap among these, by their own times, which may be those of many threads.
  void lap(const std::vector<Stage>& parts) {
    const double seconds = restart();
    double total = 1e-12;
    for (const Stage& stage : parts) total += stage.seconds;
    for (const Stage& stage : parts) add(stage.name, seconds * stage.seconds / total);
  }

  void add(const Stage& stage) { add(stage.name, stage.seconds); }

  /// In the order that they first ran.
  [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }

 private:
  using Clock = std::chrono::steady_clock;

  void add(std::string_view name, double seconds) {
    const auto same = std::ranges::find(stages_, name, &Stage::name);
    (same == stages_.end() ? stages_.emplace_back(Stage{std::string(name)}) : *same).seconds += seconds;
  }

  double restart() {
    const Clock::time_point now = Clock::now();
    return std::chrono::duration<double>(now - std::exchange(last_, now)).count();
  }

  Clock::time_point last_ = Clock::now();
  std::vector<Stage> stages_;
};

}  // namespace backlot::render
