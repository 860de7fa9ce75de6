// A project as a door that lives long has it open, with what earlier calls read and built still at hand.
#pragma once

#include <mutex>

#include "set/piece_memory.h"
#include "tools/registry.h"

namespace backlot::tools {

/// Any number of threads may call it at once.
class Desk {
 public:
  explicit Desk(Path root) : project_(std::move(root)) {}

  [[nodiscard]] const project::Project& project() const { return project_; }

  /// It must not outlive the desk.
  Context context(Progress progress);
  /// The envelope of the answer, with its `summary`, or of the error.
  Json call(std::string_view tool, Json arguments, const std::string& by, Progress progress);

 private:
  project::Project project_;
  set::PieceMemory memory_;
  std::mutex mutex_;
  std::string stamp_;
  std::vector<std::unique_ptr<project::Library>> idle_;  ///< Each serves one call at a time.
};

}  // namespace backlot::tools
