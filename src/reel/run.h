// Some of a film's frames as files' bytes: from the cache where it has them, and else drawn and kept there.
#pragma once

#include "base/disk_cache.h"
#include "reel/printer.h"

namespace backlot::reel {

enum class Format { Png, Exr };

class Run {
 public:
  /// It borrows `printer`, and works out every frame before it draws any, so that a fault in the film shows first.
  Run(Printer& printer, DiskCache cache, std::vector<int> frames, Format format, const Progress& progress);

  [[nodiscard]] const std::vector<int>& frames() const { return frames_; }
  [[nodiscard]] int drawn() const { return drawn_; }

  /// Draws what the cache lacks. `deliver`, if given, gets each frame in turn, from another thread.
  void draw(const std::function<void(int frame, const std::string& bytes)>& deliver, const Progress& progress);
  /// By its place in `frames`.
  std::string bytesOf(size_t index);

 private:
  /// What is left to do once the renderer is free again.
  std::function<std::string()> started(size_t index);

  Printer& printer_;
  DiskCache cache_;
  std::vector<int> frames_;
  Format format_;
  std::vector<std::string> keys_;
  int drawn_ = 0;
};

}  // namespace backlot::reel
