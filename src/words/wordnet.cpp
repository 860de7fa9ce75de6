#include "words/wordnet.h"

#include <glib.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "base/environment.h"
#include "base/error.h"
#include "base/field.h"

namespace backlot::words {
namespace {

using Words = std::vector<std::string_view>;

constexpr size_t kCommonSenses = 3;

class Mapped {
 public:
  explicit Mapped(const std::string& name) {
    const std::string path = environmentVariable("WNSEARCHDIR", "/usr/share/wordnet") + "/" + name;
    file_.reset(g_mapped_file_new(path.c_str(), 0, nullptr));
    if (!file_) {
      throw Error("words.no_wordnet",
                  path + ": cannot be read; install wordnet-base, or name WordNet's folder in WNSEARCHDIR");
    }
    text_ = {g_mapped_file_get_contents(file_.get()), g_mapped_file_get_length(file_.get())};
  }

  /// The fields of the line that starts at that byte, up to its gloss.
  [[nodiscard]] Words lineAt(size_t offset) const {
    std::string_view line = text_.substr(std::min(offset, text_.size()));
    line = line.substr(0, line.find_first_of("|\n"));
    Words fields;
    for (size_t end = 0; !line.empty(); line.remove_prefix(std::min(end + 1, line.size()))) {
      end = std::min(line.find(' '), line.size());
      if (end > 0) fields.push_back(line.substr(0, end));
    }
    return fields;
  }

  /// Of a sorted file, the line whose first field is `key`, or nothing.
  [[nodiscard]] Words find(std::string key) const {
    std::ranges::replace(key, ' ', '_');
    for (size_t low = 0, high = key.empty() ? 0 : text_.size(); low < high;) {
      const size_t middle = (low + high) / 2;
      const size_t start = middle == 0 ? 0 : text_.rfind('\n', middle - 1) + 1;
      const int order = text_.substr(start, text_.find(' ', start) - start).compare(key);
      if (order == 0) return lineAt(start);
      if (order > 0) high = start;
      if (order < 0) low = std::min(text_.find('\n', start), high) + 1;
    }
    return {};
  }

 private:
  std::unique_ptr<GMappedFile, decltype(&g_mapped_file_unref)> file_{nullptr, g_mapped_file_unref};
  std::string_view text_;
};

size_t numberIn(std::string_view field, int base = 10) {
  size_t number = 0;
  std::from_chars(field.data(), field.data() + field.size(), number, base);
  return number;
}

struct Synset {
  size_t offset = 0;
  Sort sort = Sort::Idea;
  Names lemmas;
  std::vector<size_t> broader;
  std::vector<size_t> narrower;

  [[nodiscard]] bool isTangible() const { return sort == Sort::Thing || sort == Sort::Animal || sort == Sort::Plant; }
};

/// By the number of its lexicographer file, which lexnames(5) lists.
Sort sortIn(size_t file) {
  switch (file) {
    case 5: return Sort::Animal;
    case 8: return Sort::Body;
    case 18: return Sort::Person;
    case 20: return Sort::Plant;
    case 6:   // Artifacts.
    case 13:  // Food.
    case 15:  // Locations.
    case 17:  // Natural objects.
      return Sort::Thing;
    default: return Sort::Idea;
  }
}

}  // namespace

struct WordNet::Files {
  std::array<Mapped, 4> indexes{Mapped("index.noun"), Mapped("index.verb"), Mapped("index.adj"), Mapped("index.adv")};
  std::array<Mapped, 2> exceptions{Mapped("noun.exc"), Mapped("verb.exc")};
  Mapped nouns{"data.noun"};

  [[nodiscard]] Synset synsetAt(size_t offset) const {
    const Words fields = nouns.lineAt(offset);
    Synset synset{offset, sortIn(numberIn(fields.at(1)))};
    const size_t pointers = 4 + 2 * numberIn(fields.at(3), 16);
    for (size_t at = 4; at < pointers; at += 2) {
      std::string lemma(fields.at(at));
      std::ranges::transform(lemma, lemma.begin(), [](char c) { return c == '_' ? ' ' : g_ascii_tolower(c); });
      synset.lemmas.push_back(std::move(lemma));
    }
    for (size_t at = pointers + 1; at + 3 < fields.size(); at += 4) {
      if (fields[at] == "@" || fields[at] == "@i") synset.broader.push_back(numberIn(fields[at + 1]));
      if (fields[at] == "~") synset.narrower.push_back(numberIn(fields[at + 1]));
    }
    return synset;
  }

  /// Commonest first.
  [[nodiscard]] std::vector<Synset> sensesOf(const std::string& noun) const {
    const Words fields = indexes[0].find(noun);
    std::vector<Synset> senses;
    for (size_t at = fields.empty() ? 0 : fields.size() - numberIn(fields.at(2)); at < fields.size(); ++at)
      senses.push_back(synsetAt(numberIn(fields[at])));
    return senses;
  }

  [[nodiscard]] std::vector<Synset> tangibleSensesOf(const std::string& noun) const {
    std::vector<Synset> senses = sensesOf(noun);
    std::erase_if(senses, [](const Synset& one) { return !one.isTangible(); });
    senses.resize(std::min(senses.size(), kCommonSenses));
    return senses;
  }

  /// The names met on a walk from the noun's senses. "Buffet" is a name for a counter, but "counter" mostly means
  /// something else, so a name counts only for its own first senses.
  [[nodiscard]] Names walk(const std::string& noun, int steps, std::vector<size_t> Synset::*way) const {
    Names names;
    std::vector<Synset> reached = tangibleSensesOf(noun);
    reached.resize(std::min<size_t>(reached.size(), !reached.empty() && reached[0].sort == Sort::Animal ? 1 : 2));
    for (int step = 0; step <= steps; ++step) {
      std::vector<Synset> next;
      for (const Synset& synset : reached) {
        for (const std::string& lemma : synset.lemmas) {
          const std::vector<Synset> own = tangibleSensesOf(lemma);
          const bool isCommon = std::ranges::find(own, synset.offset, &Synset::offset) - own.begin() < 2;
          if (lemma != noun && isCommon && !contains(names, lemma)) names.push_back(lemma);
        }
        for (const size_t offset : step < steps ? synset.*way : std::vector<size_t>()) next.push_back(synsetAt(offset));
      }
      reached = std::move(next);
    }
    return names;
  }
};

WordNet::WordNet() : files_(std::make_shared<Files>()) {}

bool WordNet::has(WordClass wordClass, const std::string& lemma) const {
  return !files_->indexes[static_cast<size_t>(wordClass)].find(lemma).empty();
}

bool WordNet::knows(const std::string& word) const {
  return !baseOf(WordClass::Noun, word).empty() || !baseOf(WordClass::Verb, word).empty() ||
         has(WordClass::Adjective, word) || has(WordClass::Adverb, word);
}

std::string WordNet::baseOf(WordClass wordClass, const std::string& word) const {
  // The rules of detachment in morphy(7).
  static const std::array<std::vector<Named<std::string_view>>, 2> kEndings{
      {{{"s", ""},
        {"ses", "s"},
        {"xes", "x"},
        {"zes", "z"},
        {"ches", "ch"},
        {"shes", "sh"},
        {"men", "man"},
        {"ies", "y"}},
       {{"s", ""}, {"ies", "y"}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""}}}};
  const auto index = static_cast<size_t>(wordClass);
  if (index < kEndings.size()) {
    if (const Words irregular = files_->exceptions[index].find(word); irregular.size() > 1)
      return std::string(irregular.back());
    for (const auto& [ending, replacement] : kEndings[index]) {
      if (!word.ends_with(ending) || word.ends_with("ss")) continue;
      std::string base = word.substr(0, word.size() - ending.size()).append(replacement);
      if (has(wordClass, base)) return base;
    }
  }
  return has(wordClass, word) ? word : "";
}

Sort WordNet::sortOf(const std::string& noun) const {
  const std::vector<Synset> senses = files_->sensesOf(noun);
  return senses.empty() ? Sort::Unknown : senses.front().sort;
}

bool WordNet::isTangible(const std::string& noun) const {
  std::vector<Synset> senses = files_->sensesOf(noun);
  senses.resize(std::min<size_t>(senses.size(), 2));
  return std::ranges::any_of(senses, &Synset::isTangible);
}

Names WordNet::kinOf(const std::string& noun, int steps) const { return files_->walk(noun, steps, &Synset::broader); }

Names WordNet::kindsOf(const std::string& noun, int steps) const {
  return files_->walk(noun, steps, &Synset::narrower);
}

}  // namespace backlot::words
