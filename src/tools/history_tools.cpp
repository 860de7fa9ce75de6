// The tools that undo, redo and review changes.
#include <fmt/core.h>

#include "project/differences.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

using project::Entry;
using project::History;

constexpr Argument kProposalId{"id", Type::Whole, "The proposal's number", true};

int idIn(const Field& field) { return field.wholeIn(1, std::numeric_limits<int>::max()); }

Json entryAnswer(const Entry& entry) {
  Json json = toJson(entry);
  json.erase("edits");
  for (const project::Edit& edit : entry.edits) json["files"].push_back(edit.path);
  return json;
}

Answer onHistory(Context& context, std::string_view verb, const std::function<Entry(History&)>& act) {
  context.project.requireExists();
  requireWritable(context.project.manifest());
  const project::Vault vault(context.project);
  History history(context.project, vault);
  const Entry entry = act(history);
  return {entryAnswer(entry), fmt::format("{}: {}", verb, entry.label)};
}

Answer undo(Context& context, const Field& arguments) {
  const std::optional<int> id = arguments["entry"] ? std::optional(idIn(arguments["entry"])) : std::nullopt;
  return onHistory(context, "Undid", [&](History& history) { return history.undo(id, arguments["outside"].flag()); });
}

Answer redo(Context& context, const Field& /*arguments*/) { return onHistory(context, "Redid", &History::redo); }

Answer acceptProposal(Context& context, const Field& arguments) {
  return onHistory(context, "Accepted", [&](History& history) { return history.accept(idIn(arguments["id"])); });
}

Answer rejectProposal(Context& context, const Field& arguments) {
  return onHistory(context, "Rejected", [&](History& history) { return history.reject(idIn(arguments["id"])); });
}

Answer listHistory(Context& context, const Field& arguments) {
  context.project.requireExists();
  const project::Log log = project::readLog(context.project);
  const size_t most = arguments["limit"].wholeIn(1, project::Log::kMostEntries, 20);
  Answer answer;
  for (const auto& [key, list] :
       {std::pair("proposals", &log.proposals), {"undone", &log.undone}, {"done", &log.done}}) {
    Json& shown = answer.data[key] = Json::array();
    const bool areProposals = list == &log.proposals;
    for (auto entry = list->rbegin(); entry != list->rend() && (areProposals || shown.size() < most); ++entry) {
      shown.push_back(entryAnswer(*entry));
      if (areProposals) shown.back()["isStale"] = staleFileOf(*entry, context.project).has_value();
      answer.summary += fmt::format("{:>4}  {:<8}  {}  ({}, {})\n", entry->id, areProposals ? "proposed" : key,
                                    entry->label, entry->by, entry->at);
    }
  }
  if (answer.summary.empty()) answer.summary = "Nothing has been changed yet";
  return answer;
}

Answer readProposal(Context& context, const Field& arguments) {
  const project::Log log = project::readLog(context.project);
  const Entry& entry = log.proposal(idIn(arguments["id"]));
  Answer answer{entryAnswer(entry), fmt::format("{}, proposed by {}", entry.label, entry.by)};
  answer.data.update({{"isStale", staleFileOf(entry, context.project).has_value()}, {"differences", Json::array()}});
  for (const project::Edit& edit : entry.edits) {
    for (const project::Difference& one : project::differencesOf(edit, context.project)) {
      answer.data["differences"].push_back(
          {{"file", edit.path}, {"what", one.what}, {"where", one.where}, {"detail", one.detail}});
      answer.summary += fmt::format("\n  {:<8} {}{}  {}", one.what, edit.path, one.where, one.detail);
    }
  }
  return answer;
}

}  // namespace

std::vector<Tool> historyTools() {
  return {{"undo",
           "Take back the project's last change, whichever door made it",
           {{"entry", Type::Whole, "Refuse unless the last change is this one, as its answer named it"},
            {"outside", Type::Flag, "If another program has edited its files since, undo that edit"}},
           undo,
           Effect::Manages},
          {"redo", "Make the change that was last undone again", {}, redo, Effect::Manages},
          {"list_history",
           "List the proposals that are waiting, and the changes that can be undone or redone, newest first",
           {{"limit", Type::Whole, "The most changes to list; 20 by default"}},
           listHistory},
          {"read_proposal", "Say what a proposal would add, remove and change", {kProposalId}, readProposal},
          {"accept_proposal",
           "Make a proposed change. It is refused if its files have changed since",
           {kProposalId},
           acceptProposal,
           Effect::Manages},
          {"reject_proposal", "Throw a proposal away", {kProposalId}, rejectProposal, Effect::Manages}};
}

}  // namespace backlot::tools
