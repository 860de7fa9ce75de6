#include "geometry/sheets.h"

#include <algorithm>

#include "base/noise.h"
#include "geometry/skin.h"

namespace backlot::geometry {

Mesh cloth(const Cloth& shape, Dice dice) {
  const float offset = dice.between(0, 100);
  const int columns = std::max(ceilToInt(8 * shape.folds), 4);
  return sheet(columns, shape.gather > 0 ? 16 : 6, [&](float u, float v) {
    const float down = 1 - v;
    const float tie = down < shape.tieAt ? square(down / shape.tieAt) : 1 - 0.2F * std::sqrt(down - shape.tieAt);
    const float along = u * shape.folds;
    const float wander = (0.12F + 0.3F * down) * noise(Vec2(0.8F * along + offset, 1.2F * down));
    const float fullness = glm::mix(0.6F, 1.0F, std::sqrt(down)) * (0.8F + 0.2F * noise(Vec2(along, offset)));
    return Vec3(shape.size.x * (u * (1 - shape.gather * tie) - 0.5F), -shape.size.y * down,
                shape.depth / 2 * fullness * std::sin(2 * kPi * (along + wander)));
  });
}

Mesh leaf(const Leaf& shape, Dice dice) {
  const float waves = shape.ripple > 0 ? glm::clamp(0.5F * shape.length / shape.width, 1.0F, 6.0F) : 0;
  const float turns = (std::abs(shape.bendDeg) + std::abs(shape.twistDeg)) / 22;
  const int rows = std::clamp(ceilToInt(std::max({turns, 4 * waves, 14 * std::sqrt(shape.width)})), 3, 24);
  const float phase = dice.between(0, 2 * kPi);
  const float bend = glm::radians(std::abs(shape.bendDeg) < 0.1F ? 0.1F : shape.bendDeg);
  return sheet(2, rows, [&](float u, float v) {
    const float side = 2 * u - 1;
    const float fromWidest = v < shape.widestAt ? 1 - v / shape.widestAt : (v - shape.widestAt) / (1 - shape.widestAt);
    const float half = v < 1 ? shape.width / 2 * std::max(1 - square(fromWidest), 0.06F) : 0;
    const float angle = bend * v;
    const Vec3 rib = shape.length / bend * Vec3(0, std::sin(angle), 1 - std::cos(angle));
    const Vec3 face(0, -std::sin(angle), std::cos(angle));
    const float twist = glm::radians(shape.twistDeg) * v;
    const Vec3 across = std::cos(twist) * Vec3(1, 0, 0) + std::sin(twist) * face;
    const Vec3 out = std::cos(twist) * face - std::sin(twist) * Vec3(1, 0, 0);
    const float lift = 2 * shape.ripple * std::sin(2 * kPi * waves * v + phase + side) - shape.fold;
    return rib + half * (side * across + std::abs(side) * lift * out);
  });
}

Mesh ground(const Ground& shape, Dice dice) {
  const int steps = shape.relief == 0 && shape.rim == 0 ? 1 : 88;
  const Vec2 offset(dice["x"].between(0, 100), dice["z"].between(0, 100));
  return sheet(steps, steps, [&](float u, float v) {
    const Vec2 even(2 * u - 1, 1 - 2 * v);
    const Vec2 share = even * (0.15F + 0.85F * even * even);
    const Vec2 at = share * shape.size / 2.0F;
    const float beyond = glm::length(glm::max(glm::abs(at) - shape.level / 2.0F, 0.0F));
    const float swell = shape.relief * (0.3F + fractalNoise(at / shape.wavelength + offset, 3));
    const float hills = shape.rim * glm::smoothstep(0.25F, 0.9F, glm::length(share)) *
                        (0.65F + 0.55F * fractalNoise(3.5F * share + offset, 3));
    return Vec3(at.x, glm::smoothstep(0.05F, 0.6F, beyond / shape.wavelength) * (swell + hills), at.y);
  });
}

Mesh card(Vec2 size) {
  const float half = size.x / 2;
  return {.positions = {{-half, 0, 0}, {half, 0, 0}, {half, size.y, 0}, {-half, size.y, 0}},
          .normals = std::vector(4, Vec3(0, 0, 1)),
          .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
          .faces = {{{0, 1, 2}}, {{0, 2, 3}}}};
}

}  // namespace backlot::geometry
