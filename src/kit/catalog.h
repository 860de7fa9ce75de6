// Every kit and theme that can be drawn on: the library's, under a project's own.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "kit/look.h"
#include "kit/recipe_book.h"
#include "kit/theme.h"
#include "kit/view.h"
#include "kit/weather.h"

namespace backlot::kit {

/// What is known of a piece without reading its recipe.
struct Entry {
  std::string ref;
  std::string name;
  std::string role;
  Names tags;
  std::string description;
  std::string shelf;
  bool isImported = false;
  Names fills;  ///< It stands in a pattern for the pieces that answer to these.

  [[nodiscard]] bool isForIndoors() const;
};

struct Kit {
  Field source;
  std::string id;  ///< `kit.home`
  std::string name;
  std::string shelf;
  PaletteRules palette;
  std::vector<Entry> pieces;  ///< Without those whose role is "part", which only other recipes use.
};

class Catalog {
 public:
  /// Of two documents with one id, the later hides the earlier. Those outside `library` are the user's own.
  explicit Catalog(const std::vector<Field>& documents, const std::vector<Field>& themes = {},
                   const Path& library = {});

  [[nodiscard]] const std::map<std::string, Kit>& kits() const { return kits_; }
  /// By its id, with or without the `kit.` before it.
  [[nodiscard]] const Kit& kit(const Field& id) const;
  [[nodiscard]] const RecipeBook& recipes() const { return recipes_; }
  [[nodiscard]] std::vector<const Entry*> entries() const;
  /// Of a piece that `entries` lists.
  [[nodiscard]] const Entry& entry(const std::string& ref) const;
  [[nodiscard]] const std::map<std::string, Look>& looks() const { return looks_; }
  [[nodiscard]] const Look& look(const Field& id) const;
  [[nodiscard]] const std::vector<Weather>& weathers() const { return weathers_; }
  [[nodiscard]] const Weather& weather(const Field& id) const;
  [[nodiscard]] const std::map<std::string, Theme>& themes() const { return themes_; }
  [[nodiscard]] const Theme& theme(const Field& id) const;
  [[nodiscard]] const std::map<std::string, View>& views() const { return views_; }

  /// The full ref of a piece named by that or by its id alone. Of several kits with the id, the earliest has it, so
  /// that a project's new piece never changes what a library pattern means.
  [[nodiscard]] std::optional<std::string> find(const std::string& piece) const;
  /// The same for a name that someone wrote. Outside the library, the user's own piece of that id comes first, so that
  /// a new piece in the library never changes what a user's pattern or command means.
  [[nodiscard]] std::optional<std::string> findWritten(const Field& piece) const;
  /// The same, and an Error when there is none or when the id could mean more than one.
  [[nodiscard]] std::string resolve(const Field& piece) const;
  /// The end of a message about a piece that is not here.
  [[nodiscard]] std::string suggestionFor(const std::string& piece) const;

  /// Gives `palette` each slot that the piece uses and it lacks, from the piece's kit or else from `kit.common`.
  void completePalette(Palette& palette, const std::string& ref, Dice dice) const;

 private:
  [[nodiscard]] Names matches(const std::string& piece) const;
  [[nodiscard]] Names writtenMatches(const Field& piece) const;

  std::string library_;
  Names order_;
  std::map<std::string, Kit> kits_;
  RecipeBook recipes_;
  std::map<std::string, Look> looks_;
  std::vector<Weather> weathers_;
  std::map<std::string, Theme> themes_;
  std::map<std::string, View> views_;
};

}  // namespace backlot::kit
