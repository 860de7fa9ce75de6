// What a tool wants written or removed: it lands whole, or not at all.
#pragma once

#include <string>
#include <vector>

#include "project/history.h"

namespace backlot::project {

class Change {
 public:
  /// Refused when a file has come to be there.
  void create(const Path& path, const Json& document);
  /// Refused when the file is no longer what was read.
  void revise(const Document& read, const Json& document);
  /// Over whatever is there.
  void store(const Path& path, std::string bytes);
  /// Likewise, and refused unless the file still has that hash.
  void replace(const Path& path, std::string bytes, std::string hashRead);
  /// A picture or a model that is made from the project and is no part of it, so that history leaves it alone.
  void output(const Path& path, std::string bytes);
  /// Nothing happens when there is no such file.
  void remove(const Path& path);
  /// Takes on all that `other` would do.
  void add(Change other);

  [[nodiscard]] bool empty() const { return writes_.empty(); }

  /// What it changes inside the project becomes `entry` of its history. Gives that, unless nothing there differs.
  std::optional<Entry> apply(const Project& project, Entry entry = {}) const;
  /// Keeps it for someone to accept or reject, and changes nothing else.
  [[nodiscard]] Entry propose(const Project& project, Entry entry) const;

 private:
  struct Write {
    Path path;
    std::optional<std::string> bytes;     ///< Absent for a removal.
    std::optional<std::string> hashRead;  ///< Empty when there was no file, and absent when that does not matter.
    bool isOutput = false;

    /// That the file will have.
    [[nodiscard]] std::string version() const;
  };

  /// Checks the guards, and keeps both versions of each file. What history does not follow goes in `others`.
  std::vector<Edit> editsIn(const Project& project, const Vault& vault, std::vector<const Write*>& others) const;

  std::vector<Write> writes_;
};

/// The hash that a document will have once it is written.
std::string hashOnceWritten(const Json& document);

/// Applies a JSON Patch (RFC 6902). An Error names the operation that failed.
Json patched(Json document, const Field& patch);

}  // namespace backlot::project
