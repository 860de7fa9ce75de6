#include "project/history.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"

namespace backlot::project {
namespace {

constexpr int kMostId = std::numeric_limits<int>::max() - 2;
constexpr std::array<Named<std::vector<Entry> Log::*>, 3> kLists{
    {{"done", &Log::done}, {"undone", &Log::undone}, {"proposals", &Log::proposals}}};

Entry readEntry(const Field& field) {
  Entry entry{field["label"].text(), field["tool"].text(), field["by"].text(), field["id"].wholeIn(1, kMostId)};
  entry.at = field["at"].text();
  entry.edits = field["edits"].each(readEdit);
  return entry;
}

Entry reversed(Entry entry) {
  for (Edit& edit : entry.edits) std::swap(edit.before, edit.after);
  return entry;
}

void requireFresh(const Entry& entry, const Project& project, std::string_view deed, std::string_view advice) {
  if (const std::optional<std::string> path = staleFileOf(entry, project))
    throw Error("change.stale",
                fmt::format("{}: has changed since, so \"{}\" cannot be {}; {}", *path, entry.label, deed, advice));
}

}  // namespace

Json toJson(const Entry& entry) {
  Json json{{"id", entry.id}, {"label", entry.label}, {"tool", entry.tool}, {"by", entry.by}, {"at", entry.at}};
  for (const Edit& edit : entry.edits) json["edits"].push_back(toJson(edit));
  return json;
}

const Entry& Log::proposal(int id) const {
  const auto found = std::ranges::find(proposals, id, &Entry::id);
  if (found == proposals.end())
    throw Error("proposal.not_found",
                fmt::format("no proposal {} is waiting; it may have been accepted or rejected", id));
  return *found;
}

Log readLog(const Project& project) {
  Log log;
  if (!std::filesystem::exists(logPath(project))) return log;
  const Field document = Field::load(logPath(project));
  document.requireVersion();
  for (const auto& [key, list] : kLists) log.*list = document[key].each(readEntry);
  log.lastId = document["lastId"].wholeIn(0, kMostId);
  return log;
}

std::optional<std::string> staleFileOf(const Entry& entry, const Project& project) {
  for (const Edit& edit : entry.edits) {
    if (versionOf(project.root() / edit.path) != edit.before) return edit.path;
  }
  return std::nullopt;
}

History::History(const Project& project, const Vault& vault) : project_(project), vault_(vault) {
  try {
    log_ = readLog(project);
  } catch (const Error& error) {
    if (error.code() == "document.too_new" || error.code().starts_with("file.")) throw;
    writeFile(historyFolder(project) / "log.damaged.json", readFile(logPath(project)));
  }
}

Entry History::numbered(Entry entry) {
  entry.id = ++log_.lastId;
  entry.at = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
  return entry;
}

void History::noteOutsideEdits(const std::vector<Edit>& edits) {
  std::map<std::string, std::string> known;
  for (const Entry& entry : log_.done) {
    for (const Edit& edit : entry.edits) known[edit.path] = edit.after;
  }
  Entry outside{.by = "another program"};
  for (const Edit& edit : edits) {
    const Path path = project_.root() / edit.path;
    if (known.contains(edit.path) && known[edit.path] != versionOf(path))
      outside.edits.push_back({edit.path, known[edit.path], vault_.keepFile(path)});
  }
  if (outside.edits.empty()) return;
  outside.label = "Edited " + outside.edits.front().path;
  log_.done.push_back(numbered(std::move(outside)));
}

void History::land(const std::vector<Edit>& edits) {
  if (log_.done.size() > Log::kMostEntries) log_.done.erase(log_.done.begin(), log_.done.end() - Log::kMostEntries);
  Json json{{"version", kFormatVersion}, {"lastId", log_.lastId}};
  std::set<std::string> versions;
  for (const auto& [key, list] : kLists) {
    for (const Entry& entry : log_.*list) {
      json[std::string(key)].push_back(toJson(entry));
      for (const Edit& edit : entry.edits) versions.insert({edit.before, edit.after});
    }
  }
  vault_.land(edits, json);
  vault_.keepOnly(versions);
}

Entry History::record(Entry entry) {
  noteOutsideEdits(entry.edits);
  log_.undone.clear();
  const std::vector<Edit> edits = entry.edits;
  log_.done.push_back(entry.id == 0 ? numbered(std::move(entry)) : std::move(entry));
  land(edits);
  return log_.done.back();
}

Entry History::propose(Entry entry) {
  if (log_.proposals.size() >= Log::kMostProposals)
    throw Error("proposal.too_many", fmt::format("{} proposals are waiting, which is the limit; accept or reject some",
                                                 Log::kMostProposals));
  log_.proposals.push_back(numbered(std::move(entry)));
  land({});
  return log_.proposals.back();
}

Entry History::takeProposal(int id) {
  Entry entry = log_.proposal(id);
  std::erase_if(log_.proposals, [&](const Entry& one) { return one.id == id; });
  return entry;
}

Entry History::accept(int id) {
  requireFresh(log_.proposal(id), project_, "accepted", "reject it, and have it proposed again");
  return record(takeProposal(id));
}

Entry History::reject(int id) {
  Entry entry = takeProposal(id);
  land({});
  return entry;
}

Entry History::undo(std::optional<int> id, bool takesOutsideEdits) {
  if (log_.done.empty()) throw Error("history.empty", "there is nothing to undo");
  if (const Entry& last = log_.done.back(); id.value_or(last.id) != last.id)
    throw Error("change.stale", fmt::format("the last change is now {}, \"{}\", by {}; nothing was undone", last.id,
                                            last.label, last.by));
  if (takesOutsideEdits) noteOutsideEdits(std::vector(log_.done.back().edits));
  const Entry back = reversed(log_.done.back());
  requireFresh(back, project_, "undone", "give `outside` to undo that edit first");
  log_.undone.push_back(std::move(log_.done.back()));
  log_.done.pop_back();
  land(back.edits);
  return log_.undone.back();
}

Entry History::redo() {
  if (log_.undone.empty()) throw Error("history.empty", "there is nothing to redo");
  Entry entry = log_.undone.back();
  requireFresh(entry, project_, "redone", "nothing was written");
  log_.undone.pop_back();
  log_.done.push_back(entry);
  land(entry.edits);
  return entry;
}

}  // namespace backlot::project
