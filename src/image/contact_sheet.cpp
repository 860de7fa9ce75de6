#include "image/contact_sheet.h"

#include <algorithm>

#include "image/lettering.h"

namespace backlot::image {

Image contactSheet(const std::vector<Tile>& tiles, std::optional<int> statedRows) {
  constexpr int kGapPx = 4;
  constexpr int kLabelPx = 24;
  const Image& first = tiles.front().picture;
  const glm::ivec2 step(first.width + kGapPx, first.height + kLabelPx);
  const auto count = static_cast<int>(tiles.size());
  const int rows =
      statedRows.value_or(std::clamp(roundToInt(std::sqrt(ratio(count * step.x, step.y) / 1.3F)), 1, count));
  const int columns = (count + rows - 1) / rows;

  Image sheet(columns * step.x + kGapPx, (count + columns - 1) / columns * step.y + kGapPx, Vec3(0.012F));
  for (int i = 0; i < count; ++i) {
    const glm::ivec2 corner = glm::ivec2(i % columns, i / columns) * step + kGapPx;
    for (int y = 0; y < first.height; ++y)
      std::copy_n(&tiles[i].picture.at(0, y), first.width, &sheet.at(corner.x, corner.y + y));
    drawLabel(sheet, tiles[i].label, corner + glm::ivec2(first.width / 2, first.height + kLabelPx / 2 - 1), 14,
              first.width, Vec3(0.8F));
  }
  return sheet;
}

}  // namespace backlot::image
