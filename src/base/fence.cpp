#include "base/fence.h"

#include <algorithm>

#include "base/error.h"

namespace backlot {
namespace {

namespace fs = std::filesystem;

const Fence* standing = nullptr;

/// Empty when it cannot be known.
Path realPathOf(const Path& path) {
  std::error_code failure;
  Path real;
  // Step by step, since `missing/../link` has no real path as a whole, and would have once `missing` was made.
  for (const Path& step : fs::absolute(path.empty() ? "." : path, failure)) {
    if (!step.empty() && !failure) real = fs::weakly_canonical(real / step, failure);
  }
  std::error_code ignored;
  return failure || fs::is_symlink(real, ignored) ? Path() : real;
}

bool isInAny(const Path& path, const std::vector<Path>& realFolders) {
  const Path real = realPathOf(path);
  return std::ranges::any_of(realFolders, [&](const Path& folder) {
    const Path within = real.lexically_relative(folder);
    return !within.empty() && *within.begin() != "..";
  });
}

Error outside(const Path& path) { return {"file.outside", path.string() + ": is outside the project"}; }

}  // namespace

Fence::Fence(std::vector<Path> readable, std::vector<Path> writable)
    : readable_(std::move(readable)), writable_(std::move(writable)) {
  readable_.insert(readable_.end(), writable_.begin(), writable_.end());
  for (auto* folders : {&readable_, &writable_}) std::ranges::transform(*folders, folders->begin(), realPathOf);
  standing = this;
}

Fence::~Fence() { standing = nullptr; }

bool Fence::mayWrite(const Path& path) { return standing == nullptr || isInAny(path, standing->writable_); }

void Fence::requireMayRead(const Path& path) {
  if (standing != nullptr && !isInAny(path, standing->readable_)) throw outside(path);
}

void Fence::requireMayWrite(const Path& path) {
  if (mayWrite(path)) return;
  throw standing->writable_.empty() ? Error("project.read_only", "the project is open for reading only")
                                    : outside(path);
}

bool isInside(const Path& path, const Path& folder) { return isInAny(path, {realPathOf(folder)}); }

}  // namespace backlot
