// A screenplay's animatic, as a film in its project.
#pragma once

#include "tools/script_sets.h"

namespace backlot::tools {

/// Has `films/NAME.film.json` written. Every stage must have its set.
void addAnimatic(Answer& answer, const std::string& name, const script::Screenplay& screenplay,
                 const script::Breakdown& breakdown, const std::vector<Stage>& stages, Context& context);

}  // namespace backlot::tools
