// Keeps all that a process reads and writes within some folders, with symbolic links followed.
#pragma once

#include "base/files.h"

namespace backlot {

/// It holds for every thread while it lives, so it is put up before they start. There is one at a time.
class Fence {
 public:
  /// What is in `writable` can be read too.
  Fence(std::vector<Path> readable, std::vector<Path> writable);
  Fence(const Fence&) = delete;
  Fence& operator=(const Fence&) = delete;
  ~Fence();

  /// With no fence, everything may be.
  static bool mayWrite(const Path& path);
  static void requireMayRead(const Path& path);
  static void requireMayWrite(const Path& path);

 private:
  std::vector<Path> readable_;
  std::vector<Path> writable_;
};

/// With links followed. Neither need exist.
bool isInside(const Path& path, const Path& folder);

}  // namespace backlot
