#include "project/stamps.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/hash.h"
#include "project/vault.h"

namespace backlot::project {
namespace {

namespace fs = std::filesystem;

/// Without what is hidden. It ends early if a folder goes while it is being read.
void walk(const Path& folder, const std::function<bool(const fs::directory_entry&, int depth)>& goesInto) {
  std::error_code failure;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, failure);
       !failure && entry != fs::end(entry); entry.increment(failure)) {
    if (entry->path().filename().string().starts_with('.') || !goesInto(*entry, entry.depth()))
      entry.disable_recursion_pending();
  }
}

std::string fileStampOf(const Path& path) {
  struct stat file {};
  if (stat(path.c_str(), &file) != 0 || S_ISDIR(file.st_mode)) return "";
  return fmt::format("{} {} {} {}.{}\n", path.string(), file.st_ino, file.st_size, file.st_ctim.tv_sec,
                     file.st_ctim.tv_nsec);
}

std::string folderStampOf(const Path& folder) {
  std::string stamp;
  walk(folder, [&](const fs::directory_entry& entry, int /*depth*/) {
    stamp += fileStampOf(entry.path());
    return true;
  });
  return stamp;
}

}  // namespace

std::vector<Path> packagesIn(const Project& project) {
  std::vector<Path> folders;
  walk(project.root(), [&](const fs::directory_entry& entry, int depth) {
    const std::string name = entry.path().filename();
    if (name == "prop.json") folders.push_back(entry.path().parent_path().lexically_relative(project.root()));
    return depth < 3 && !contains(Names{"assets", "renders", "snapshots", "node_modules"}, name);
  });
  std::ranges::sort(folders);
  return folders;
}

std::string libraryStampOf(const Project& project) {
  std::string stamp = fileStampOf(project.manifest()) + folderStampOf(project.root() / "assets");
  for (const Sort& sort : {kKit, kPattern, kKinds, kTheme, kWords})
    stamp += folderStampOf(project.root() / sort.folder);
  return digestOf(stamp);
}

std::string stampOf(const Project& project) {
  std::string stamp =
      libraryStampOf(project) + fileStampOf(logPath(project)) + folderStampOf(project.root() / "shaders");
  for (const Sort& sort : {kSet, kFilm, kScript, kStyle, kUses}) stamp += folderStampOf(project.root() / sort.folder);
  for (const Path& folder : packagesIn(project)) stamp += folderStampOf(project.root() / folder);
  return digestOf(stamp);
}

}  // namespace backlot::project
