// Keeps a changed kit, or a new piece, in a project.
#pragma once

#include <map>

#include "tools/tool.h"

namespace backlot::tools {

using Assets = std::map<std::string, std::string>;

/// Null when neither the project nor the library has a kit of that id.
const project::Document* kitDocument(project::Library& library, const std::string& id);

/// Builds the pieces of the kit as revised, or those that use `only`, then has it written: in place, or as the
/// project's copy of a library kit. `assets` are new, and are written with it.
Answer keepKit(Context& context, const project::Document* read, const std::string& id, const Json& revised,
               const std::string& only = "", const Assets& assets = {});

/// The kit that the argument `kit` names, as it stands or newly made.
struct OpenKit {
  OpenKit(Context& context, const Field& arguments);

  /// Of that id. Absent when there is none.
  [[nodiscard]] Field piece(const std::string& pieceId) const;
  /// Adds the recipe, or puts it in place of the one with its id.
  Answer save(Context& context, const Field& recipe, const Assets& assets = {});

  std::string id;
  const project::Document* read;
  Json json;
};

}  // namespace backlot::tools
