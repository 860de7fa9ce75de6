// How any layer asks for a stored picture or mesh without knowing where such files are kept.
#pragma once

#include <functional>
#include <string>

#include "base/files.h"

namespace backlot {

/// The bytes of the named asset. Throws an Error when there is none.
using AssetSource = std::function<std::string(const std::string& name)>;

/// Reads from that folder, and from nowhere else.
AssetSource assetsIn(const Path& folder);

/// Reads the files that a stranger's model in `folder` names. With links followed, each must lie in that folder or
/// under one of `allowed`.
AssetSource filesBeside(const Path& folder, std::vector<Path> allowed = {});

}  // namespace backlot
