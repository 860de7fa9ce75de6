// A frame's file is its bytes and then their digest.
#include "base/disk_cache.h"

#include <algorithm>

#include "base/error.h"
#include "base/fence.h"
#include "base/hash.h"

namespace backlot {
namespace {

namespace fs = std::filesystem;
constexpr std::string_view kSuffix = ".frame";

}  // namespace

bool DiskCache::has(const std::string& key) const {
  if (folder_.empty()) return false;
  std::error_code failure;
  const Path path = (folder_ / key).concat(kSuffix);
  if (Fence::mayWrite(path)) fs::last_write_time(path, fs::file_time_type::clock::now(), failure);
  return fs::exists(path, failure);
}

std::optional<std::string> DiskCache::read(const std::string& key) const try {
  if (!has(key)) return std::nullopt;
  const std::string file = readFile((folder_ / key).concat(kSuffix));
  std::string bytes = file.substr(0, file.size() - std::min(file.size(), digestOf("").size()));
  return file.substr(bytes.size()) == digestOf(bytes) ? std::optional(std::move(bytes)) : std::nullopt;
} catch (const Error&) {
  return std::nullopt;
}

void DiskCache::write(const std::string& key, const std::string& bytes) const {
  if (folder_.empty() || !Fence::mayWrite(folder_)) return;
  if (!fs::exists(folder_ / ".gitignore")) writeFile(folder_ / ".gitignore", "*\n");
  writeFile((folder_ / key).concat(kSuffix), bytes + digestOf(bytes));
}

void DiskCache::prune(uintmax_t mostBytes) const {
  if (!Fence::mayWrite(folder_)) return;
  std::error_code ignored;  // Another process may be pruning too.
  std::vector<std::tuple<fs::file_time_type, uintmax_t, Path>> frames;
  uintmax_t total = 0;
  for (const Path& path : filesIn(folder_, kSuffix)) {
    const uintmax_t size = fs::file_size(path, ignored);
    if (ignored) continue;
    total += size;
    frames.emplace_back(fs::last_write_time(path, ignored), size, path);
  }
  std::ranges::sort(frames);
  for (const auto& [used, size, path] : frames) {
    if (total <= mostBytes || fs::file_time_type::clock::now() - used < std::chrono::hours(24)) break;
    fs::remove(path, ignored);
    total -= size;
  }
}

}  // namespace backlot
