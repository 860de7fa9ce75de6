// The kinds of node that are drawn flat or by a shader. docs/layers.md and docs/shaders.md describe them.
#pragma once

#include "film/role.h"

namespace backlot::film {

Role textRole(const Field& node, Workshop& workshop, const Reader& reader);
Role htmlRole(const Field& node, Workshop& workshop, const Reader& reader);
Role pictureRole(const Field& node, Workshop& workshop, const Reader& reader);
Role svgRole(const Field& node, Workshop& workshop, const Reader& reader);
Role photoRole(const Field& node, Workshop& workshop, const Reader& reader);
/// A pointer with no layer under it.
Role pointerRole(const Field& node, Workshop& workshop, const Reader& reader);

Role effectRole(const Field& node, Workshop& workshop, const Reader& reader);
Role solidRole(const Field& node, Workshop& workshop, const Reader& reader);
Role passRole(const Field& node, Workshop& workshop, const Reader& reader);
/// A node of another kind, with a `surface` over its materials.
Role surfacedRole(const Field& node, Workshop& workshop, const Reader& reader);

}  // namespace backlot::film
