// Where a lamp's light is, and which of its faces let that out.
#pragma once

#include "model/model.h"
#include "prop/survey.h"

namespace backlot::prop {

/// In what glows, or else in its glass, or else in its head.
scene::Socket lightOf(const model::Model& model, const Survey& survey);

/// Faces within a light's radius are its glass, and cast no shadow: those that glow or are clear, if the model has any,
/// or else all.
model::Model withLampGlass(model::Model model, const std::vector<scene::Socket>& sockets);

}  // namespace backlot::prop
