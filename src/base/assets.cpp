#include "base/assets.h"

#include <fmt/core.h>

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

}  // namespace backlot
