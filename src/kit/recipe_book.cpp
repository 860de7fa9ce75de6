#include "kit/recipe_book.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"

namespace backlot::kit {
namespace {

constexpr size_t kDeepestUse = 12;

void gather(const RecipeBook& book, const std::vector<Part>& parts, Names& chain, std::vector<const Recipe*>& found) {
  for (const Part& part : parts) {
    gather(book, part.parts, chain, found);
    if (part.use.empty()) continue;
    const Field use = part.source["use"];
    if (contains(chain, part.use))
      use.fail(fmt::format("a recipe uses itself: {} > {}", joined(chain, " > "), part.use));
    if (chain.size() > kDeepestUse) use.fail(fmt::format("sub-recipes are nested more than {} deep", kDeepestUse));
    const Recipe& used = book.at(part.use, use);
    if (std::ranges::count(found, &used) > 0) continue;
    found.push_back(&used);
    chain.push_back(part.use);
    gather(book, used.parts, chain, found);
    chain.pop_back();
  }
}

}  // namespace

void RecipeBook::put(const std::string& ref, const Field& piece) {
  pages_[ref] = std::make_shared<Page>();
  pages_[ref]->source = piece;
}

const Recipe& RecipeBook::at(const std::string& ref, const Field& asker) const {
  const auto found = pages_.find(ref);
  if (found == pages_.end()) {
    if (asker) asker.failUnknown("piece", ref, refs());
    throw Error("piece.not_found", fmt::format("no piece \"{}\"{}", ref, suggestion(ref, refs())));
  }
  Page& page = *found->second;
  const std::scoped_lock lock(page.mutex);
  if (!page.recipe) page.recipe = readRecipe(page.source, ref);
  return *page.recipe;
}

std::vector<const Recipe*> RecipeBook::family(const std::string& ref) const {
  std::vector found{&at(ref)};
  Names chain{ref};
  gather(*this, found.front()->parts, chain, found);
  gather(*this, found.front()->pilaster, chain, found);
  return found;
}

void RecipeBook::copyFrom(const RecipeBook& other, const std::string& ref) {
  for (const Recipe* recipe : other.family(ref)) pages_.emplace(recipe->ref, other.pages_.at(recipe->ref));
}

}  // namespace backlot::kit
