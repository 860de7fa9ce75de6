#include "words/changes.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "set/ties.h"
#include "words/attributes.h"
#include "words/reading.h"
#include "words/relations.h"
#include "words/things.h"

namespace backlot::words {
namespace {

constexpr std::string_view kOtherTools = "; `set move` takes exact places and turns, and `set light` changes the light";

class Changer {
 public:
  Changer(const std::string& command, const set::Set& set, const Vocabulary& vocabulary, set::PieceStore& store,
          const AssetSource& assets)
      : command_(command),
        set_(set),
        own_(set.recipes, assets),
        vocabulary_(vocabulary),
        mentions_(vocabulary, store, leaningOf(set)) {
    for (const set::Element& element : set.elements) {
      if (!element.isShell()) mentions_.addElement(element, set.recipes.at(element.piece.ref).name);
    }
  }

  Json read(Command verb, Tokens rest, Warnings& warnings) {
    Json change;
    if (verb == Command::Redraw) return {{"redraw", true}};
    if (rest.empty()) fail("does not say what");
    switch (verb) {
      case Command::Swap: change = exchange(rest); break;
      case Command::Paint: change = paint(rest); break;
      case Command::Copy: change = copy(rest); break;
      case Command::Clear: change = clear(rest); break;
      case Command::Move:
      case Command::Add: change = place(rest, verb == Command::Add); break;
      default: change[nameIn(kCommands, verb)] = idsIn(rest);
    }
    std::ranges::move(warningsOf(mentions_), std::back_inserter(warnings));
    return change;
  }

 private:
  static Leaning leaningOf(const set::Set& set) { return {set.room.indoors, set.recipes.refs()}; }

  [[noreturn]] void fail(const std::string& message) const {
    throw Error("edit.not_understood", fmt::format("\"{}\": {}", command_, message));
  }

  /// "lamp_3" is an element's id, or a slip.
  void requireIds(Tokens words) const {
    for (size_t first = 0, last = 0; last < words.size(); ++last) {
      if (words[last].joinsNext && command_[words[last].end] == '_') continue;
      const std::string id = slugOf(command_.substr(words[first].begin, words[last].end - words[first].begin));
      if (last > first && words[last].number && set_.element(id) == nullptr) {
        Names ids;
        for (const set::Element& element : set_.elements) ids.push_back(element.id);
        throw Error("edit.not_found", fmt::format("{} has no element \"{}\"{}", set_.id, id, suggestion(id, ids)));
      }
      first = last + 1;
    }
  }

  /// The things that the words are about. What they only place others by must be in the set.
  Referents subjectsIn(Tokens words) {
    requireIds(words);
    const Description& description = read_.emplace_back(
        describe(command_.substr(words.front().begin, words.back().end - words.front().begin), vocabulary_));
    Referents subjects;
    for (Referent& referent : relate(description, {[](const Phrase& /*any*/) { return false; }}, mentions_)) {
      if (referent.is != Referent::Is::Things) continue;
      if (referent.isNew && referent.phrase->isKnown())
        throw Error("edit.not_found", fmt::format("{} has no \"{}\"", set_.id, referent.phrase->text));
      if (!referent.isAGround || referent.isNew) subjects.push_back(std::move(referent));
    }
    if (subjects.empty()) fail("names nothing that is in " + set_.id + " or that a piece is");
    return subjects;
  }

  /// Of several that answer to "the lamp", those that stand as its first condition says, which is then spent.
  Group narrowed(const Referent& subject, size_t spareConditions) {
    Group found = subject.things;
    if (mentions_[found.front()].conditions.size() > spareConditions) {
      const set::Layout layout(set_, own_);
      std::erase_if(found, [&](size_t index) {
        const set::Condition condition = mentions_[index].conditions.front();
        mentions_[index].conditions.erase(mentions_[index].conditions.begin());
        std::vector<const set::Placed*> others;
        for (const std::string& id : condition.others) others.push_back(layout.find(id));
        std::erase(others, nullptr);
        return subject.things.size() > 1 &&
               set::fitnessOf(condition, *layout.find(mentions_[index].id), others, 0, layout).missM > 0.3F;
      });
    }
    const Phrase& phrase = *subject.phrase;
    if (found.empty()) throw Error("edit.not_found", fmt::format("{} has no such \"{}\"", set_.id, phrase.text));
    if (subject.share || phrase.count)
      found.resize(std::min<size_t>(found.size(), subject.share.value_or(phrase.count.value_or(1))));
    if (found.size() > 1 && !phrase.count && phrase.determiner != Determiner::Each && !phrase.words.back().isPlural()) {
      throw Error("edit.ambiguous",
                  fmt::format("\"{}\" could be any of {}; name one", phrase.text, joined(mentions_.idsOf(found))));
    }
    return found;
  }

  /// "Remove rugs" and "remove a chair" are about what is there too.
  Names idsIn(Tokens words) {
    Names ids;
    for (Referent subject : subjectsIn(words)) {
      if (subject.isNew) {
        mentions_[subject.things.front()].count = 0;
        subject.things = mentions_.find(subject.phrase->words);
        if (subject.phrase->isSingular()) subject.share = 1;
        if (subject.things.empty())
          throw Error("edit.not_found", fmt::format("{} has no \"{}\"", set_.id, subject.phrase->text));
      }
      std::ranges::move(mentions_.idsOf(narrowed(subject, 0)), std::back_inserter(ids));
    }
    return ids;
  }

  Json newAsks() const {
    Json asks = Json::array();
    for (const Mention& mention : mentions_.all()) {
      if (isToBeMade(mention, mentions_)) asks.push_back(askFor(mention, mentions_));
    }
    if (const Warnings unmade = warningsOf(mentions_); asks.empty() && !unmade.empty())
      throw Error("set.piece_not_made", unmade.front().message);
    return asks;
  }

  Json place(Tokens words, bool adds) {
    Json change = Json::object();
    for (const Referent& subject : subjectsIn(words)) {
      if (subject.isNew) continue;
      for (const size_t index : narrowed(subject, subject.things.size() > 1 ? 1 : 9)) {
        if (mentions_[index].conditions.empty())
          fail(adds ? R"(names a thing that is there already; ask for "another")"
                    : fmt::format("does not say where to{}", kOtherTools));
        change["move"].push_back({{"element", mentions_[index].id}, {"where", whereOf(mentions_[index], mentions_)}});
      }
    }
    if (Json asks = newAsks(); !asks.empty()) change["add"] = std::move(asks);
    return change;
  }

  Json exchange(Tokens words) {
    const auto pivot = std::find_if(words.rbegin(), words.rend(), [](const Token& word) { return word.word == "for"; });
    const auto other = std::ranges::find_if(words, [](const Token& word) {
      return contains(Names{"with", "by", "into", "to"}, word.word);
    });
    const size_t at = pivot != words.rend() ? words.rend() - pivot - 1 : other - words.begin();
    if (at == 0 || at + 1 >= words.size()) fail(R"(does not say what for, as "swap the desk for a piano" does)");
    // "Change the sofa to red"
    if (vocabulary_.lexicon().withoutQualities(words.subspan(at + 1)).empty())
      return restyle(words.first(at), words.subspan(at + 1));
    const Names ids = idsIn(words.first(at));
    const Referent subject = subjectsIn(words.subspan(at + 1)).front();
    if (!subject.isNew) fail("names a thing that is there already, and a swap is for a new one");
    const Json asks = newAsks();
    if (asks.empty()) fail(R"(asks for none of the new thing; "remove" takes a thing out)");
    Json ask = asks.front();
    ask.erase("id");
    Json change;
    for (const std::string& id : ids) {
      ask.update({{"element", id}, {"count", 1}});
      change["swap"].push_back(ask);
    }
    return change;
  }

  Json askLike(const std::string& id, Vec3 stretch) const {
    const set::Element& element = *set_.element(id);
    return words::askLike(element, set_.recipes.at(element.piece.ref), stretch);
  }

  Json copy(Tokens words) {
    Json change;
    for (const std::string& id : idsIn(words)) {
      Json ask = askLike(id, Vec3(1));
      const std::string& carrier = set_.element(id)->on;
      ask["where"] = {toJson(set::Condition{set::Tie::Beside, {id}, {}, true})};
      if (set_.element(carrier) != nullptr)
        ask["where"].push_back(toJson(set::Condition{set::Tie::On, {carrier}, {}, true}));
      change["add"].push_back(std::move(ask));
    }
    return change;
  }

  Json clear(Tokens words) {
    const Names carriers = idsIn(words);
    Json change;
    for (const set::Element& element : set_.elements) {
      if (contains(carriers, element.on)) change["remove"].push_back(element.id);
    }
    if (change.is_null()) fail(R"(names a thing with nothing on it; "remove" takes the thing itself out)");
    return change;
  }

  /// "The walls", "the back wall", "the floor", "the ceiling". None for any other words.
  Names shellIn(Tokens words) const {
    const Lexicon& lexicon = vocabulary_.lexicon();
    const Region* region = lexicon.regions.find(words.back().base);
    if (region == nullptr || lexicon.links.anywhereIn(words)) return {};
    const auto side = lexicon.walls.anywhereIn(words);
    Names ids;
    for (const set::Element& one : set_.elements) {
      const bool isOfItsSide = !side || one.id.ends_with(nameIn(set::kSides, *side->value));
      if ((*region == Region::Floor && one.id == set::kGroundId) ||
          (*region == Region::Ceiling && one.isShell() && one.on == "ceiling") ||
          ((*region == Region::Wall || *region == Region::Room) && one.isWall() && isOfItsSide))
        ids.push_back(one.id);
    }
    return ids;
  }

  Json resize(const Names& ids, Vec3 stretch) const {
    Json change;
    for (const std::string& id : ids) {
      Json ask = askLike(id, stretch);
      ask["element"] = id;
      change["swap"].push_back(std::move(ask));
    }
    return change;
  }

  Json restyle(Tokens things, Tokens qualities) {
    const Json material = materialOf(qualities, vocabulary_.lexicon());
    const Vec3 stretch = stretchOf(qualities, vocabulary_.lexicon());
    if (things.empty() || (material.empty() && stretch == Vec3(1))) {
      fail(fmt::format(R"(does not end in a colour, a stuff or a size, as "paint the sofa dark red" does{})",
                       kOtherTools));
    }
    const Names shell = shellIn(things);
    if (!shell.empty() && stretch != Vec3(1)) fail("asks for another size of room; build it again at that size");
    const Names ids = shell.empty() ? idsIn(things) : shell;
    Json change = stretch == Vec3(1) ? Json() : resize(ids, stretch);
    for (size_t i = 0; i < ids.size() && !material.empty(); ++i) {
      if (stretch != Vec3(1)) {
        change["swap"][i]["material"] = material;
      } else {
        change["restyle"].push_back({{"element", ids[i]}, {"material", material}});
      }
    }
    return change;
  }

  Json paint(Tokens words) {
    Tokens things = vocabulary_.lexicon().withoutQualities(words);
    while (!things.empty() && (things.back().isMark || things.back().word == "and"))  // "Smaller and blue"
      things = vocabulary_.lexicon().withoutQualities(things.first(things.size() - 1));
    return restyle(things, words.subspan(things.size()));
  }

  const std::string& command_;
  const set::Set& set_;
  set::PieceStore own_;  ///< Builds the set's own recipes.
  const Vocabulary& vocabulary_;
  Mentions mentions_;
  std::deque<Description> read_;  ///< Referents point into these.
};

}  // namespace

Names commandsIn(const std::string& text, const Vocabulary& vocabulary) {
  requireWords(text);
  const std::vector<Token> tokens = tokenize(text);
  const Lexicon& lexicon = vocabulary.lexicon();
  Names commands;
  size_t begin = 0;
  size_t end = 0;  // Of the last word that does not only join.
  bool mayOpen = true;
  for (Tokens rest = tokens; !rest.empty();) {
    const size_t verb = lengthOf(lexicon.commands.atStart(rest));
    const size_t joining = rest[0].isMark ? 1 : lengthOf(lexicon.openers.atStart(rest));
    if (joining > verb) {
      rest = rest.subspan(joining);
      mayOpen = true;
      continue;
    }
    const bool opens = std::exchange(mayOpen, false) && verb > 0;
    if (opens && end > 0) commands.push_back(text.substr(begin, end - begin));
    if (opens || end == 0) begin = rest[0].begin;
    end = rest[0].end;
    rest = rest.subspan(1);
  }
  commands.push_back(text.substr(begin, end - begin));
  return commands;
}

std::string withItNamed(const std::string& command, const Names& latest, const Lexicon& lexicon) {
  const std::vector<Token> tokens = tokenize(command);
  const size_t verb = lengthOf(lexicon.commands.atStart(tokens));
  for (size_t i = verb; i < tokens.size() && verb > 0 && !latest.empty(); ++i) {
    // In "add a desk with a lamp on it", it is that desk.
    const Link* link = lexicon.links.find(tokens[i].base);
    if (link != nullptr && (*link == Link::With || *link == Link::And)) break;
    if (lexicon.pronouns.has(tokens[i].base) && (i == verb || lexicon.links.has(tokens[i - 1].base)))
      return command.substr(0, tokens[i].begin) + joined(latest, " and ") + command.substr(tokens[i].end);
  }
  return command;
}

Json changeOf(const std::string& command, const set::Set& set, const Vocabulary& vocabulary, set::PieceStore& store,
              const AssetSource& assets, Warnings& warnings) {
  const std::vector<Token> tokens = tokenize(command);
  const auto verb = vocabulary.lexicon().commands.atStart(tokens);
  if (!verb) {
    throw Error("edit.not_understood",
                fmt::format("\"{}\": start with one of: {}{}", command, joined(keysOf(kCommands)), kOtherTools));
  }
  return Changer(command, set, vocabulary, store, assets)
      .read(*verb->value, Tokens(tokens).subspan(verb->length), warnings);
}

}  // namespace backlot::words
