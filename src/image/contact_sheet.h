// Many labelled pictures as one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "image/image.h"

namespace backlot::image {

struct Tile {
  Image picture;
  std::string label;
};

/// In rows, a little wider than it is high. There must be a tile, and all must be the size of the first.
Image contactSheet(const std::vector<Tile>& tiles, std::optional<int> statedRows = {});

}  // namespace backlot::image
