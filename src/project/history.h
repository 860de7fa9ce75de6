// The changes made to a project, which can be undone and redone, and those that are only proposed.
#pragma once

#include "project/vault.h"

namespace backlot::project {

struct Entry {
  std::string label;
  std::string tool;
  std::string by;  ///< The door, or the agent behind it.
  int id = 0;
  std::string at;  ///< ISO 8601, in UTC.
  std::vector<Edit> edits;
};

Json toJson(const Entry& entry);

struct Log {
  static constexpr size_t kMostEntries = 200;
  static constexpr size_t kMostProposals = 50;

  std::vector<Entry> done;    ///< Oldest first.
  std::vector<Entry> undone;  ///< The last is the next to be redone.
  std::vector<Entry> proposals;
  int lastId = 0;

  /// An Error when there is none.
  [[nodiscard]] const Entry& proposal(int id) const;
};

Log readLog(const Project& project);

/// The first of its files that is no longer as it was before the entry, or nothing.
std::optional<std::string> staleFileOf(const Entry& entry, const Project& project);

/// Each call lands whole or not at all, and gives the entry that it was about.
class History {
 public:
  /// It borrows both. A log that cannot be read is set aside, and a new one begun.
  History(const Project& project, const Vault& vault);

  /// Its versions must be in the vault. What was undone can then no longer be redone.
  Entry record(Entry entry);
  Entry propose(Entry entry);
  Entry accept(int id);
  Entry reject(int id);
  /// When a file of the last entry has been edited by another program since, that edit is undone instead if
  /// `takesOutsideEdits`, and else nothing is. Given an `id`, the last entry must be that one.
  Entry undo(std::optional<int> id, bool takesOutsideEdits);
  Entry redo();

 private:
  Entry numbered(Entry entry);
  /// Gives an entry of its own to whatever another program has done to these files.
  void noteOutsideEdits(const std::vector<Edit>& edits);
  Entry takeProposal(int id);
  void land(const std::vector<Edit>& edits);

  const Project& project_;
  const Vault& vault_;
  Log log_;
};

}  // namespace backlot::project
