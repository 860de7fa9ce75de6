// Lays a project's pictures or a theme's paintings on a recipe's parts.
#pragma once

#include <string>

#include "kit/material.h"
#include "kit/pictures.h"

namespace backlot::kit {

/// With its textures as maps. A part's `image`, if any, takes the place of its base colour and emission textures.
MaterialRecipe withMaps(MaterialRecipe recipe, const std::string& image, Pictures& pictures);

/// The material in one of the theme's paintings, which takes the place of its grain and its textures.
scene::Material wearing(scene::Material material, PaintedAs as, const Theme& theme);

/// With UVs in metres, each face's along the axis that it turns to most, and upright on a side.
geometry::Mesh withBoxUvs(const geometry::Mesh& mesh);

}  // namespace backlot::kit
