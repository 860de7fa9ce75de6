#include "base/assets.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/fence.h"

namespace backlot {

AssetSource assetsIn(const Path& folder) {
  return [folder](const std::string& name) {
    const Path relative = Path(name).lexically_normal();
    if (relative.empty() || relative.is_absolute() || *relative.begin() == "..") {
      throw Error("asset.outside",
                  fmt::format("the asset \"{}\" must be a file in {}", name, folder.empty() ? "." : folder.string()));
    }
    return readFile(folder / relative);
  };
}

AssetSource filesBeside(const Path& folder, std::vector<Path> allowed) {
  allowed.push_back(folder.empty() ? "." : folder);
  return [folder, allowed](std::string name) {
    std::ranges::replace(name, '\\', '/');
    if (std::ranges::none_of(allowed, [&](const Path& root) { return isInside(folder / name, root); })) {
      throw Error("asset.outside",
                  fmt::format("\"{}\" is outside the model's folder; give --allow DIR to read it from there", name));
    }
    return readFile(folder / name);
  };
}

}  // namespace backlot
