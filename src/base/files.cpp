#include "base/files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "base/error.h"
#include "base/fence.h"

namespace backlot {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

constexpr uintmax_t kMostFileBytes = uintmax_t{512} << 20U;

std::error_code lastError() { return {errno, std::generic_category()}; }

Error unreadable(const Path& path, const std::string& cause) {
  return {"file.unreadable", fmt::format("{}: cannot be read: {}", path.string(), cause)};
}

Error unwritable(const Path& path, std::error_code cause) {
  return {"file.unwritable", fmt::format("{}: cannot be written: {}", path.string(), cause.message())};
}

}  // namespace

std::string readFile(const Path& path) {
  Fence::requireMayRead(path);
  std::error_code failure;
  const uintmax_t size = fs::file_size(path, failure);
  if (failure) throw unreadable(path, failure.message());
  if (size > kMostFileBytes) throw unreadable(path, "it is larger than 512 MiB");
  const File file(std::fopen(path.c_str(), "rb"), std::fclose);
  std::string bytes(size, '\0');
  if (!file || std::fread(bytes.data(), 1, size, file.get()) != size) throw unreadable(path, lastError().message());
  return bytes;
}

std::vector<Path> filesIn(const Path& folder, std::string_view suffix) {
  std::vector<Path> paths;
  if (!fs::is_directory(folder)) return paths;
  Fence::requireMayRead(folder);
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (name.ends_with(suffix) && !name.starts_with('.')) paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

FileBatch::~FileBatch() {
  std::error_code ignored;
  for (const Draft& file : drafts_) fs::remove(file.draft, ignored);
  for (; !madeFolders_.empty(); madeFolders_.pop_back()) fs::remove(madeFolders_.back(), ignored);
}

void FileBatch::makeFolder(const Path& folder) {
  std::error_code failure;
  if (folder.empty() || fs::is_directory(folder, failure)) return;
  makeFolder(folder.parent_path());
  if (fs::create_directory(folder, failure)) madeFolders_.push_back(folder);
  if (failure) throw unwritable(folder, failure);
}

void FileBatch::add(const Path& path, std::string_view bytes) {
  requireWritable(path);
  makeFolder(path.parent_path());
  static std::atomic<uint64_t> begun = 0;
  const Path draft = path.parent_path() / fmt::format(".backlot-{}-{}.draft", getpid(), begun++);
  unlink(draft.c_str());  // Whatever has that name, a link above all, is not written through.
  const File file(std::fopen(draft.c_str(), "wbx"), std::fclose);
  if (!file) throw unwritable(path, lastError());
  drafts_.push_back({draft, path});
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
                       std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0;
  if (!written) throw unwritable(path, lastError());
}

void FileBatch::commit() {
  for (const Draft& file : drafts_) {
    std::error_code failure;
    fs::rename(file.draft, file.path, failure);
    if (failure) throw unwritable(file.path, failure);
  }
  drafts_.clear();
  madeFolders_.clear();
}

void writeFile(const Path& path, std::string_view bytes) {
  FileBatch batch;
  batch.add(path, bytes);
  batch.commit();
}

void requireWritable(const Path& path) {
  Fence::requireMayWrite(path);
  Fence::requireMayWrite(path.parent_path());
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw unwritable(path, std::make_error_code(std::errc::is_a_directory));
  Path folder = path.parent_path();
  while (!folder.empty() && !fs::exists(folder, ignored)) folder = folder.parent_path();
  if (folder.empty()) folder = ".";
  if (!fs::is_directory(folder, ignored)) throw unwritable(folder, std::make_error_code(std::errc::not_a_directory));
  if (access(folder.c_str(), W_OK) != 0) throw unwritable(folder, lastError());
}

}  // namespace backlot
