// What a tool is: a name, its arguments, and a function from a project to an answer and a change.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/progress.h"
#include "project/change.h"
#include "project/library.h"

namespace backlot::tools {

/// A flag is off unless it is given. A switch is typed as `on` or `off`.
enum class Type { Text, Texts, Whole, Number, Flag, Switch, Object, List };

struct Argument {
  std::string_view name;
  Type type;
  std::string_view description;
  bool isRequired = false;
};

struct Context {
  Context(const Path& root, Progress onProgress) : project(root), library(project), progress(std::move(onProgress)) {}

  project::Project project;
  project::Library library;
  Progress progress;
};

struct Answer {
  Json data = Json::object();
  std::string summary;  ///< For people.
  Warnings warnings;
  project::Change change;
  std::optional<Error> failedGate;  ///< The work was done, and its verdict is no.
};

struct Tool {
  std::string_view name;
  std::string_view description;
  std::vector<Argument> arguments;
  /// Writes nothing itself, but for a film's frames and video, which are too large to hold and must outlast a stop.
  Answer (*run)(Context& context, const Field& arguments);
};

}  // namespace backlot::tools
