// A newly directed animatic, with whatever its user has done to the last one.
#pragma once

#include "base/error.h"
#include "script/breakdown.h"

namespace backlot::animatic {

/// From each scene's heading and how often that has come before, so that a new scene changes no other's id.
Names sceneIdsOf(const script::Breakdown& breakdown);

/// Whether the user made the scene, or has changed it since it was written.
bool isEdited(const Field& scene);

/// `scenes` have their ids. The edited scenes of `earlier`, which may be absent, stay in their place or in place of
/// the new ones, and all of it that is not a scene stays too.
Json merged(const std::vector<Json>& scenes, const Field& earlier, const std::string& title, Warnings& warnings);

}  // namespace backlot::animatic
