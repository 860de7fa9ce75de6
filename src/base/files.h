// Whole files in and out, with errors that a user can act on.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace backlot {

using Path = std::filesystem::path;

std::string readFile(const Path& path);

/// The files directly in `folder` whose names end in `suffix`, sorted. A missing folder has none.
std::vector<Path> filesIn(const Path& folder, std::string_view suffix);

/// Files that appear together. Each is written beside its place first; without `commit`, nothing is left of them,
/// not even the folders made for them.
class FileBatch {
 public:
  FileBatch() = default;
  FileBatch(const FileBatch&) = delete;
  FileBatch& operator=(const FileBatch&) = delete;
  ~FileBatch();

  void add(const Path& path, std::string_view bytes);
  void commit();

 private:
  void makeFolder(const Path& folder);

  struct Draft {
    Path draft;
    Path path;
  };
  std::vector<Draft> drafts_;
  std::vector<Path> madeFolders_;
};

/// A reader sees the old file or the new one, never a part.
void writeFile(const Path& path, std::string_view bytes);

/// Refuses at once, before slow work, when `path` plainly cannot be written.
void requireWritable(const Path& path);

}  // namespace backlot
