// Everything that words can name: pieces, kinds of place and patterns.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "kit/catalog.h"
#include "words/lexicon.h"
#include "words/wordnet.h"

namespace backlot::words {

/// A piece under one of its names.
struct Naming {
  const kit::Entry* entry;
  bool isOwnName;  ///< Its name or id, not a tag.
  bool isPlural;   ///< As "curtains" is: one piece.
};

struct Kind {
  Field source;  ///< Holds a brief's fields too, which dress the plain room or open air.
  std::string id;
  Names like;  ///< Keys that patterns of it go by, beyond its own names.
  bool indoors = true;
  float leastFloorM = 0;
  bool isVehicle = false;  ///< It is one set inside or out, and goes to other places.
  Names parts;             ///< Keys of what its shell has built in, which words need not add: a car's windows.
};

struct Pattern {
  Field source;
  std::string id;  ///< `pattern.set.diner`
  std::string name;
  Names keys;  ///< Of its name and tags.
  bool indoors = true;
  bool isPlain = false;  ///< It stands for any place that no other pattern is.
};

class Vocabulary {
 public:
  /// Of two kinds or patterns with one id, the later hides the earlier. `catalog` must outlive this.
  Vocabulary(const kit::Catalog& catalog, const std::vector<Field>& wordLists, const std::vector<Field>& kindLists,
             const std::vector<Field>& patterns);

  [[nodiscard]] const kit::Catalog& catalog() const { return catalog_; }
  [[nodiscard]] const Lexicon& lexicon() const { return lexicon_; }
  [[nodiscard]] const WordNet& wordNet() const { return wordNet_; }
  [[nodiscard]] const Glossary<std::vector<Naming>>& pieces() const { return pieces_; }
  [[nodiscard]] const Glossary<const Kind*>& kinds() const { return kindNames_; }
  [[nodiscard]] const std::vector<Pattern>& patterns() const { return patterns_; }
  /// By its id, with or without the `pattern.set.` before it.
  [[nodiscard]] const Pattern& pattern(const Field& id) const;
  [[nodiscard]] const Pattern& plain(bool indoors) const;

  /// By its id.
  [[nodiscard]] const Kind& kind(const Field& id) const;
  /// The same place from its other side, or null: the outside of a church.
  [[nodiscard]] const Kind* counterpartOf(const Kind& kind) const;

  /// The refs of the pieces with a name that ends in these words: "lamp" finds a "table lamp".
  [[nodiscard]] Names answering(const std::string& key) const;
  /// The view with the earliest of its tags in these words, or null: "country road" is the country.
  [[nodiscard]] const kit::View* viewIn(Tokens words) const;

 private:
  void addPieces();
  void addKinds(const Field& list);
  void addPattern(const Field& document);
  void addNames(const Field& wordList);

  const kit::Catalog& catalog_;
  Lexicon lexicon_;
  WordNet wordNet_;
  Glossary<std::vector<Naming>> pieces_;
  std::deque<Kind> kinds_;
  Glossary<const Kind*> kindNames_;
  std::vector<Pattern> patterns_;
  Glossary<const kit::View*> views_;
};

}  // namespace backlot::words
