#include "words/notes.h"

#include <fmt/core.h>

#include <algorithm>

#include "words/things.h"

namespace backlot::words {
namespace {

using Fate = Note::Fate;
using Is = Referent::Is;

std::string spoken(const set::Condition& condition, const Mentions& mentions) {
  Names others;
  for (const std::string& id : condition.others) others.push_back("the " + mentions.withId(id).phrase.text);
  return set::phraseFor(condition) + (others.empty() ? "" : " ") + joined(others, " and ");
}

void noteAThing(std::vector<Note>& notes, const Mention& mention, const Mentions& mentions) {
  const std::string& text = mention.phrase.text;
  if (mention.isTheirs || !mention.meaning) {
    notes.push_back({text, Fate::PassedOver, mention.isTheirs ? "someone's, and not the place's" : "no piece is one"});
    return;
  }
  if (!isToBeMade(mention, mentions)) {
    notes.push_back({text, Fate::Read, mention.count == 0 ? "absent" : "part of the shell"});
    return;
  }
  Names said{fmt::format("{} {}", mention.count, lastPart(mention.meaning->entry->ref))};
  Names guessed;
  if (mention.meaning->isStandIn) guessed.push_back(fmt::format("the {} stands in", mention.meaning->entry->name));
  for (const set::Condition& condition : mention.conditions)
    (condition.isAGuess ? guessed : said).push_back(spoken(condition, mentions));
  notes.push_back({text, Fate::Read, joined(said)});
  if (!guessed.empty()) notes.push_back({text, Fate::Guessed, joined(guessed)});
}

/// "An urn", "3 stools", "barrels".
std::string withItsCount(const Mention& mention) {
  const std::string text = asciiOf(mention.phrase.text);
  if (!mention.phrase.words.back().isPlural())
    return (std::string_view("aeiou").find(text.front()) != std::string::npos ? "an " : "a ") + text;
  return mention.phrase.isCountExact && mention.count > 1 ? fmt::format("{} {}", mention.count, text) : text;
}

}  // namespace

std::vector<Item> itemsOf(const Mentions& mentions, const set::Brief& usual) {
  constexpr float kLargestM = 1.3F;  // Of what belongs out of doors. A larger thing is only seen from the room,
                                     // unless it is said where in the room it is.
  constexpr int kMostMeant = 300;    // "A thousand plates" is a way of speaking.
  const Names own = refsIn(usual.things);
  const auto isListed = [&](const Mention& one) {
    if (!isToBeMade(one, mentions) || one.meaning->isStandIn || one.count > kMostMeant) return false;
    const bool fits = !usual.isSizeStated || mentions.isSmall(one) || mentions.mountOf(one) == kit::Mount::Ceiling;
    const auto isInTheRoom = [](const set::Condition& said) { return isOfTheRoom(said.tie) && !said.isAGuess; };
    const bool standsInIt =
        std::ranges::any_of(one.conditions, isInTheRoom) && mentions.sizeOf(one).y < usual.leastSizeM.y;
    const bool belongs = fits && (!usual.indoors || one.meaning->entry->isForIndoors() || standsInIt ||
                                  (largest(mentions.sizeOf(one)) < kLargestM && !mentions.hasRole(one, {"nature"})));
    return contains(own, one.meaning->entry->ref) ||
           (belongs && mentions.vocabulary().pieces().atEnd(one.phrase.words));
  };
  std::vector<Item> items;
  for (const Mention& mention : mentions.all()) {
    if (!isListed(mention)) continue;
    Item item{mention.meaning->entry->ref, withItsCount(mention), "", ""};
    for (const set::Condition& condition : mention.conditions) {
      if (condition.isAGuess || !item.where.empty() || condition.others.size() > 1) continue;
      if (!condition.others.empty() && !isListed(mentions.withId(condition.others.front()))) continue;
      item.where = " " + asciiOf(spoken(condition, mentions));
      if (!condition.others.empty()) item.by = mentions.withId(condition.others.front()).meaning->entry->ref;
    }
    items.push_back(std::move(item));
  }
  return items;
}

std::vector<Note> notesOn(const Referents& referents, const Place& place, const Mentions& mentions) {
  std::vector<Note> notes;
  for (const Referent& referent : referents) {
    const std::string& text = referent.phrase->text;
    if (referent.phrase == place.phrase && place.kind != nullptr) {
      notes.push_back({text, place.isAGuess ? Fate::Guessed : Fate::Read, "the place: " + place.kind->id});
    } else if (referent.phrase == place.phrase && place.pattern != nullptr) {
      notes.push_back({text, Fate::Read, "the place: " + lastPart(place.pattern->id)});
    } else if (referent.is == Is::Person || referent.is == Is::Body) {
      notes.push_back({text, Fate::PassedOver, referent.is == Is::Person ? "a person" : "part of a person"});
    } else if (referent.is == Is::Nothing && !text.empty()) {
      notes.push_back({text, Fate::PassedOver, "not a thing of its own"});
    }
    for (const Mention& mention : mentions.all()) {
      if (referent.isNew && mention.group == referent.things.front()) noteAThing(notes, mention, mentions);
    }
  }
  return notes;
}

}  // namespace backlot::words
