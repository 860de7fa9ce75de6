// Tells, without reading them, whether a project's files have changed.
#pragma once

#include "project/project.h"

namespace backlot::project {

/// The folders of its prop packages, from its root, down to three deep.
std::vector<Path> packagesIn(const Project& project);

/// Of what a Library reads.
std::string libraryStampOf(const Project& project);
/// Of its documents, assets, packages and history.
std::string stampOf(const Project& project);

}  // namespace backlot::project
