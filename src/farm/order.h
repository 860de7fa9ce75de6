// Calls of one tool, carried out by other machines that share a folder with this one.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "base/files.h"
#include "base/json.h"
#include "base/progress.h"

namespace backlot::farm {

struct Task {
  std::string label;  ///< For messages: `frames 0:47`.
  int frames = 0;
  Json arguments;
};

/// Its paths are absolute, and mean the same on every machine.
struct Order {
  Path project;
  Path folder;  ///< Its own, for arguments, answers and logs. It is removed unless a task has failed.
  std::string tool;
  std::vector<Task> tasks;
  std::optional<Task> last;  ///< Waits for the others.
  int cpus = 1;              ///< For each.
};

struct Outcome {
  std::vector<Json> answers;  ///< The tasks' envelopes in order, and then the last one's.
  int resubmitted = 0;
};

constexpr int kMostTasks = 1000;  ///< In one array, as Slurm is usually set up.

/// Through Slurm, trying each task up to three times. When `progress` throws, its jobs are cancelled.
Outcome carryOut(const Order& order, const Progress& progress);

}  // namespace backlot::farm
