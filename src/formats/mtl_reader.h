// The materials of a Wavefront MTL file.
#pragma once

#include <map>
#include <string>

#include "base/assets.h"
#include "base/error.h"
#include "scene/material.h"

namespace backlot::formats {

/// What a face wears when no material says.
scene::Material plainGrey();

/// Those of the file `name` that are among `wanted`. A picture that cannot be read is a warning.
std::map<std::string, scene::Material> readMtl(std::string_view text, const std::string& name, const Names& wanted,
                                               const AssetSource& beside, Warnings& warnings);

}  // namespace backlot::formats
