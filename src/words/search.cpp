#include "words/search.h"

#include <algorithm>

#include "words/naming.h"

namespace backlot::words {

std::string respelling(Tokens words, const Names& names, const Vocabulary& vocabulary) {
  if (words.empty() || vocabulary.wordNet().knows(words.back().word)) return "";
  for (size_t length = std::min<size_t>(words.size(), 2); length > 0; --length) {
    std::string hint = suggestion(keyOf(words.last(length)), names);
    if (hint.starts_with("; did")) return hint;
  }
  return "";
}

std::string hintFor(Tokens words, const Vocabulary& vocabulary) {
  constexpr size_t kMostNamed = 3;
  if (std::string hint = respelling(words, keysOf(vocabulary.pieces().all()), vocabulary); !hint.empty()) return hint;
  Names nearest;
  for (; !words.empty(); words = words.first(words.size() - 1)) {
    const Token& word = words.back();
    if (vocabulary.lexicon().qualities.has(word.base) || !vocabulary.wordNet().knows(word.word)) continue;
    for (const kit::Entry* entry : search(word.base, vocabulary)) {
      if (nearest.size() < kMostNamed && entry->role != "shell" && contains(wordsOf(*entry), word.base) &&
          !contains(nearest, entry->name))
        nearest.push_back(entry->name);
    }
  }
  return nearest.empty() ? "" : "; the nearest are: " + joined(nearest);
}

std::vector<const kit::Entry*> search(const std::string& text, const Vocabulary& vocabulary) {
  requireWithinLimit(text);
  const std::vector<Token> wanted = tokenize(text);
  const std::string key = keyOf(wanted);
  std::vector<std::pair<int, const kit::Entry*>> found;
  for (const kit::Entry* entry : vocabulary.catalog().entries()) {
    const std::string name = keyOf(entry->name);
    const Names words = wordsOf(*entry);
    const std::string rest =
        " " + keyOf(entry->ref + " " + entry->shelf + " " + entry->role + " " + entry->description);
    const bool isATag = std::ranges::any_of(entry->tags, [&](const std::string& tag) { return keyOf(tag) == key; });
    int score = name == key ? 200
                            : -static_cast<int>(std::ranges::count(name, ' ')) + (endsWithWords(name, key) ? 50 : 0) +
                                  (isATag ? 60 : 0);
    const bool hasEveryWord = std::ranges::all_of(wanted, [&](const Token& word) {
      score += contains(words, word.base) ? 10 : 0;
      return word.isMark || contains(words, word.base) || rest.find(" " + word.base) != std::string::npos;
    });
    if (hasEveryWord) found.emplace_back(-score, entry);
  }
  std::ranges::stable_sort(found, {}, [](const auto& one) { return one.first; });
  std::vector<const kit::Entry*> entries;
  entries.reserve(found.size());
  for (const auto& [score, entry] : found) entries.push_back(entry);
  return entries;
}

}  // namespace backlot::words
