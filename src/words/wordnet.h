// Princeton's WordNet 3, read in place from its database files. wndb(5) gives their format.
#pragma once

#include <memory>
#include <string>

#include "base/text.h"

namespace backlot::words {

enum class WordClass { Noun, Verb, Adjective, Adverb };

/// What a noun most often means.
enum class Sort { Unknown, Person, Body, Animal, Plant, Thing, Idea };

class WordNet {
 public:
  /// From the folder that `WNSEARCHDIR` names, or else from Debian's.
  WordNet();

  /// Lemmas are in lower case, with spaces between their words.
  [[nodiscard]] bool has(WordClass wordClass, const std::string& lemma) const;
  /// In any class and any form.
  [[nodiscard]] bool knows(const std::string& word) const;
  /// "mouse" of "mice", "lie" of "lying" and "desk" of "desk". Empty when the word is no form of that class.
  [[nodiscard]] std::string baseOf(WordClass wordClass, const std::string& word) const;

  [[nodiscard]] Sort sortOf(const std::string& noun) const;
  /// Whether one of its commonest senses is something that could stand in a set.
  [[nodiscard]] bool isTangible(const std::string& noun) const;
  /// Its synonyms and then what it is a kind of, up to `steps` away, nearest first. Each is a common name for that.
  [[nodiscard]] Names kinOf(const std::string& noun, int steps) const;
  /// The names of its own kinds: "apple" for "fruit".
  [[nodiscard]] Names kindsOf(const std::string& noun, int steps) const;

 private:
  struct Files;
  std::shared_ptr<const Files> files_;
};

}  // namespace backlot::words
