#include "words/mentions.h"

#include <fmt/core.h>

#include <algorithm>

namespace backlot::words {
namespace {

using kit::Mount;
using set::Tie;

/// How well the words name it: 0 for not at all.
int likenessOf(Tokens words, const Mention& mention, const Vocabulary& vocabulary) {
  const Lexicon& lexicon = vocabulary.lexicon();
  const std::string& head = words.back().base;
  const std::vector<Token>& own = mention.phrase.words;
  const auto isOwn = [&](const std::string& base) { return std::ranges::count(own, base, &Token::base) > 0; };
  int score = 0;
  if (isOwn(head) && !lexicon.qualities.has(head)) score = 2;  // "The bar", of a bar table.
  const std::vector<Naming>* named = vocabulary.pieces().find(head);
  if (mention.meaning &&
      (goesBy(*mention.meaning->entry, head) || (named != nullptr && named->front().entry == mention.meaning->entry)))
    score = 4;
  if (head.size() > 3 && mention.phrase.head().ends_with(head)) score = 4;
  if (mention.phrase.head() == head) score = 6;
  if (score == 0) return 0;
  const Names names = mention.meaning ? wordsOf(*mention.meaning->entry) : Names();
  for (const Token& word : words.first(words.size() - 1)) {
    score += isOwn(word.base) ? 5 : (contains(names, word.base) ? 3 : (lexicon.describes(word) ? -1 : -3));
  }
  return std::max(score, 0);
}

}  // namespace

bool Mention::has(Tie tie) const { return std::ranges::count(conditions, tie, &set::Condition::tie) > 0; }

std::optional<Meaning> Mentions::meaningOf(Tokens words, std::optional<Mount> mount) const {
  Leaning leaning = leaning_;
  leaning.mount = mount;
  return words::meaningOf(words, leaning, vocabulary_);
}

int Mentions::countOf(const Mention& mention) const {
  constexpr float kLargeM = 1.3F;
  const Phrase& phrase = mention.phrase;
  if (phrase.isNegated) return 0;
  if (phrase.count.value_or(0) > set::Thing::kMostCopies) {
    throw Error("words.too_many", fmt::format("\"{}\": the words ask for {}, and the most of one thing is {}",
                                              phrase.text, phrase.count.value_or(0), set::Thing::kMostCopies));
  }
  // "Suits of armour" are several, and "a stack of books" is one.
  const auto of = std::ranges::find(phrase.words, "of", &Token::word);
  const bool hasAnOf = of != phrase.words.begin() && of != phrase.words.end();
  const bool isPlural = (hasAnOf ? *(of - 1) : phrase.words.back()).isPlural();
  const bool isOnePiece = mention.meaning && mention.meaning->isOnePiece && !(hasAnOf && isPlural);
  if (phrase.isInPairs && !isOnePiece) return std::min(2 * phrase.count.value_or(1), set::Thing::kMostCopies);
  if (isOnePiece && !phrase.isCountExact) return 1;  // "A row of coat hooks"
  if (phrase.count || !isPlural || isOnePiece || phrase.isSingular()) return phrase.count.value_or(1);
  const bool areTwins = phrase.words.front().word == "twin";
  return areTwins || (sizeOf(mention).x > kLargeM && leaning_.indoors) ? 2 : 3;
}

std::string Mentions::idFor(const Mention& mention) const {
  const std::string head = slugOf(mention.phrase.head().substr(0, 40));
  for (int number = 1;; ++number) {
    std::string id =
        fmt::format("the_{}{}", head.empty() ? "thing" : head, number > 1 ? fmt::format("_{}", number) : "");
    if (std::ranges::count(all_, id, &Mention::id) == 0) return id;
  }
}

size_t Mentions::add(const Phrase& phrase, std::optional<Meaning> meaning) {
  Mention mention{.phrase = phrase, .meaning = std::move(meaning), .group = all_.size()};
  mention.count = countOf(mention);
  mention.id = idFor(mention);
  all_.push_back(std::move(mention));
  const Tokens words = all_.back().phrase.words;
  const Tokens modifiers = words.first(words.size() - 1);
  if (const auto said = vocabulary_.lexicon().mounts.anywhereIn(modifiers)) mount(all_.size() - 1, *said->value);
  if (std::ranges::count(modifiers, "corner", &Token::word) > 0 && mountOf(all_.back()) == Mount::Floor)
    all_.back().conditions.push_back({Tie::Corner, {}, {}, true});
  return all_.size() - 1;
}

void Mentions::addElement(const set::Element& element, const std::string& name) {
  Mention mention{.id = element.id,
                  .phrase = {.words = tokenize(name), .text = element.id},
                  .group = all_.size(),
                  .isAnElement = true};
  const kit::RecipeBook& recipes = vocabulary_.catalog().recipes();
  if (recipes.has(element.piece.ref) && recipes.at(element.piece.ref).role != "part")
    mention.meaning = Meaning{&vocabulary_.catalog().entry(element.piece.ref)};
  mention.mount = Mount::Surface;
  for (const auto& [word, mount] : kit::kMounts) {
    if (word == element.on) mention.mount = mount;
  }
  all_.push_back(std::move(mention));
}

Group Mentions::find(Tokens words, int sentence) const {
  const std::string id = slugOf(keyOf(words));
  Group found;
  int best = 1;
  for (size_t i = 0; i < all_.size(); ++i) {
    const Mention& mention = all_[i];
    if (mention.isAnElement && words.size() > 1 && slugOf(keyOf(mention.id)) == id) return {i};
    int score = mention.count == 0 ? 0 : 2 * likenessOf(words, mention, vocabulary_);
    // "The desk" is no desk lamp, and "the bar" no bar stool.
    const bool isOnlyItsModifier = score == 4 && words.size() == 1 && vocabulary_.pieces().has(words.back().base);
    if (isOnlyItsModifier &&
        (isSmall(mention) != couldBeSmall({.phrase = {.words = {words.back()}}, .meaning = meaningOf(words)}) ||
         hasRole(mention, {"seat"})))
      continue;
    if (score > 0 && words.back().isPlural() && mention.count > 1) ++score;
    if (score < best) continue;
    const bool isAlike = score == best && !found.empty() &&
                         (words.back().isPlural() || mention.isAnElement || all_[found.back()].group == mention.group);
    // "The table" is the dining table rather than the side table, unless that was named just now.
    const bool isLesser = score == best && !found.empty() && words.size() == 1 && mention.phrase.sentence != sentence &&
                          areaOf(mention) < 0.7F * areaOf(all_[found.back()]);
    if (!isAlike && isLesser) continue;
    if (!isAlike) found.clear();
    found.push_back(i);
    best = score;
  }
  return found;
}

Group Mentions::lastSeveral() const {
  Group found;
  for (size_t i = all_.size(); i-- > 0 && found.empty();) {
    const size_t group = all_[i].group;
    for (size_t j = 0; j < all_.size() && (all_[i].count > 1 || group != i); ++j) {
      if (all_[j].group == group) found.push_back(j);
    }
  }
  return found;
}

size_t Mentions::split(const Group& group, int count) {
  Mention& rest = all_[group.front()];
  if (rest.count <= count) return group.front();
  Mention some = rest;
  std::tie(some.count, some.id) = std::pair(count, idFor(rest));
  rest.count -= count;
  for (size_t i = 0; i < rest.conditions.size(); ++i) {
    if (rest.conditions[i].tie != Tie::Flanking) continue;
    const bool isAPair = rest.count == 1 && count == 1;
    some.conditions[i].tie = isAPair ? Tie::Left : Tie::Beside;
    rest.conditions[i].tie = isAPair ? Tie::Right : Tie::Beside;
  }
  all_.push_back(std::move(some));
  return all_.size() - 1;
}

void Mentions::mount(size_t index, Mount mount) {
  Mention& mention = all_[index];
  if (!mention.meaning || mention.isAnElement) return;
  const bool mayChange = !mention.mount || mount == Mount::Surface;
  if (std::optional<Meaning> meaning = mayChange ? meaningOf(mention.phrase.words, mount) : std::nullopt)
    mention.meaning = std::move(meaning);
  const Mount usual = recipeOf(mention).place.on;
  // What is small can go anywhere. A vanity that is said to hang on the wall stands against it.
  if (usual == mount || usual == Mount::Surface || (mount == Mount::Floor && usual != Mount::Wall)) {
    mention.mount = mount;
  } else if (mount == Mount::Wall && usual == Mount::Floor && !mention.has(Tie::Wall)) {
    mention.conditions.push_back({Tie::Wall});
  }
}

void Mentions::tie(size_t index, set::Condition condition) {
  const auto isItself = [&](const std::string& id) { return id == all_[index].id; };
  std::erase_if(condition.others, isItself);
  if (condition.others.empty() && !isOfTheRoom(condition.tie)) return;
  if (condition.tie == Tie::On && !isARug(withId(condition.others.front()))) mount(index, Mount::Surface);
  std::vector<set::Condition>& conditions = all_[index].conditions;
  const auto same = std::ranges::find(conditions, condition.tie, &set::Condition::tie);
  const bool isSaidAgain = same != conditions.end();
  if (isSaidAgain && condition.tie == Tie::Between) {
    std::ranges::move(condition.others, std::back_inserter(same->others));
  } else if (isSaidAgain &&
             (condition.tie == Tie::On || isOfTheRoom(condition.tie) || same->others == condition.others)) {
    if (!condition.isAGuess) *same = std::move(condition);
  } else {
    conditions.push_back(std::move(condition));
  }
}

Names Mentions::idsOf(const Group& group) const {
  Names ids;
  for (const size_t index : group) ids.push_back(all_[index].id);
  return ids;
}

size_t Mentions::indexOf(const std::string& id) const {
  return std::ranges::find(all_, id, &Mention::id) - all_.begin();
}

const kit::Recipe& Mentions::recipeOf(const Mention& mention) const {
  return store_.recipes().at(mention.meaning.value().entry->ref);
}

const kit::Piece& Mentions::pieceOf(const Mention& mention) const { return store_.piece({recipeOf(mention).ref}); }

Mount Mentions::mountOf(const Mention& mention) const {
  return mention.mount.value_or(!mention.meaning || mention.meaning->isALikeness ? Mount::Surface
                                                                                 : recipeOf(mention).place.on);
}

bool Mentions::couldBeSmall(const Mention& mention) const {
  constexpr float kLargestM = 0.62F;
  if (isSmall(mention) || (mountOf(mention) == Mount::Floor && !hasRole(mention, {"seat", "furniture"}) &&
                           largest(sizeOf(mention)) < kLargestM))
    return true;
  const std::optional<Meaning> other = mention.mount ? std::nullopt : meaningOf(mention.phrase.words, Mount::Surface);
  return other && store_.recipes().at(other->entry->ref).place.on == Mount::Surface;
}

bool Mentions::isARug(const Mention& mention) const {
  return mention.meaning && mountOf(mention) == Mount::Floor && sizeOf(mention).y < 0.06F && sizeOf(mention).x > 0.5F;
}

bool Mentions::hasRole(const Mention& mention, const Names& roles) const {
  return mention.meaning && contains(roles, mention.meaning->entry->role);
}

bool Mentions::isAnOpening(const Mention& mention) const {
  return hasRole(mention, {"door", "window"}) || contains(Names{"door", "window"}, mention.phrase.head());
}

Vec3 Mentions::sizeOf(const Mention& mention) const {
  constexpr float kSmallM = 0.2F;
  const bool isKnown = mention.meaning && !mention.meaning->isALikeness && !hasRole(mention, {"shell"});
  return isKnown ? pieceOf(mention).bounds.size() : Vec3(kSmallM);
}

}  // namespace backlot::words
