// The word lists that descriptions are read with: library/words/english.words.json, under a project's own.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "kit/recipe.h"
#include "set/room.h"
#include "words/tokens.h"

namespace backlot::words {

/// Values by names of one word or several, in the singular or the plural.
template <class Value>
class Glossary {
 public:
  static constexpr size_t kLongestName = 5;
  struct Match {
    size_t length;
    const Value* value;
  };

  Value& operator[](std::string_view name) { return values_[keyOf(name)]; }
  [[nodiscard]] const std::map<std::string, Value>& all() const { return values_; }
  [[nodiscard]] const Value* find(const std::string& key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? nullptr : &found->second;
  }
  [[nodiscard]] bool has(const std::string& key) const { return values_.contains(key); }

  /// The longest name that the tokens begin with.
  [[nodiscard]] std::optional<Match> atStart(Tokens tokens) const {
    return longest(tokens.size(), [&](size_t length) { return tokens.first(length); });
  }
  /// The longest name that starts earliest among them.
  [[nodiscard]] std::optional<Match> anywhereIn(Tokens tokens) const {
    for (; !tokens.empty(); tokens = tokens.subspan(1)) {
      if (const std::optional<Match> match = atStart(tokens)) return match;
    }
    return std::nullopt;
  }
  /// The longest name that they end with.
  [[nodiscard]] std::optional<Match> atEnd(Tokens tokens) const {
    return longest(tokens.size(), [&](size_t length) { return tokens.last(length); });
  }

 private:
  template <class Cut>
  [[nodiscard]] std::optional<Match> longest(size_t most, Cut cut) const {
    for (size_t length = std::min(most, kLongestName); length > 0; --length) {
      if (const Value* value = find(keyOf(cut(length)))) return Match{length, value};
    }
    return std::nullopt;
  }

  std::map<std::string, Value> values_;
};

using WordList = Glossary<bool>;

template <class Match>
size_t lengthOf(const std::optional<Match>& match) {
  return match ? match->length : 0;
}

/// What a word between phrases does, or a verb: "flanks" says what "on either side of" does.
enum class Link {
  None,
  Other,
  And,
  Or,
  Break,
  Where,
  Which,
  With,
  Holding,
  Without,
  For,
  Of,
  Within,
  At,
  Along,
  Against,
  On,
  Beside,
  Around,
  Above,
  Under,
  Near,
  Before,
  Behind,
  Facing,
  Opposite,
  Between,
  Flanking,
  Middle
};

inline bool saysWhere(Link link) { return link >= Link::Within; }
/// "A bar in a hotel", "on a ship", "at a station", "of a ferry".
inline bool saysWhatItIsIn(Link link) {
  return link == Link::Within || link == Link::On || link == Link::At || link == Link::Of;
}

enum class Determiner { None, Indefinite, Each, Definite, Its, Possessive, Negative };

/// A part of a thing or of the room that something can be at.
enum class Region { None, Top, Left, Right, Front, Back, Side, Middle, Corner, Wall, Floor, Ceiling, Room };

enum class Command { Move, Add, Remove, Swap, Paint, Copy, Clear, Pin, Unpin, Redraw };
inline constexpr std::array<Named<Command>, 10> kCommands{{{"move", Command::Move},
                                                           {"add", Command::Add},
                                                           {"remove", Command::Remove},
                                                           {"swap", Command::Swap},
                                                           {"paint", Command::Paint},
                                                           {"copy", Command::Copy},
                                                           {"clear", Command::Clear},
                                                           {"pin", Command::Pin},
                                                           {"unpin", Command::Unpin},
                                                           {"redraw", Command::Redraw}}};

/// What a screenplay's action has someone do.
enum class Deed { Enter, Exit, Go, Sit, Stand, Lie, Take, Give, PutDown, Look };

/// The small words of a screenplay's action.
struct ActionWords {
  WordList someone;     ///< "She" is whoever was last spoken of.
  WordList several;     ///< "They" are those last spoken of, or all.
  WordList everyone;    ///< "Both", "everybody".
  WordList clauses;     ///< What follows has a subject of its own: "while".
  WordList joins;       ///< What follows may keep the subject: "and then".
  WordList adverbs;     ///< Those that do not end in "ly".
  WordList towards;     ///< "Crosses to the door."
  WordList alsoThings;  ///< Deeds that lead somewhere as nouns too: "steps to the door".
  WordList wandering;   ///< "Paces about" goes nowhere in particular,
  WordList grounds;     ///< and nor does "crosses the room".
  WordList leadIns;     ///< Between a deed and its thing: "hands him the ring", "picks up the ring".
  WordList leadOuts;    ///< After the thing: "the ring from the box".
  WordList doors;
};

struct Lexicon {
  Glossary<Link> links;
  WordList loneLinks;          ///< "Nearby a lamp stands" is not near the lamp.
  Glossary<Link> verbs;        ///< By their base forms. `None` for those that only say that a thing is there.
  WordList helpers;            ///< "is", "can"
  WordList carrying;           ///< Verbs whose object goes about with whoever does them.
  Glossary<Command> commands;  ///< The verbs that edit a set.
  WordList openers;            ///< What can come before one of those: "then", "could you".
  WordList asides;             ///< Read past.
  Glossary<Determiner> determiners;
  Glossary<int> numbers;  ///< Exact: "three", "a dozen".
  WordList pairs;
  Glossary<int> amounts;  ///< Loose: "a few", "all round".
  Glossary<float> units;  ///< Metres to each.
  Glossary<int> axes;     ///< What "wide", "tall" and "deep" measure: 0, 1 and 2.
  Glossary<float> hours;
  Glossary<int> clockHalves;  ///< What follows an hour of the twelve-hour clock, and the hours that it adds.
  Glossary<Names> weathers;
  Glossary<bool> sides;                  ///< True for indoors.
  Glossary<bool> motions;                ///< True for "driving", and false for "parked".
  WordList headings;                     ///< "INT" and "EXT".
  WordList sequels;                      ///< "CONTINUOUS" and "LATER".
  WordList headingAsides;                ///< Other words of a heading that are not its place.
  Glossary<scene::SocketKind> postures;  ///< "sits", "asleep"
  Glossary<Deed> deeds;
  ActionWords action;
  WordList abbreviations;  ///< Their full stops end nothing.
  WordList pronouns;
  WordList others;   ///< Some of a group that was named before.
  WordList fillers;  ///< "area" in "a kitchen area".
  Glossary<Region> regions;
  Glossary<set::Side> walls;
  WordList facingWalls;
  WordList parts;             ///< What a thing has anyway: "with brass handles".
  WordList portions;          ///< "A bar of soap" is soap.
  WordList wholes;            ///< "A shelving unit" is shelving.
  Glossary<bool> likenesses;  ///< "A toy elephant" is a small one. True when it is said only of animals, as "plush" is.
  Glossary<kit::Mount> mounts;
  WordList intangibles;
  WordList people;
  WordList bodyParts;
  WordList everywhere;  ///< Things that any place has.

  Glossary<kit::Color> colors;
  Glossary<float> shades;   ///< What "dark" multiplies a colour by.
  Glossary<Field> stuffs;   ///< Materials.
  Glossary<Vec3> sizes;     ///< What "tall" multiplies a width, a height and a depth by.
  Glossary<float> widthsM;  ///< By a modifier and a head: "king bed".
  Glossary<Names> eras;     ///< Ids of the kits whose pieces suit each.
  WordList qualities;       ///< How something looks, those above included. Never a thing, and never chooses a pattern.

  /// A listed quality, or a word that ends as adjectives do.
  [[nodiscard]] bool describes(const Token& token) const;
  /// Up to the qualities that they end with: "the sofa" of "the sofa dark red".
  [[nodiscard]] Tokens withoutQualities(Tokens words) const;
  /// Whether a noun phrase must end before these: at a mark, a link, or the end of the text.
  [[nodiscard]] bool endsAPhrase(Tokens next) const { return next.empty() || next[0].isMark || links.atStart(next); }
  /// A region, or something that no piece could be, such as the light.
  [[nodiscard]] bool isPartOfAnyRoom(const std::string& key) const { return regions.has(key) || intangibles.has(key); }
};

/// A list is text with commas between its names, or several such texts. An Error for a name too long to be found.
Names namesIn(const Field& list);

/// Each document adds to those before it, and has its way with a word that they share.
Lexicon readLexicon(const std::vector<Field>& documents);

}  // namespace backlot::words
