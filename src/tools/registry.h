// Every tool, and the one way to call one.
#pragma once

#include "tools/tool.h"

namespace backlot::tools {

const std::vector<Tool>& registry();

/// An Error when there is none.
const Tool& toolNamed(std::string_view name);

/// The JSON Schema of its arguments.
Json schemaOf(const Tool& tool);

/// Runs the tool and applies its change, which the history says was made `by` that door or agent.
Answer call(const Tool& tool, Context& context, Json arguments, const std::string& by);

/// The same, once, on the project in `root`.
Answer call(const Tool& tool, const Path& root, Json arguments, const Progress& progress = ignoreProgress);

}  // namespace backlot::tools
