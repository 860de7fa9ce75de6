#include "project/change.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/fence.h"
#include "base/hash.h"

namespace backlot::project {
namespace {

/// What a newer Backlot has stored is never written over or removed unread.
void requireNotNewer(const Path& path) {
  if (path.extension() != ".json" || !std::filesystem::exists(path)) return;
  const std::string bytes = readFile(path);
  if (!Json::accept(bytes)) return;
  const Field document = Field::parse(bytes, path.string());
  if (document.isObject() && document["version"] && document["version"].json().is_number_unsigned())
    document.requireVersion();
}

}  // namespace

void Change::create(const Path& path, const Json& document) { replace(path, formatJson(document), ""); }

void Change::revise(const Document& read, const Json& document) { replace(read.path, formatJson(document), read.hash); }

void Change::store(const Path& path, std::string bytes) { writes_.push_back({path, std::move(bytes)}); }

void Change::replace(const Path& path, std::string bytes, std::string hashRead) {
  writes_.push_back({path, std::move(bytes), std::move(hashRead)});
}

void Change::output(const Path& path, std::string bytes) { writes_.push_back({path, std::move(bytes), {}, true}); }

void Change::remove(const Path& path) { writes_.push_back({path, std::nullopt}); }

std::string Change::Write::version() const { return bytes ? digestOf(*bytes) : ""; }

void Change::add(Change other) { std::ranges::move(other.writes_, std::back_inserter(writes_)); }

std::vector<Edit> Change::editsIn(const Project& project, const Vault& vault, std::vector<const Write*>& others) const {
  namespace fs = std::filesystem;
  for (const Write& write : writes_) {
    requireWritable(write.path);
    if (!write.hashRead) requireNotNewer(write.path);

    const std::string now = write.hashRead ? versionOf(write.path) : "";
    const bool isMadeAlready = write.hashRead == "" && now == write.version();
    if (now != write.hashRead.value_or("") && !isMadeAlready) {
      throw Error("change.stale",
                  fmt::format("{}: changed while this change was being made; nothing was written, so try again",
                              write.path.string()));
    }
  }
  const auto isTheManifest = [&](const Write& write) { return write.path == project.manifest(); };
  const bool hasHistory = fs::exists(project.manifest()) || std::ranges::any_of(writes_, isTheManifest);
  std::vector<Edit> edits;
  for (const Write& write : writes_) {
    const Path folder = fs::absolute(write.path).parent_path();
    if (!hasHistory || write.isOutput || isTheManifest(write) || !isInside(folder, project.root())) {
      others.push_back(&write);
    } else if (versionOf(write.path) != write.version()) {
      const Path path = fs::relative(folder, fs::absolute(project.root())) / write.path.filename();
      edits.push_back(
          {path.lexically_normal(), vault.keepFile(write.path), write.bytes ? vault.keep(*write.bytes) : ""});
    }
  }
  return edits;
}

std::optional<Entry> Change::apply(const Project& project, Entry entry) const {
  if (writes_.empty()) return std::nullopt;
  const Vault vault(project);
  std::vector<const Write*> others;
  entry.edits = editsIn(project, vault, others);
  FileBatch batch;
  for (const Write* write : others) {
    if (write->bytes) batch.add(write->path, *write->bytes);
  }
  std::optional<Entry> made;
  if (!entry.edits.empty()) made = History(project, vault).record(std::move(entry));
  batch.commit();
  // Last, so that a stop leaves a file too many, and never a document that names one which has gone.
  for (const Write* write : others) {
    if (!write->bytes) removeFile(write->path);
  }
  return made;
}

Entry Change::propose(const Project& project, Entry entry) const {
  project.requireExists();
  const Vault vault(project);
  std::vector<const Write*> others;
  entry.edits = editsIn(project, vault, others);
  if (!others.empty())
    throw Error("proposal.outside",
                others.front()->path.string() + ": is outside the project, so it cannot be proposed");
  if (entry.edits.empty()) throw Error("proposal.empty", "that would change nothing, so there is nothing to propose");
  return History(project, vault).propose(std::move(entry));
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
