// The things that words have named so far, and what has been said of each.
#pragma once

#include "set/ask.h"
#include "set/piece_store.h"
#include "words/naming.h"
#include "words/phrases.h"

namespace backlot::words {

struct Mention {
  std::string id;                  ///< What conditions call it.
  Phrase phrase;                   ///< With any words that were said of it later, before its own.
  std::optional<Meaning> meaning;  ///< None when no piece is it.
  int count = 1;                   ///< 0 when it is denied.
  std::optional<kit::Mount> mount;
  std::vector<set::Condition> conditions;
  std::optional<set::Condition> company;  ///< From the list that it is in. It yields to what is said of it alone.
  Names stage;               ///< What was being laid when it was named, where it goes for want of anywhere else.
  size_t group = 0;          ///< The mention that it was split from, or itself.
  bool isTheirs = false;     ///< Someone holds or wears it.
  bool isAnElement = false;  ///< It is in the set that is being edited, and has this id there.

  [[nodiscard]] bool has(set::Tie tie) const;
};

/// Places in the list of mentions.
using Group = std::vector<size_t>;

class Mentions {
 public:
  /// `store` builds from the vocabulary's catalog, to tell a thing's size.
  Mentions(const Vocabulary& vocabulary, set::PieceStore& store, Leaning leaning)
      : vocabulary_(vocabulary), store_(store), leaning_(std::move(leaning)) {}

  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] const std::vector<Mention>& all() const { return all_; }
  Mention& operator[](size_t index) { return all_[index]; }
  const Mention& operator[](size_t index) const { return all_[index]; }

  [[nodiscard]] std::optional<Meaning> meaningOf(Tokens words, std::optional<kit::Mount> mount = {}) const;
  size_t add(const Phrase& phrase, std::optional<Meaning> meaning);
  void addElement(const set::Element& element, const std::string& name);
  /// What "the lamp" or "the lamps" are, of those named before.
  [[nodiscard]] Group find(Tokens words, int sentence = -1) const;
  /// The last that there are several of: what "one" or "the other" is of.
  [[nodiscard]] Group lastSeveral() const;
  /// Makes `count` of a group's copies a mention of their own, so that something can be said of them alone.
  size_t split(const Group& group, int count);

  /// Chooses its piece again for that mount.
  void mount(size_t index, kit::Mount mount);
  void tie(size_t index, set::Condition condition);
  [[nodiscard]] Names idsOf(const Group& group) const;
  [[nodiscard]] size_t indexOf(const std::string& id) const;
  [[nodiscard]] const Mention& withId(const std::string& id) const { return all_[indexOf(id)]; }

  /// Of its piece, which it must have.
  [[nodiscard]] const kit::Recipe& recipeOf(const Mention& mention) const;
  [[nodiscard]] const kit::Piece& pieceOf(const Mention& mention) const;
  /// What no piece is counts as small.
  [[nodiscard]] kit::Mount mountOf(const Mention& mention) const;
  [[nodiscard]] bool isSmall(const Mention& mention) const { return mountOf(mention) == kit::Mount::Surface; }
  [[nodiscard]] bool couldBeSmall(const Mention& mention) const;
  [[nodiscard]] bool isARug(const Mention& mention) const;
  [[nodiscard]] bool hasRole(const Mention& mention, const Names& roles) const;
  [[nodiscard]] Vec3 sizeOf(const Mention& mention) const;
  [[nodiscard]] float areaOf(const Mention& mention) const { return sizeOf(mention).x * sizeOf(mention).z; }
  [[nodiscard]] bool isAnOpening(const Mention& mention) const;

 private:
  [[nodiscard]] int countOf(const Mention& mention) const;
  [[nodiscard]] std::string idFor(const Mention& mention) const;

  const Vocabulary& vocabulary_;
  set::PieceStore& store_;
  Leaning leaning_;
  std::vector<Mention> all_;
};

}  // namespace backlot::words
