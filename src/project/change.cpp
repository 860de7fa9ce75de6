#include "project/change.h"

#include <dirent.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/hash.h"

namespace backlot::project {

void Change::create(const Path& path, const Json& document) {
  writes_.push_back({path, formatJson(document), true, ""});
}

void Change::revise(const Document& read, const Json& document) {
  writes_.push_back({read.path, formatJson(document), true, read.hash});
}

void Change::output(const Path& path, std::string bytes) { writes_.push_back({path, std::move(bytes), false, ""}); }

void Change::replace(const Path& path, std::string bytes, std::string hashRead) {
  writes_.push_back({path, std::move(bytes), true, std::move(hashRead)});
}

void Change::add(Change other) { std::ranges::move(other.writes_, std::back_inserter(writes_)); }

void Change::apply(const Project& project) const {
  if (writes_.empty()) return;
  FileBatch batch;
  for (const Write& write : writes_) batch.add(write.path, write.bytes);

  // The lock is on the folder itself, so that it leaves no file behind and ends with the process.
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(project.root().c_str()), closedir);
  if (folder) flock(dirfd(folder.get()), LOCK_EX);
  for (const Write& write : writes_) {
    if (!write.isGuarded) continue;
    const std::string now = std::filesystem::exists(write.path) ? digestOf(readFile(write.path)) : "";
    if (now != write.hashRead && now != digestOf(write.bytes)) {
      throw Error("change.stale",
                  fmt::format("{}: changed while this change was being made; nothing was written, so try again",
                              write.path.string()));
    }
  }
  batch.commit();
}

std::string hashOnceWritten(const Json& document) { return digestOf(formatJson(document)); }

Json patched(Json document, const Field& patch) {
  constexpr size_t kMostOperations = 1000;
  constexpr size_t kMostBytes = size_t{64} << 20U;
  for (const Field& operation : patch.items(1, kMostOperations)) {
    try {
      document.patch_inplace(Json::array({operation.json()}));
    } catch (const Json::exception& error) {
      const std::string_view message = error.what();
      operation.fail(std::string(message.substr(message.find("] ") + 2)));
    }
    // Copying a document into itself doubles it each time.
    if (operation["op"].text() == "copy" && document.dump().size() > kMostBytes)
      operation.fail("makes the document larger than 64 MiB");
  }
  return parseJson(document.dump(), patch.where());
}

}  // namespace backlot::project
