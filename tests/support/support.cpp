#include "support/support.h"

#include <cstdlib>

#include "set/rules.h"
#include "words/reading.h"

namespace backlot {

namespace fs = std::filesystem;

std::string errorOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.code() + ": " + error.what();
  }
  return "nothing was thrown";
}

Scratch::Scratch() {
  std::string pattern = fs::temp_directory_path() / "backlot-test-XXXXXX";
  root_ = mkdtemp(pattern.data());
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::map<Path, std::string> Scratch::snapshot() const {
  std::map<Path, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(root_))
    files[entry] = entry.is_regular_file() ? readFile(entry) : "";
  return files;
}

project::Library& shipped() {
  static const Scratch kNoProject;
  static project::Library library{project::Project(kNoProject.root())};
  return library;
}

set::Solved solveWords(const std::string& words, int seed) {
  return set::solve(words::briefOf(words, shipped().vocabulary(), shipped().store()), seed, shipped().catalog(),
                    shipped().store());
}

set::Solved solveBrief(const std::string& fields, int seed) {
  const Field bare =
      json(R"({"sizeM": [6, 2.8, 5], "shell": {"floor": "plank_floor", "wall": "wall", "ceiling": "ceiling"},
                              "looks": [{"id": "day", "look": "interior_day"}]})");
  const kit::Catalog& catalog = shipped().catalog();
  set::Brief brief = set::readBrief(json("{" + fields + "}"), catalog, set::readBrief(bare, catalog));
  brief.isSizeStated = true;
  return set::solve(brief, seed, catalog, shipped().store());
}

std::vector<set::Element> elementsOf(const set::Set& set, const std::string& piece) {
  std::vector<set::Element> found;
  std::ranges::copy_if(set.elements, std::back_inserter(found),
                       [&](const set::Element& one) { return !one.isShell() && lastPart(one.piece.ref) == piece; });
  return found;
}

Names messagesOf(const Warnings& warnings) {
  Names messages;
  for (const Warning& warning : warnings) messages.push_back(warning.code + ": " + warning.message);
  return messages;
}

Names faultsIn(const set::Set& set) { return messagesOf(set::faultsOf(set::Layout(set, shipped().store()))); }

}  // namespace backlot
