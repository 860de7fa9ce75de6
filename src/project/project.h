// A user's folder of documents, over the library that ships with Backlot.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/assets.h"
#include "base/field.h"

namespace backlot::project {

/// One sort of document. Both a project and the library keep `NAME.<name>.json` in `folder`.
struct Sort {
  std::string_view name;
  std::string_view folder;
};
inline constexpr Sort kSet{"set", "sets"};
inline constexpr Sort kKit{"kit", "kits"};
inline constexpr Sort kPattern{"pattern", "patterns"};
inline constexpr Sort kKinds{"kinds", "kinds"};
inline constexpr Sort kStyle{"style", "styles"};
inline constexpr Sort kTheme{"theme", "themes"};
inline constexpr Sort kWords{"words", "words"};
inline constexpr Sort kScript{"script", "scripts"};
inline constexpr Sort kUses{"uses", "uses"};
inline constexpr Sort kFilm{"film", "films"};
inline constexpr std::array kSorts{kSet, kFilm, kScript, kKit, kPattern, kKinds, kStyle, kTheme, kWords, kUses};

struct Document {
  Path path;
  std::string hash;  ///< Of the bytes that were read.
  Field root;
  bool isShipped = false;
};

/// Of the library that ships with Backlot, unless `BACKLOT_LIBRARY` names another.
Path libraryFolder();

Document loadDocument(const Path& path, bool isShipped = false);
Document schemaOf(std::string_view sortName);
/// The schema with the definitions that it borrows from its siblings copied in.
Json selfContained(const Document& schema);

class Project {
 public:
  explicit Project(Path root) : root_(std::move(root)) {}

  [[nodiscard]] const Path& root() const { return root_; }
  [[nodiscard]] Path manifest() const { return (root_ / "backlot.json").lexically_normal(); }
  /// An Error when its manifest is there but cannot be read.
  [[nodiscard]] bool exists() const;
  void requireExists() const;
  /// The manifest that a new project here would have.
  [[nodiscard]] Json newManifest() const;

  [[nodiscard]] Path pathOf(const Sort& sort, const std::string& name) const;
  /// The library's documents of that sort, then the project's.
  [[nodiscard]] std::vector<Document> all(const Sort& sort) const;
  /// The project's own document of that name, or else the library's.
  [[nodiscard]] Document named(const Sort& sort, const Field& name) const;
  [[nodiscard]] bool has(const Sort& sort, const std::string& name) const;

  /// Reads from the project's `assets/`, and from nowhere else.
  [[nodiscard]] AssetSource assets() const;

 private:
  [[nodiscard]] std::vector<std::pair<Path, bool>> pathsOf(const Sort& sort) const;

  Path root_;
};

}  // namespace backlot::project
