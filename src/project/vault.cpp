// A change is decided when its journal is written. Whoever next finds that journal carries it out again.
#include "project/vault.h"

#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/fence.h"
#include "base/hash.h"

namespace backlot::project {
namespace {

namespace fs = std::filesystem;

Path journalOf(const Project& project) { return historyFolder(project) / "journal.json"; }
Path versionsOf(const Project& project) { return historyFolder(project) / "versions"; }

std::string readVersion(const Field& field) {
  std::string version = field.text("");
  if (version.find_first_not_of("0123456789abcdef") != std::string::npos) field.fail("is not a digest");
  return version;
}

void removeWhere(const Path& folder, const std::function<bool(const std::string& name)>& goes) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (goes(entry.path().filename())) fs::remove(entry.path(), ignored);
  }
}

}  // namespace

Edit readEdit(const Field& field) {
  const Path path = Path(field["path"].text()).lexically_normal();
  if (!path.has_filename() || path.is_absolute() || *path.begin() == "..") field["path"].fail("is outside the project");
  return {path, readVersion(field["before"]), readVersion(field["after"])};
}

Json toJson(const Edit& edit) { return {{"path", edit.path}, {"before", edit.before}, {"after", edit.after}}; }

std::string versionOf(const Path& path) { return fs::exists(path) ? digestOf(readFile(path)) : ""; }

std::string bytesOf(const Project& project, const std::string& version) {
  const Path path = versionsOf(project) / version;
  std::string bytes = readFile(path);
  if (digestOf(bytes) != version) throw Error("history.damaged", path.string() + ": is damaged; nothing was changed");
  return bytes;
}

void removeFile(const Path& path) {
  std::error_code failure;
  fs::remove(path, failure);
  if (failure)
    throw Error("file.unwritable", fmt::format("{}: cannot be removed: {}", path.string(), failure.message()));
}

void recover(const Project& project) {
  std::error_code ignored;
  if (fs::exists(journalOf(project), ignored) && Fence::mayWrite(project.root())) const Vault vault(project);
}

// The lock is on the folder itself, so that it leaves no file behind and ends with the process.
Vault::Vault(Project project) : project_(std::move(project)), lock_(opendir(project_.root().c_str()), closedir) {
  if (lock_) flock(dirfd(lock_.get()), LOCK_EX);
  std::error_code ignored;
  if (fs::exists(journalOf(project_), ignored)) finishWhatWasBegun();
}

std::string Vault::keep(std::string_view bytes) const {
  std::string version = digestOf(bytes);
  if (!fs::exists(historyFolder(project_) / ".gitignore")) writeFile(historyFolder(project_) / ".gitignore", "*\n");
  if (versionOf(versionsOf(project_) / version) != version) writeFile(versionsOf(project_) / version, bytes);
  return version;
}

std::string Vault::keepFile(const Path& path) const { return fs::exists(path) ? keep(readFile(path)) : ""; }

void Vault::draft(const std::vector<Edit>& edits, const Json& log, FileBatch& batch) const {
  for (const Edit& edit : edits) {
    const Path path = project_.root() / edit.path;
    if (!isInside(path.parent_path(), project_.root()))
      throw Error("file.outside", path.string() + ": is outside the project");
    edit.after.empty() ? requireWritable(path) : batch.add(path, bytesOf(project_, edit.after));
  }
  batch.add(logPath(project_), log.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void Vault::commit(const std::vector<Edit>& edits, FileBatch& batch) const {
  batch.commit();
  for (const Edit& edit : edits) {
    if (!edit.after.empty()) continue;
    removeFile(project_.root() / edit.path);
    for (Path folder = Path(edit.path).parent_path(); !folder.empty(); folder = folder.parent_path())
      rmdir((project_.root() / folder).c_str());  // Only an empty one goes.
  }
  fs::remove(journalOf(project_));
}

void Vault::land(const std::vector<Edit>& edits, const Json& log) const {
  Json journal{{"version", kFormatVersion}, {"process", getpid()}, {"edits", Json::array()}, {"log", log}};
  for (const Edit& edit : edits) journal["edits"].push_back(toJson(edit));
  writeFile(journalOf(project_), journal.dump(-1, ' ', false, Json::error_handler_t::replace));
  FileBatch batch;
  try {
    draft(edits, log, batch);
  } catch (...) {
    fs::remove(journalOf(project_));
    throw;
  }
  commit(edits, batch);
}

void Vault::finishWhatWasBegun() const {
  const Field journal = Field::load(journalOf(project_));
  journal.requireVersion();
  std::vector<Edit> edits = journal["edits"].each(readEdit);
  const std::string drafts =
      fmt::format(".backlot-{}-", journal["process"].wholeIn(0, std::numeric_limits<int>::max()));
  for (const Edit& edit : edits) {
    const Path folder = (project_.root() / edit.path).parent_path();
    if (isInside(folder, project_.root()))
      removeWhere(folder, [&](const std::string& name) { return name.starts_with(drafts); });
  }
  // A file that is neither as it was nor as it was to be has been edited since, and is left so.
  std::erase_if(edits, [&](const Edit& edit) { return versionOf(project_.root() / edit.path) != edit.before; });
  FileBatch batch;
  draft(edits, journal["log"].json(), batch);
  commit(edits, batch);
}

void Vault::keepOnly(const std::set<std::string>& versions) const {
  if (!isInside(versionsOf(project_), project_.root())) return;
  removeWhere(historyFolder(project_), [](const std::string& name) { return name.ends_with(".draft"); });
  removeWhere(versionsOf(project_), [&](const std::string& name) {
    return name.ends_with(".draft") || (name.size() == digestOf("").size() && !versions.contains(name));
  });
}

}  // namespace backlot::project
