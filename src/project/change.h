// What a tool wants written: it lands whole, or not at all.
#pragma once

#include <string>
#include <vector>

#include "project/project.h"

namespace backlot::project {

class Change {
 public:
  /// Refused when a file has come to be there.
  void create(const Path& path, const Json& document);
  /// Refused when the file is no longer what was read.
  void revise(const Document& read, const Json& document);
  /// A picture or a model at a place that the user named, over whatever is there.
  void output(const Path& path, std::string bytes);
  /// Likewise, and refused unless the file still has that hash.
  void replace(const Path& path, std::string bytes, std::string hashRead);
  /// Takes on all that `other` would write.
  void add(Change other);

  /// Writers to one project take turns.
  void apply(const Project& project) const;

 private:
  struct Write {
    Path path;
    std::string bytes;
    bool isGuarded = true;
    std::string hashRead;  ///< Empty when there was no file.
  };
  std::vector<Write> writes_;
};

/// The hash that a document will have once it is written.
std::string hashOnceWritten(const Json& document);

/// Applies a JSON Patch (RFC 6902). An Error names the operation that failed.
Json patched(Json document, const Field& patch);

}  // namespace backlot::project
