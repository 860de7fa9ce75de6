// Frames and captures on disk, by their keys. Any number of processes may share it.
#pragma once

#include <optional>

#include "base/files.h"

namespace backlot {

class DiskCache {
 public:
  /// For no folder, it keeps nothing.
  explicit DiskCache(Path folder = {}) : folder_(std::move(folder)) {}

  /// A frame that is there counts as just used.
  [[nodiscard]] bool has(const std::string& key) const;
  /// None when it is not there, or is damaged.
  [[nodiscard]] std::optional<std::string> read(const std::string& key) const;
  void write(const std::string& key, const std::string& bytes) const;

  /// Down to `mostBytes`, by removing the frames that were used longest ago, but none that was used in the last day.
  void prune(uintmax_t mostBytes) const;

 private:
  Path folder_;
};

}  // namespace backlot
