#include "words/vocabulary.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "set/brief.h"

namespace backlot::words {
namespace {

constexpr std::string_view kPatternPrefix = "pattern.set.";

Names keysFrom(Names names) {
  for (std::string& name : names) name = keyOf(name);
  return names;
}

void requireWhatItNames(const Field& wordList, const kit::Catalog& catalog) {
  for (const Field& row : wordList["weathers"].items()) {
    for (const Field& id : row["weather"].oneOrMore()) std::ignore = catalog.weather(id);
  }
  for (const Field& row : wordList["eras"].items()) {
    for (const Field& id : row["kits"].oneOrMore()) std::ignore = catalog.kit(id);
  }
}

}  // namespace

Vocabulary::Vocabulary(const kit::Catalog& catalog, const std::vector<Field>& wordLists,
                       const std::vector<Field>& kindLists, const std::vector<Field>& patterns)
    : catalog_(catalog), lexicon_(readLexicon(wordLists)) {
  addPieces();
  for (const Field& list : kindLists) addKinds(list);
  for (const Field& document : patterns) addPattern(document);
  for (const Field& list : wordLists) {
    requireWhatItNames(list, catalog);
    addNames(list);
  }
  for (const auto& [id, view] : catalog.views()) {
    views_[id] = &view;
    for (const std::string& tag : view.tags) views_[tag] = &view;
  }
}

void Vocabulary::addPieces() {
  for (const kit::Entry* entry : catalog_.entries()) {
    const auto add = [&](const std::string& name, bool isOwnName) {
      const std::vector<Token> tokens = tokenize(name);
      if (!tokens.empty()) pieces_[name].push_back({entry, isOwnName, tokens.back().isPlural()});
    };
    add(entry->name, true);
    add(lastPart(entry->ref), true);
    for (const std::string& tag : entry->tags) add(tag, false);
  }
}

void Vocabulary::addKinds(const Field& list) {
  list.requireVersion();
  list.allowOnly("$schema version description kinds");
  for (const Field& field : list["kinds"].items()) {
    field.allowOnly(fmt::format("id names like counterpart leastFloorM vehicle parts lightly {}", set::kBriefKeys));
    Kind read{field,
              field["id"].slug(),
              keysFrom(field["like"].texts()),
              field["indoors"].flag(true),
              field["leastFloorM"].numberIn(0, set::Room::kLongestSideM, 0),
              field["vehicle"].flag(),
              keysFrom(field["parts"].texts())};
    const auto hidden = std::ranges::find(kinds_, read.id, &Kind::id);
    Kind& kind = hidden == kinds_.end() ? kinds_.emplace_back() : *hidden;
    kind = std::move(read);
    kindNames_[kind.id] = &kind;
    for (const std::string& name : field["names"].texts()) kindNames_[name] = &kind;
  }
}

void Vocabulary::addPattern(const Field& document) {
  document.requireVersion();
  document.allowOnly(fmt::format("$schema version id name tags description plain lightly {}", set::kBriefKeys));
  Pattern pattern{document,
                  document["id"].text(),
                  document["name"].text(),
                  keysFrom(document["tags"].texts()),
                  document["indoors"].flag(true),
                  document["plain"].flag()};
  if (pattern.id != fmt::format("{}{}", kPatternPrefix, slugOf(lastPart(pattern.id)))) {
    document["id"].fail(R"(must be "pattern.set." and a name, such as "pattern.set.my_cafe")");
  }
  pattern.keys.push_back(keyOf(pattern.name));
  std::erase_if(patterns_, [&](const Pattern& old) { return old.id == pattern.id; });
  patterns_.push_back(std::move(pattern));
}

/// Such a name means that piece or kind alone, whatever it meant before.
void Vocabulary::addNames(const Field& wordList) {
  for (const auto& [id, list] : wordList["pieces"].members()) {
    const kit::Entry& entry = catalog_.entry(catalog_.resolve({id, list.where()}));
    for (const std::string& name : namesIn(list)) pieces_[name] = {{&entry, true, tokenize(name).back().isPlural()}};
  }
  for (const auto& [id, list] : wordList["kinds"].members()) {
    const Kind& named = kind({id, list.where()});
    for (const std::string& name : namesIn(list)) kindNames_[name] = &named;
  }
}

const Pattern& Vocabulary::pattern(const Field& id) const {
  Names known;
  for (const Pattern& one : patterns_) {
    if (lastPart(one.id) == lastPart(id.text())) return one;
    known.push_back(lastPart(one.id));
  }
  id.failUnknown("pattern", lastPart(id.text()), known);
}

const Pattern& Vocabulary::plain(bool indoors) const {
  const auto found = std::find_if(patterns_.rbegin(), patterns_.rend(),
                                  [&](const Pattern& one) { return one.isPlain && one.indoors == indoors; });
  if (found == patterns_.rend()) {
    throw Error("pattern.no_plain",
                fmt::format("no pattern is marked \"plain\" for {}", indoors ? "a room" : "the open air"));
  }
  return *found;
}

const Kind& Vocabulary::kind(const Field& id) const {
  Names known;
  for (const Kind& one : kinds_) {
    if (one.id == id.text()) return one;
    known.push_back(one.id);
  }
  id.failUnknown("kind of place", id.text(), known);
}

const Kind* Vocabulary::counterpartOf(const Kind& kind) const {
  if (const Field id = kind.source["counterpart"]) return &this->kind(id);
  const auto other =
      std::ranges::find_if(kinds_, [&](const Kind& one) { return one.source["counterpart"].text("") == kind.id; });
  return other == kinds_.end() ? nullptr : &*other;
}

Names Vocabulary::answering(const std::string& key) const {
  Names refs;
  for (const auto& [name, namings] : pieces_.all()) {
    if (!endsWithWords(name, key)) continue;
    for (const Naming& naming : namings) {
      if (!contains(refs, naming.entry->ref)) refs.push_back(naming.entry->ref);
    }
  }
  return refs;
}

const kit::View* Vocabulary::viewIn(Tokens words) const {
  const auto match = views_.anywhereIn(words);
  return match ? *match->value : nullptr;
}

}  // namespace backlot::words
