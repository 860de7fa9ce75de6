#include "render/unmixing.h"

#include "image/filling.h"
#include "image/rows.h"

namespace backlot::render {

void unmix(image::Image& light, const Graphics& over) {
  constexpr float kTrace = 1e-3F;
  constexpr float kLeastTrusted = 0.3F;  // Of a pixel, to tell a mesh's light from.
  const std::vector<float>& hidden = over.hidden.pixels;
  bool isMixed = false;
  for (size_t i = 0; i < hidden.size() && !isMixed; ++i)
    isMixed = hidden[i] > kTrace && over.picture.pixels[i].a > kTrace;
  if (!isMixed) return;

  const auto wholeAt = [&](int x, int y) { return over.hidden.at(x, y) + over.picture.at(x, y).a; };
  // Its alpha is the share of the pixel that meshes in front cover.
  const auto mixed = image::eachPixel<Vec4>(light.width, light.height, [&](int x, int y) {
    return Vec4(light.at(x, y), over.hidden.at(x, y) / std::max(wholeAt(x, y), kTrace));
  });
  const auto spreadFrom = [&](float cover) {
    return image::filled(mixed, image::eachPixel<float>(light.width, light.height, [&](int x, int y) {
                           const float nearness = 1 - std::abs(mixed.at(x, y).a - cover);
                           return wholeAt(x, y) > kTrace ? square(square(square(nearness))) : 0;
                         }));
  };
  const image::Picture front = spreadFrom(1);
  const image::Picture back = spreadFrom(0);
  light = image::eachPixel<Vec3>(light.width, light.height, [&](int x, int y) {
    const Vec4 near = front.at(x, y);
    const Vec3 mesh = Vec3(near) + Vec3(near - back.at(x, y)) * ((1 - near.a) / std::max(near.a, kLeastTrusted));
    const float share = saturate(over.hidden.at(x, y) / std::max(1 - over.picture.at(x, y).a, kTrace));
    return glm::mix(light.at(x, y), glm::max(mesh, 0.0F), share);
  });
}

}  // namespace backlot::render
