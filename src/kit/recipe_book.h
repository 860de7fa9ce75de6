// Recipes by ref, each read the first time that it is wanted.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "kit/recipe.h"

namespace backlot::kit {

/// Any number of threads may read it at once.

class RecipeBook {
 public:
  void put(const std::string& ref, const Field& piece);
  [[nodiscard]] bool has(const std::string& ref) const { return pages_.contains(ref); }
  [[nodiscard]] Names refs() const { return keysOf(pages_); }

  /// `asker` is where the ref was written, for the error when there is no such piece.
  [[nodiscard]] const Recipe& at(const std::string& ref, const Field& asker = {}) const;

  /// The recipe and every sub-recipe under it. An Error when one of them uses itself.
  [[nodiscard]] std::vector<const Recipe*> family(const std::string& ref) const;

  /// Takes a copy of the recipe's family from `other`, keeping whichever of them are here already.
  void copyFrom(const RecipeBook& other, const std::string& ref);

 private:
  struct Page {
    Field source;
    std::mutex mutex;
    std::optional<Recipe> recipe;
  };
  std::map<std::string, std::shared_ptr<Page>> pages_;
};

}  // namespace backlot::kit
