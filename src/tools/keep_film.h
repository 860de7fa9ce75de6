// Keeps a new or a changed film, once it is known to play.
#pragma once

#include "tools/tool.h"

namespace backlot::tools {

/// `verb` opens the answer's summary.
Answer keepFilm(const Path& path, const Json& film, const std::optional<project::Document>& earlier,
                std::string_view verb, Context& context);

}  // namespace backlot::tools
