// The tools that say what there is to build with.
#include <fmt/core.h>

#include "tools/tool_lists.h"
#include "words/search.h"

namespace backlot::tools {
namespace {

Json entryJson(const kit::Entry& entry) {
  return {{"piece", entry.ref}, {"name", entry.name}, {"role", entry.role}, {"tags", entry.tags}};
}

Names shortIdsOf(const std::vector<kit::Entry>& entries) {
  Names ids;
  for (const kit::Entry& entry : entries) ids.push_back(lastPart(entry.ref));
  return ids;
}

/// The kits shelf by shelf, then the patterns and the looks.
Answer overview(project::Library& library) {
  std::multimap<std::string, const kit::Kit*> shelves;
  for (const auto& [id, kit] : library.catalog().kits()) shelves.emplace(kit.shelf, &kit);
  Answer answer{{{"kits", Json::array()}}};
  for (const auto& [shelf, kit] : shelves) {
    answer.data["kits"].push_back(
        {{"kit", kit->id}, {"name", kit->name}, {"shelf", shelf}, {"pieces", shortIdsOf(kit->pieces)}});
    if (!kit->pieces.empty())
      answer.summary += fmt::format("{} ({}): {}\n\n", kit->id, shelf, joined(shortIdsOf(kit->pieces)));
  }
  Names patterns;
  for (const words::Pattern& pattern : library.vocabulary().patterns()) {
    if (!pattern.isPlain) patterns.push_back(pattern.id);
  }
  const Names looks = keysOf(library.catalog().looks());
  answer.data.update({{"patterns", patterns}, {"looks", looks}});
  std::ranges::transform(patterns, patterns.begin(), lastPart);
  answer.summary += fmt::format("patterns: {}\n\nlooks: {}", joined(patterns), joined(looks));
  return answer;
}

Answer listLibrary(Context& context, const Field& /*arguments*/) {
  Answer answer = overview(context.library);
  answer.data.erase("kits");
  for (const kit::Entry* entry : context.library.catalog().entries())
    answer.data["pieces"].push_back(entryJson(*entry));
  return answer;
}

Answer listKits(Context& context, const Field& arguments) {
  if (!arguments["kit"]) return overview(context.library);
  const kit::Kit& kit = context.library.catalog().kit(arguments["kit"]);
  return {{{"kit", kit.source.json()}}, formatJson(kit.source.json())};
}

Answer searchLibrary(Context& context, const Field& arguments) {
  const auto most = static_cast<size_t>(arguments["limit"].wholeIn(1, 10'000, 20));
  std::vector<const kit::Entry*> found = words::search(arguments["words"].text(), context.library.vocabulary());
  if (const Field shelf = arguments["shelf"]) {
    Names shelves;
    for (const auto& [id, kit] : context.library.catalog().kits()) {
      if (!contains(shelves, kit.shelf)) shelves.push_back(kit.shelf);
    }
    if (!contains(shelves, shelf.text())) shelf.failUnknown("shelf", shelf.text(), shelves);
    std::erase_if(found, [&](const kit::Entry* entry) { return entry->shelf != shelf.text(); });
  }
  Answer answer{{{"pieces", Json::array()}, {"found", found.size()}}};
  for (const kit::Entry* entry : std::span(found).first(std::min(most, found.size()))) {
    answer.data["pieces"].push_back(entryJson(*entry));
    answer.summary += fmt::format("{:<36} {}: {}\n", entry->ref, entry->name, joined(entry->tags));
  }
  if (found.size() > most) answer.summary += fmt::format("and {} more", found.size() - most);
  if (found.empty()) answer.summary = "No piece answers to all of those words";
  return answer;
}

}  // namespace

std::vector<Tool> libraryTools() {
  return {
      {"list_library", "List every piece with its tags, every pattern and every look", {}, listLibrary},
      {"list_kits",
       "List the project's kits and the library's, shelf by shelf, or give one kit's recipes in full",
       {{"kit", Type::Text, "A kit's id"}},
       listKits},
      {"search_library",
       "Find pieces by their names, tags and descriptions",
       {{"words", Type::Text, "What to look for", true},
        {"shelf", Type::Text, "Only this shelf, such as interior or nature"},
        {"limit", Type::Whole, "The most to list; 20 by default"}},
       searchLibrary},
  };
}

}  // namespace backlot::tools
