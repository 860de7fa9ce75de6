// The tool that holds kits and patterns to the library's rules.
#include <fmt/core.h>

#include <mutex>

#include "base/parallel.h"
#include "check/patterns.h"
#include "check/pieces.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

struct Wanted {
  Names pieces;
  std::vector<const words::Pattern*> patterns;
  std::vector<const words::Kind*> kinds;

  /// One that patterns build, or that is only a name for the plain room, has nothing of its own to check.
  void add(const words::Kind& kind, const words::Vocabulary& vocabulary) {
    const auto isItsPattern = [&](const words::Pattern& one) { return contains(one.keys, words::keyOf(kind.id)); };
    if (kind.source["things"] && kind.like.empty() && std::ranges::none_of(vocabulary.patterns(), isItsPattern))
      kinds.push_back(&kind);
  }
  void add(const kit::Kit& kit) {
    for (const kit::Entry& entry : kit.pieces) pieces.push_back(entry.ref);
  }
};

/// A name that is both a kit's and a pattern's, as `diner` is, stands for both.
void addNamed(Wanted& wanted, const Field& name, project::Library& library) {
  const kit::Catalog& catalog = library.catalog();
  const bool isAKit = catalog.kits().contains(name.text()) || catalog.kits().contains("kit." + name.text());
  if (isAKit) wanted.add(catalog.kit(name));
  for (const words::Pattern& pattern : library.vocabulary().patterns()) {
    if (pattern.id != name.text() && lastPart(pattern.id) != name.text()) continue;
    wanted.patterns.push_back(&pattern);
    return;
  }
  const words::Kind* const* kind = library.vocabulary().kinds().find(words::keyOf(name.text()));
  if (isAKit) return;
  if (kind != nullptr && (*kind)->id == name.text() && !catalog.find(name.text())) {
    wanted.add(**kind, library.vocabulary());
  } else {
    wanted.pieces.push_back(catalog.resolve(name));
  }
}

/// With no names, a project's own kits, patterns and kinds or, when it has none, all that there are.
Wanted wantedBy(const Field& arguments, Context& context) {
  project::Library& library = context.library;
  Wanted wanted;
  for (const Field& name : arguments["names"].oneOrMore()) addNamed(wanted, name, library);
  if (arguments["names"]) return wanted;
  for (const bool isShipped : {false, true}) {
    for (const project::Sort& sort : {project::kKit, project::kPattern}) {
      for (const project::Document& document : context.project.all(sort)) {
        if (document.isShipped == isShipped) addNamed(wanted, document.root["id"], library);
      }
    }
    for (const project::Document& document : context.project.all(project::kKinds)) {
      for (const Field& kind : document.isShipped == isShipped ? document.root["kinds"].items() : std::vector<Field>())
        wanted.add(library.vocabulary().kind(kind["id"]), library.vocabulary());
    }
    if (!wanted.pieces.empty() || !wanted.patterns.empty() || !wanted.kinds.empty()) break;
  }
  return wanted;
}

Answer checkLibrary(Context& context, const Field& arguments) {
  const Wanted wanted = wantedBy(arguments, context);
  const words::Vocabulary& vocabulary = context.library.vocabulary();
  const AssetSource assets = context.project.assets();
  const size_t firstKind = wanted.patterns.size() + wanted.pieces.size();
  const size_t count = firstKind + wanted.kinds.size();
  std::vector<check::Sampled> results(count);
  std::mutex mutex;
  int done = 0;
  inParallel(count, [&](size_t i) {
    if (i < wanted.patterns.size()) {
      results[i] = check::sample(*wanted.patterns[i], vocabulary, assets);
    } else if (i >= firstKind) {
      results[i].faults = check::faultsOfKind(*wanted.kinds[i - firstKind], vocabulary, assets);
    } else {
      results[i].faults = check::faultsOfPiece(wanted.pieces[i - wanted.patterns.size()], vocabulary.catalog(), assets);
    }
    const std::scoped_lock lock(mutex);
    context.progress("checking", ratio(++done, static_cast<int>(count)));
  });

  Answer answer{{{"pieces", wanted.pieces.size()}, {"patterns", Json::array()}, {"kinds", wanted.kinds.size()}}};
  for (size_t i = 0; i < count; ++i) {
    std::ranges::move(results[i].faults, std::back_inserter(answer.warnings));
    if (i >= wanted.patterns.size()) continue;
    answer.data["patterns"].push_back({{"pattern", wanted.patterns[i]->id}, {"leastThings", results[i].leastThings}});
    answer.summary +=
        fmt::format("{:<22} {} things or more\n", lastPart(wanted.patterns[i]->id), results[i].leastThings);
  }
  answer.data["faults"] = answer.warnings.size();
  const std::string checked = counted(wanted.pieces.size(), "piece") +
                              (wanted.kinds.empty() ? "" : ", " + counted(wanted.kinds.size(), "kind")) + " and " +
                              counted(wanted.patterns.size(), "pattern");
  answer.summary += "No faults in " + checked;
  if (!answer.warnings.empty())
    answer.failedGate = Error("library.faults", counted(answer.warnings.size(), "fault") + " in " + checked);
  return answer;
}

}  // namespace

std::vector<Tool> checkTools() {
  return {{"check_library",
           "Find pieces that fail at some params, come apart or do not fit the mannequin, and places that lose things",
           {{"names", Type::Texts,
             "Kits, pieces, patterns and kinds of place; by default the project's own or, when it has none, the whole "
             "library"}},
           checkLibrary}};
}

}  // namespace backlot::tools
