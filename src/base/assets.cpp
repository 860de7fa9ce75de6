#include "base/assets.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"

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
    std::error_code failure;
    const Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(folder / name, failure), failure);
    const auto holdsIt = [&](const Path& root) {
      const Path within = real.lexically_relative(std::filesystem::canonical(root, failure));
      return !within.empty() && *within.begin() != "..";
    };
    if (failure || !std::ranges::any_of(allowed, holdsIt)) {
      throw Error("asset.outside",
                  fmt::format("\"{}\" is outside the model's folder; give --allow DIR to read it from there", name));
    }
    return readFile(folder / name);
  };
}

}  // namespace backlot
