// The tool that changes a set by words or by relations.
#include <fmt/core.h>

#include "kit/restyle.h"
#include "set/edit.h"
#include "tools/open_set.h"
#include "tools/tool_lists.h"
#include "words/changes.h"
#include "words/request.h"

namespace backlot::tools {
namespace {

class Editor {
 public:
  Editor(set::Set set, Context& context, Warnings& warnings)
      : set_(std::move(set)), context_(context), warnings_(warnings) {}

  [[nodiscard]] const set::Set& set() const { return set_; }

  void apply(const Field& change, const Field& seed) {
    for (const Field& id : change["pin"].oneOrMore()) element(id).isPinned = true;
    for (const Field& id : change["unpin"].oneOrMore()) element(id).isPinned = false;
    for (const Field& one : change["restyle"].items()) {
      one.allowOnly("element material");
      element(one["element"], true).material = kit::readRestyling(one["material"]);
    }
    if (change["remove"] || change["move"] || change["swap"] || change["add"]) rearrange(change);
    if (change["redraw"].flag()) redraw(seed);
  }

 private:
  [[nodiscard]] Names ids(bool withTheShell = false) const {
    Names all;
    for (const set::Element& one : set_.elements) {
      if (withTheShell || !one.isShell()) all.push_back(one.id);
    }
    return all;
  }

  set::Element& element(const Field& id, bool mayBeShell = false) {
    if (!contains(ids(mayBeShell), id.text())) id.failUnknown("element", id.text(), ids(mayBeShell));
    return *std::ranges::find(set_.elements, id.text(), &set::Element::id);
  }

  void take(set::Solved solved) {
    set_ = std::move(solved.set);
    std::ranges::move(solved.warnings, std::back_inserter(warnings_));
  }

  std::vector<set::Ask> asksIn(const Field& list) {
    Warnings unknown;
    std::vector<set::Ask> asks = set::readAsks(list, ids(), context_.library.catalog(), unknown);
    if (!unknown.empty()) throw Error(unknown.front().code, unknown.front().message);
    return asks;
  }

  void rearrange(const Field& change) {
    set::Edit edit{.asks = asksIn(change["add"])};
    for (const Field& id : change["remove"].oneOrMore()) edit.removed.push_back(element(id).id);
    const auto replace = [&](const Field& id, set::Ask ask) {
      const auto isIt = [&](const auto& one) { return one.second == id.text(); };
      if (contains(edit.removed, element(id).id) || std::ranges::any_of(edit.replaced, isIt))
        id.fail("is changed twice");
      ask.thing.id = "instead_of_" + id.text();
      edit.replaced[ask.thing.id] = id.text();
      edit.asks.push_back(std::move(ask));
    };
    for (const Field& one : change["move"].items()) {
      one.allowOnly("element where");
      if (one["where"].oneOrMore().empty()) one["where"].fail("is missing; say where it is to go");
      replace(one["element"], {.conditions = set::readConditions(one["where"], ids())});
    }
    for (const Field& one : change["swap"].items()) {
      Json ask = one.json();
      if (one["element"] && one["count"].wholeIn(1, 1, 1) == 1) ask.erase("element");
      replace(one["element"], asksIn({Json::array({ask}), one.where()}).front());
    }
    take(set::edited(set_, std::move(edit), context_.library.catalog(), context_.project.assets()));
  }

  /// With no seed given, each redrawing differs from the last.
  void redraw(const Field& seed) {
    if (!set_.brief)
      throw Error("edit.no_brief", set_.id + " has no brief to be drawn again from; build it again instead");
    const int next = static_cast<int>(Dice(set_.seed)[toJson(set_).dump()].bits() >> 33U);
    const set::Brief brief = words::briefOf(set_.brief, context_.library.vocabulary());
    take(set::redrawn(set_, brief, seed.wholeIn(0, std::numeric_limits<int>::max(), next), context_.library.catalog(),
                      context_.project.assets()));
  }

  set::Set set_;
  Context& context_;
  Warnings& warnings_;
};

/// By what became of each element.
std::map<std::string, Names> differences(const set::Set& before, const set::Set& after) {
  std::map<std::string, Names> found{{"added", {}}, {"changed", {}}, {"moved", {}}, {"removed", {}}};
  for (const set::Element& now : after.elements) {
    const set::Element* old = before.element(now.id);
    if (old == nullptr) {
      found["added"].push_back(now.id);
    } else if (old->originM != now.originM || old->yawDeg != now.yawDeg) {
      found["moved"].push_back(now.id);
    } else if (old->isPinned != now.isPinned ||
               (now.material && (!old->material || old->material.json() != now.material.json()))) {
      found["changed"].push_back(now.id);
    }
  }
  for (const set::Element& old : before.elements) {
    if (after.element(old.id) == nullptr) found["removed"].push_back(old.id);
  }
  return found;
}

/// What "it" would mean next: what was added, moved or changed, without what only came along on it.
Names latestOf(const set::Set& before, const set::Set& after) {
  Names ids;
  for (const auto& [what, some] : differences(before, after)) {
    if (what != "removed") std::ranges::copy(some, std::back_inserter(ids));
  }
  std::erase_if(ids, [&, all = ids](const std::string& id) { return contains(all, after.element(id)->on); });
  return ids;
}

Answer editSet(Context& context, const Field& arguments) {
  Answer answer;
  const OpenSet open = openSet(context, arguments["set"], answer.warnings, arguments["hash"]);
  const auto saysWhat = [](const auto& member) { return !contains(Names{"set", "hash", "seed"}, member.first); };
  if (std::ranges::none_of(arguments.members(), saysWhat))
    arguments.fail(R"(says nothing to change; give words, such as "remove the rug")");
  Editor editor(open.set, context, answer.warnings);
  project::Library& library = context.library;
  editor.apply(arguments, arguments["seed"]);
  Names latest;
  for (const std::string& said :
       arguments["words"] ? words::commandsIn(arguments["words"].text(), library.vocabulary()) : Names()) {
    const std::string command = words::withItNamed(said, latest, library.vocabulary().lexicon());
    const set::Set before = editor.set();
    editor.apply({words::changeOf(command, editor.set(), library.vocabulary(), library.store(),
                                  context.project.assets(), answer.warnings),
                  command},
                 arguments["seed"]);
    latest = latestOf(before, editor.set());
  }

  const Json document = set::toJson(editor.set());
  answer.change.revise(open.document, document);
  set::PieceStore store(editor.set().recipes, context.project.assets());
  answer.data = setAnswer(editor.set(), store);
  answer.data["hash"] = project::hashOnceWritten(document);
  answer.summary = (document == open.document.root.json() ? "Nothing had to change in " : "Edited ") + open.set.id;
  for (const auto& [what, ids] : differences(open.set, editor.set())) {
    answer.data[what] = ids;
    if (!ids.empty())
      answer.summary +=
          fmt::format("\n  {:8} {}", what, ids.size() > 12 ? counted(ids.size(), "element") : joined(ids));
  }
  return answer;
}

}  // namespace

std::vector<Tool> editTools() {
  return {{"edit_set",
           "Change a set by words or by relations, or draw it again around its pinned elements. The rest stays where "
           "it stands",
           {kSetArgument,
            {"words", Type::Text,
             "Commands that start with move, add, remove, swap, paint, copy, clear, pin, unpin or redraw"},
            {"add", Type::List, "Asks, as in a brief. Their conditions may name elements"},
            {"move", Type::List, R"(Each {"element": ID, "where": [conditions]})"},
            {"swap", Type::List, R"(Asks, each with the "element" whose place it takes)"},
            {"restyle", Type::List, R"(Each {"element": ID, "material": {...}})"},
            {"remove", Type::Texts, "Elements to take out, with what is on them"},
            {"pin", Type::Texts, "Elements that a redrawing keeps"},
            {"unpin", Type::Texts, "Elements that it keeps no longer"},
            {"redraw", Type::Flag, "Dress the room again, but for its doors, its windows and what is pinned"},
            {"seed", Type::Whole, "Of the redrawing"},
            kHashArgument},
           editSet,
           Effect::Edits}};
}

}  // namespace backlot::tools
