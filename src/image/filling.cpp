#include "image/filling.h"

#include "image/rows.h"

namespace backlot::image {

Picture filled(const Picture& picture, const Raster<float>& known) {
  if (picture.width == 1 && picture.height == 1) return picture;
  const glm::ivec2 half = (glm::ivec2(picture.width, picture.height) + 1) / 2;
  Raster<float> knownOfHalf(half.x, half.y);
  const Picture coarse = eachPixel<Vec4>(half.x, half.y, [&](int x, int y) {
    Vec4 sum(0);
    float weight = 0;
    for (const glm::ivec2 at : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
      weight += known.clampedAt(2 * x + at.x, 2 * y + at.y);
      sum += known.clampedAt(2 * x + at.x, 2 * y + at.y) * picture.clampedAt(2 * x + at.x, 2 * y + at.y);
    }
    knownOfHalf.at(x, y) = std::min(weight, 1.0F);
    return weight > 0 ? sum / weight : sum;
  });
  const Picture guess = filled(coarse, knownOfHalf);
  return eachPixel<Vec4>(picture.width, picture.height, [&](int x, int y) {
    return glm::mix(guess.sample((Vec2(x, y) + 0.5F) / Vec2(2 * half)), picture.at(x, y), known.at(x, y));
  });
}

}  // namespace backlot::image
