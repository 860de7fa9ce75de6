// Work that goes on while a door answers other calls, and can be asked after or cancelled.
#pragma once

#include <chrono>
#include <condition_variable>
#include <thread>

#include "tools/tool.h"

namespace backlot::tools {

class Jobs {
 public:
  /// Gives an envelope. Once the job is cancelled, `progress` throws.
  using Work = std::function<Json(const Progress& progress)>;

  Jobs() = default;
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;
  /// Cancels them all, and waits.
  ~Jobs();

  /// An Error when too many are running.
  int start(std::string tool, Work work);
  void cancel(int id);
  /// `job`, `tool`, `state` (running, done, failed or cancelled), `stage`, `done`, and at the end its `answer`. It
  /// waits up to `patience` for that.
  Json status(int id, std::chrono::duration<float> patience = {});
  /// The status of each that is remembered.
  Json all();
  void waitForAll(std::chrono::seconds patience);

 private:
  struct Job {
    std::string tool;
    std::string stage = "Starting";
    float done = 0;
    bool isCancelled = false;
    Json answer;  ///< Null while it runs.
    std::thread thread;

    [[nodiscard]] Json status(int id) const;
  };

  [[nodiscard]] size_t running() const;
  Job& job(int id);

  std::mutex mutex_;
  std::condition_variable ended_;
  std::map<int, Job> jobs_;
  int lastId_ = 0;
};

}  // namespace backlot::tools
