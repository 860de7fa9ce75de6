// Every version of a file that a project's history names, and the one step in which several files change.
#pragma once

#include <dirent.h>

#include <memory>
#include <set>

#include "project/project.h"

namespace backlot::project {

/// From one version of a file to another. A version is the digest of its bytes, and empty for no file.
struct Edit {
  std::string path;  ///< From the project's root.
  std::string before;
  std::string after;
};

/// An Error unless it stays inside a project.
Edit readEdit(const Field& field);
Json toJson(const Edit& edit);

inline Path historyFolder(const Project& project) { return project.root() / ".history"; }
inline Path logPath(const Project& project) { return historyFolder(project) / "log.json"; }

/// Of the file as it is now.
std::string versionOf(const Path& path);
/// An Error when that version was not kept, or is damaged.
std::string bytesOf(const Project& project, const std::string& version);

/// An Error when it is there and will not go.
void removeFile(const Path& path);

/// Finishes the change that a process was killed in the middle of, if there is one.
void recover(const Project& project);

/// Writers to one project take turns: each holds it for as long as its Vault lives.
class Vault {
 public:
  explicit Vault(Project project);

  /// Gives the version.
  [[nodiscard]] std::string keep(std::string_view bytes) const;
  /// The same for the file as it is now.
  [[nodiscard]] std::string keepFile(const Path& path) const;
  /// Makes the edits and replaces the log: all of that or none, even if the process is killed.
  void land(const std::vector<Edit>& edits, const Json& log) const;
  void keepOnly(const std::set<std::string>& versions) const;

 private:
  void finishWhatWasBegun() const;
  void draft(const std::vector<Edit>& edits, const Json& log, FileBatch& batch) const;
  void commit(const std::vector<Edit>& edits, FileBatch& batch) const;

  Project project_;
  std::unique_ptr<DIR, int (*)(DIR*)> lock_;
};

}  // namespace backlot::project
