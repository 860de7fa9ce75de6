#include "render/graphics.h"

#include <algorithm>

#include "image/color.h"

namespace backlot::render {
namespace {

template <class Pixel>
void blend(image::Raster<Pixel>& own, image::Raster<Pixel> other, float share) {
  if (own.width == 0) own = {other.width, other.height};
  other.pixels.resize(own.pixels.size(), Pixel(0));
  for (size_t i = 0; i < own.pixels.size(); ++i) own.pixels[i] += share * (other.pixels[i] - own.pixels[i]);
}

}  // namespace

void Graphics::blend(Graphics other, float share) {
  if (share == 1) {
    *this = std::move(other);
    return;
  }
  render::blend(picture, std::move(other.picture), share);
  render::blend(glow, std::move(other.glow), share);
  render::blend(hidden, std::move(other.hidden), share);
  render::blend(behind, std::move(other.behind), share);
}

void Stack::add(Vec4 color, float bright) {
  if (bright > 1 && color.a > 0)
    glow += image::decoded(Vec3(color) / color.a) * (color.a * (1 - seen.a) * (1 - 1 / bright));
  seen = over(seen, glm::min(color, color.a));
}

void Stack::addTo(Graphics& graphics, glm::ivec2 pixel, float weight) const {
  graphics.picture.at(pixel.x, pixel.y) += weight * seen;
  if (graphics.glow.width > 0) graphics.glow.at(pixel.x, pixel.y) += weight * glow;
  if (graphics.hidden.width > 0) graphics.hidden.at(pixel.x, pixel.y) += weight * hidden;
}

bool hasMeshes(const scene::Scene& scene) {
  return std::ranges::any_of(scene.nodes, [](const scene::Node& node) { return node.mesh && !isAGraphic(node); });
}

}  // namespace backlot::render
