#include "words/things.h"

#include <fmt/core.h>

#include <algorithm>

#include "words/naming.h"

namespace backlot::words {
namespace {

using set::Relation;

constexpr float kHandHeldM = 0.6F;

void gatherRefs(const std::vector<set::Thing>& things, Names& refs) {
  for (const set::Thing& thing : things) {
    std::ranges::copy(thing.pieces, std::back_inserter(refs));
    gatherRefs(thing.with, refs);
  }
}

void relate(set::Thing& thing, Link link, const std::string& target) {
  static const std::map<Link, Relation> kRelations{
      {Link::On, Relation::On},         {Link::Beside, Relation::Beside}, {Link::Around, Relation::Around},
      {Link::Above, Relation::Above},   {Link::Under, Relation::Under},   {Link::Near, Relation::Near},
      {Link::Before, Relation::Beside}, {Link::Behind, Relation::Beside}, {Link::Facing, Relation::Beside}};
  if (!kRelations.contains(link) || !thing.anchors.empty() || thing.id == target) return;
  thing.relation = kRelations.at(link);
  thing.anchors = {target};
  if (link == Link::Before || link == Link::Facing) thing.sides = {set::Side::Front};
  if (link == Link::Behind) thing.sides = {set::Side::Back};
  if (link == Link::Facing) std::tie(thing.faces, thing.gapM) = std::pair("it", Formula(1.4F));
}

class Lister {
 public:
  Lister(set::Brief& brief, const Description& description, const Place& place, const Vocabulary& vocabulary,
         set::PieceStore& store)
      : brief_(brief),
        phrases_(description.phrases),
        place_(place),
        vocabulary_(vocabulary),
        lexicon_(vocabulary.lexicon()),
        store_(store) {
    gatherRefs(brief.things, leaning_.refs);
    leaning_.indoors = brief.indoors;
    isHeading_ = description.isHeading;
  }

  void run() {
    for (size_t i = 0; i < phrases_.size(); ++i) {
      const Phrase& phrase = phrases_[i];
      const std::optional<size_t> subject = std::exchange(last_, std::nullopt);
      if (phrase.words.empty()) continue;
      readLessWords(phrase);
      if (&phrase == place_.phrase) {
        readStuffOfThePlace(phrase);
      } else if (isA(lexicon_.pronouns, phrase)) {
        if (subject && holder_) relate(brief_.asks[*subject].thing, phrase.link, brief_.asks[*holder_].thing.id);
      } else if (!isPartOfThePlacesName(phrase) && !namesTheView(phrase) && !isBuiltIn(phrase)) {
        if (phrase.link == Link::With || phrase.mark == '.') holder_ = subject ? subject : holder_;
        readPhrase(phrase, i + 1 < phrases_.size() ? &phrases_[i + 1] : nullptr, subject);
      }
    }
    keepAsksApart();
  }

 private:
  static bool isA(const WordList& list, const Phrase& phrase) {
    return !phrase.words.empty() && list.has(phrase.words.back().base);
  }

  /// "The Blue Note" before its kind, or the ferry that a deck is of.
  [[nodiscard]] bool isPartOfThePlacesName(const Phrase& phrase) const {
    if (place_.phrase == nullptr || phrase.sentence != place_.phrase->sentence) return false;
    if (&phrase < place_.phrase) return isHeading_ || place_.phrase->mark == ':';
    return &phrase == place_.phrase + 1 && phrase.link == Link::Of && !phrase.words.back().isPlural();
  }

  /// "A country road", said of a car. "A street lamp" is still a thing.
  [[nodiscard]] bool namesTheView(const Phrase& phrase) const {
    return brief_.passing && vocabulary_.viewIn(Tokens(phrase.words).last(1)) != nullptr;
  }

  [[nodiscard]] bool isBuiltIn(const Phrase& phrase) const {
    return place_.kind != nullptr && contains(place_.kind->parts, phrase.words.back().base);
  }

  /// "A windowless room".
  void readLessWords(const Phrase& phrase) {
    constexpr std::string_view kLess = "less";
    for (const Token& word : phrase.words) {
      if (!word.word.ends_with(kLess)) continue;
      const std::string stem = word.word.substr(0, word.word.size() - kLess.size());
      if (vocabulary_.pieces().has(stem)) brief_.asks.push_back({word.word, {}, vocabulary_.answering(stem), 0, true});
    }
  }

  /// "A steel deck" has a steel floor, and "a brick cellar" brick walls.
  void readStuffOfThePlace(const Phrase& phrase) {
    for (const Token& word : phrase.words) {
      for (const char* part : {" floor", " wall"}) {
        const std::vector<Naming>* namings =
            lexicon_.qualities.has(word.base) ? vocabulary_.pieces().find(word.base + part) : nullptr;
        if (namings != nullptr && namings->front().entry->role == "shell") useInShell(namings->front().entry->ref);
      }
    }
  }

  void useInShell(const std::string& ref) {
    const kit::Recipe& recipe = vocabulary_.catalog().recipes().at(ref);
    if (recipe.place.on == kit::Mount::Ceiling) {
      brief_.shell.ceiling = ref;
    } else if (recipe.param("w") != nullptr && recipe.param("d") != nullptr) {
      if (!brief_.indoors || vocabulary_.catalog().entry(ref).isForIndoors()) brief_.shell.floor = ref;
    } else if (recipe.param("w") != nullptr && recipe.param("h") != nullptr) {
      brief_.shell.wall = ref;
    } else if (recipe.params.empty() && std::ranges::count(brief_.scenery, ref, &set::Scenery::piece) == 0) {
      brief_.scenery.push_back({.piece = ref});
    }
  }

  void readPhrase(const Phrase& phrase, const Phrase* next, std::optional<size_t> subject) {
    const bool isOnSomeone =
        next != nullptr && next->link != Link::None && next->link != Link::And && isA(lexicon_.bodyParts, *next);
    const auto piece = vocabulary_.pieces().atEnd(phrase.words);
    const bool isACompoundName = piece && piece->length > 1;  // "A cave mouth"
    if (isOnSomeone || (!isACompoundName && (isA(lexicon_.people, phrase) || isA(lexicon_.bodyParts, phrase)))) return;
    if (subject && phrase.words.back().base == "corner")
      brief_.asks[*subject].thing.corners = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

    Leaning leaning = leaning_;
    leaning.isOnASurface = next != nullptr && next->link == Link::On && !isA(lexicon_.roomParts, *next);
    const std::optional<Meaning> meaning = meaningOf(phrase, leaning, vocabulary_);
    const bool isAPartOfAnyRoom = isA(lexicon_.roomParts, phrase) &&
                                  (!meaning || meaning->isStandIn || !vocabulary_.pieces().atEnd(phrase.words));
    if (isAPartOfAnyRoom || (phrase.words.size() == 1 && isA(lexicon_.roomParts, phrase))) return;
    if (!meaning) {
      warnIfAThing(phrase);
    } else if (meaning->entry->role == "shell") {
      const bool isWhere = phrase.link != Link::None && !phrase.isListed && (brief_.indoors || brief_.passing);
      if (!phrase.isNegated && !isWhere) useInShell(meaning->entry->ref);
    } else if (!isHeldBySomeone(phrase, *meaning)) {
      last_ = askFor(phrase, *meaning);
      if (subject && !phrase.isNegated) relate(brief_.asks[*subject].thing, phrase.link, brief_.asks[*last_].thing.id);
    }
  }

  bool isHeldBySomeone(const Phrase& phrase, const Meaning& meaning) {
    const bool isOwned =
        phrase.determiner == Determiner::Possessive || (phrase.determiner == Determiner::None && !phrase.isListed &&
                                                        std::ranges::any_of(phrase.words, &Token::isOwner));
    return isOwned && largest(store_.piece({meaning.entry->ref}).bounds.size()) <= kHandHeldM;
  }

  void warnIfAThing(const Phrase& phrase) {
    const bool isIntroduced = phrase.determiner == Determiner::Indefinite || phrase.count;
    const bool opensAClause = phrase.mark != ' ' || phrase.link == Link::And;
    const bool isAPlace = !phrase.isListed && (&phrase == phrases_.data() || vocabulary_.kinds().atEnd(phrase.words));
    const bool describes =
        phrase.determiner == Determiner::None && !phrase.count && lexicon_.describes(phrase.words.back());
    const bool isAThing = phrase.isListed || (isIntroduced && (opensAClause || phrase.link != Link::Of));
    if (!isAThing || isAPlace || describes || phrase.isNegated || phrase.determiner == Determiner::Possessive) return;
    brief_.warnings.push_back(
        {"set.piece_not_made", phrase.text,
         fmt::format("no \"{}\": no piece in the project's kits or the library is one", phrase.text)});
  }

  [[nodiscard]] int countOf(const Phrase& phrase, const Meaning& meaning) const {
    constexpr float kLargeM = 1.3F;
    if (phrase.isNegated) return 0;
    if (phrase.count.value_or(0) > set::Thing::kMostCopies) {
      throw Error("words.too_many", fmt::format("\"{}\": the words ask for {}, and the most of one thing is {}",
                                                phrase.text, phrase.count.value_or(0), set::Thing::kMostCopies));
    }
    if (phrase.count || !meaning.head.isPlural() || meaning.isOnePiece) return phrase.count.value_or(1);
    return store_.piece({meaning.entry->ref}).bounds.size().x > kLargeM && brief_.indoors ? 2 : 3;
  }

  size_t askFor(const Phrase& phrase, const Meaning& meaning) {
    const std::string& ref = meaning.entry->ref;
    const bool isKnown = phrase.determiner == Determiner::Definite || phrase.determiner == Determiner::Possessive;
    const auto earlier = std::ranges::find_if(brief_.asks, [&](const set::Ask& ask) {
      return ask.count > 0 &&
             (isKnown ? contains(meaning.anyOf, ask.thing.pieces.front()) : ask.thing.pieces.front() == ref);
    });
    if (earlier != brief_.asks.end() && isKnown) return earlier - brief_.asks.begin();

    set::Thing thing{.id = fmt::format("asked_{}", brief_.asks.size()), .pieces = {ref}};
    set::Ask ask{phrase.text, std::move(thing), meaning.anyOf, countOf(phrase, meaning),
                 phrase.isCountExact || phrase.isNegated};
    const kit::Recipe& recipe = vocabulary_.catalog().recipes().at(ref);
    // "Three steps" are one flight of three.
    if (const kit::Param* param = recipe.param(meaning.head.word); param != nullptr && phrase.count && ask.count > 0) {
      ask.thing.params.emplace_back(param->name,
                                    Formula(std::clamp(static_cast<float>(ask.count), param->least, param->most)));
      ask.count = 1;
    }
    if (earlier != brief_.asks.end() && earlier->thing.anchors.empty() && ask.count > 0) {
      earlier->count += ask.count;
      return earlier - brief_.asks.begin();
    }
    if (meaning.isStandIn && ask.count > 0) {
      brief_.warnings.push_back(
          {"set.piece_stands_in", phrase.text,
           fmt::format("no piece is a \"{}\"; the {} stands in", phrase.text, meaning.entry->name)});
    }
    if (meaning.isStandIn && phrase.isNegated) ask.anyOf.clear();
    brief_.asks.push_back(std::move(ask));
    return brief_.asks.size() - 1;
  }

  /// In "a table and a coffee table", the one is not the other.
  void keepAsksApart() {
    for (set::Ask& ask : brief_.asks) {
      for (const set::Ask& other : brief_.asks) {
        if (other.count > 0 && (ask.count == 0 || other.thing.pieces != ask.thing.pieces))
          std::erase(ask.anyOf, other.thing.pieces.front());
      }
    }
  }

  set::Brief& brief_;
  const std::vector<Phrase>& phrases_;
  const Place& place_;
  const Vocabulary& vocabulary_;
  const Lexicon& lexicon_;
  set::PieceStore& store_;
  Leaning leaning_;
  bool isHeading_ = false;
  std::optional<size_t> last_;    ///< The ask of the phrase before, if it made one.
  std::optional<size_t> holder_;  ///< What "it" means: the thing before the last "with" or full stop.
};

}  // namespace

void addThings(set::Brief& brief, const Description& description, const Place& place, const Vocabulary& vocabulary,
               set::PieceStore& store) {
  Lister(brief, description, place, vocabulary, store).run();
}

}  // namespace backlot::words
