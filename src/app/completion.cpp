#include "app/completion.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "base/environment.h"
#include "project/project.h"

namespace backlot::app {
namespace {

/// The documents that an argument of that name could name, such as `set` or `--style`.
Names documentsFor(const CLI::Option& option, const Path& root) {
  const std::string name = option.get_single_name() == "what" ? "set" : option.get_single_name();
  Names names;
  for (const project::Sort& sort : {project::kSet, project::kFilm, project::kStyle, project::kTheme}) {
    if (name != sort.name) continue;
    for (const Path& top : {root, project::libraryFolder()}) {
      for (const Path& path : filesIn(top / sort.folder, fmt::format(".{}.json", sort.name)))
        names.push_back(path.stem().stem());
    }
  }
  return names;
}

/// How far the finished words have come.
struct Place {
  const CLI::App* command;
  const CLI::Option* awaitsAValue = nullptr;
  size_t positionals = 0;
  Path project = ".";

  void pass(const CLI::App& top, const std::string& word) {
    if (word == "=") return;  // bash makes three words of `--style=cel`.
    if (const CLI::Option* option = std::exchange(awaitsAValue, nullptr)) {
      if (option->check_name("-C"))
        project = word.starts_with("~/") ? environmentVariable("HOME") + word.substr(1) : word;
    } else if (word.starts_with('-')) {
      const CLI::Option* own = command->get_option_no_throw(word);
      const CLI::Option* named = own != nullptr ? own : top.get_option_no_throw(word);
      if (named != nullptr && named->get_items_expected_max() > 0) awaitsAValue = named;
    } else if (const auto inner = command->get_subcommands([&](const CLI::App* one) { return one->check_name(word); });
               !inner.empty()) {
      command = inner.front();
    } else {
      ++positionals;
    }
  }
};

Names choicesAt(const Place& place, const CLI::App& top, bool isAnOption) {
  if (place.awaitsAValue != nullptr) {
    return place.awaitsAValue->get_type_name() == "on|off" ? Names{"on", "off"}
                                                           : documentsFor(*place.awaitsAValue, place.project);
  }
  Names names;
  if (isAnOption) {
    for (const CLI::App* app : {place.command, &top}) {
      for (const CLI::Option* option : app->get_options()) {
        if (option->nonpositional()) names.push_back(option->get_name());
      }
    }
    return names;
  }
  const auto positionals = place.command->get_options([](const CLI::Option* one) { return !one->nonpositional(); });
  if (place.positionals < positionals.size()) return documentsFor(*positionals[place.positionals], place.project);
  for (const CLI::App* inner : place.command->get_subcommands(nullptr)) names.push_back(inner->get_name());
  return names;
}

}  // namespace

Names completionsOf(const CLI::App& top, const Names& typed) {
  std::string inHand = typed.empty() || typed.back() == "=" ? "" : typed.back();
  Place place{&top};
  for (size_t i = 0; i + 1 < typed.size(); ++i) place.pass(top, typed[i]);
  std::string option;  // With its `=`, when the word in hand is `--style=ce`.
  if (const size_t sign = inHand.find('='); inHand.starts_with("--") && sign != std::string::npos) {
    option = inHand.substr(0, sign + 1);
    place.pass(top, inHand.substr(0, sign));
    if (place.awaitsAValue == nullptr) return {};
    inHand.erase(0, sign + 1);
  }
  Names names = choicesAt(place, top, inHand.starts_with('-'));
  // A stranger's file can be named anything, and a shell would take the name as typed.
  std::erase_if(names, [&](const std::string& name) {
    return !name.starts_with(inHand) || (!name.starts_with('-') && name != slugOf(name));
  });
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  for (std::string& name : names) name.insert(0, option);
  return names;
}

}  // namespace backlot::app
