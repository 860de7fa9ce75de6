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
enum class Type { Text, Texts, Whole, Number, Flag, Switch, Object, List, Any };

struct Argument {
  std::string_view name;
  Type type;
  std::string_view description;
  bool isRequired = false;
};

struct Context {
  /// With no library, it reads one of its own.
  Context(const Path& root, Progress onProgress, std::shared_ptr<project::Library> kept = nullptr);

  /// From here on, sets, films and assets are read as that proposal would leave them.
  void preview(const Field& proposal);
  [[nodiscard]] project::Document named(const project::Sort& sort, const Field& name) const;
  [[nodiscard]] AssetSource assets() const;

  project::Project project;
  Progress progress;

 private:
  std::shared_ptr<project::Library> library_;
  std::map<Path, std::string> proposed_;  ///< Versions, by their paths.

 public:
  project::Library& library = *library_;
};

struct Answer {
  Json data = Json::object();
  std::string summary;  ///< For people.
  Warnings warnings;
  project::Change change;
  std::optional<Path> project;      ///< Whose history the change belongs to, if not the context's.
  std::optional<Error> failedGate;  ///< The work was done, and its verdict is no.
};

enum class Effect {
  Reads,
  Renders,  ///< It writes pictures or models, and leaves the project as it is.
  Edits,    ///< Its change is an entry of the history, or a proposal.
  Manages,  ///< It starts a project, or works on the history itself.
};

/// An answer names each picture that it has written under the key `picture`, for a door that can show them.
struct Tool {
  std::string_view name;
  std::string_view description;
  std::vector<Argument> arguments;
  /// Writes nothing itself, but for the history and for a film's frames and video, which are too large to hold and must
  /// outlast a stop.
  Answer (*run)(Context& context, const Field& arguments);
  Effect effect = Effect::Reads;
};

inline constexpr Argument kProposalArgument{"proposal", Type::Whole, "Show it as this proposal would leave it"};

}  // namespace backlot::tools
