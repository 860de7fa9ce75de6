#include "render/weathering.h"

#include "base/noise.h"

namespace backlot::render {
namespace {

/// The slope of the ring that the last drop made in each small square of a puddle.
Vec2 ripple(Vec2 at, float timeS) {
  constexpr float kSquareM = 0.22F;
  const Vec2 p = at / kSquareM;
  const glm::ivec2 cell(floorToInt(p.x), floorToInt(p.y));
  const float age = glm::fract(1.7F * timeS + cellNoise(cell.x, cell.y));
  const Vec2 off = p - Vec2(cell) - 0.35F - 0.3F * Vec2(cellNoise(cell.x, cell.y, 1), cellNoise(cell.x, cell.y, 2));
  const float past = (glm::length(off) - 0.3F * age) / 0.05F;
  return off / (glm::length(off) + 1e-3F) * (0.3F * (1 - age) * past * square(saturate(1 - square(past))));
}

void wet(float rain, float timeS, Vec3 anchor, kernel::Surface& surface) {
  surface::Principled& inputs = surface.inputs;
  const Vec2 at(surface.position.x - anchor.x, surface.position.z - anchor.z);
  const float soaked = saturate(2 * rain) * saturate(0.45F + surface.normal.y);
  inputs.baseColor *= 1 - 0.35F * soaked * inputs.roughness;
  // What is green is grass or leaf, which holds no film of water.
  if (inputs.baseColor.g > 1.15F * inputs.baseColor.r && inputs.baseColor.g > 1.3F * inputs.baseColor.b) return;
  inputs.roughness = glm::mix(inputs.roughness, std::min(inputs.roughness, 0.27F), soaked);
  if (surface.faceNormal.y < 0.999F || surface.position.y > 0.3F) return;
  const float puddle = glm::smoothstep(0.0F, 0.14F, fractalNoise(0.55F * at, 3) - 0.3F + 0.3F * rain);
  if (puddle == 0) return;
  const Vec2 slope = puddle * ripple(at, timeS);
  inputs.baseColor *= 1 - 0.3F * puddle;
  inputs.roughness = glm::mix(inputs.roughness, 0.04F, puddle);
  surface.normal = glm::normalize(surface.normal + Vec3(slope.x, 0, slope.y));
}

void cover(surface::Principled& inputs, Vec3 white, float share) {
  inputs.baseColor = glm::mix(inputs.baseColor, white, share);
  inputs.roughness = glm::mix(inputs.roughness, 0.8F, share);
  inputs.metallic *= 1 - share;
  inputs.coatWeight *= 1 - share;
  inputs.transmissionWeight *= 1 - share;
}

}  // namespace

void addSea(const surface::Sea& sea, float timeS, float footprintM, kernel::Surface& surface) {
  if (surface.faceNormal.y < 0.9F) return;
  const surface::Water water = waterAt(sea, {surface.position.x, surface.position.z}, timeS, footprintM);
  surface.normal = water.normal;
  surface.inputs.roughness = std::max(surface.inputs.roughness, water.chop);
  // Waves are painted too, dark on one face and pale on the other, since cel shading has no reflections to show them.
  const float lean = 0.6F * water.normal.x + 0.8F * water.normal.z;
  Vec3& color = surface.inputs.baseColor;
  const Vec3 pale = glm::min(1.5F * color + Vec3(0.02F, 0.07F, 0.06F), 1.0F);
  color = glm::mix(color * (1 - 0.26F * glm::smoothstep(0.03F, 0.05F, -lean)), pale,
                   0.5F * glm::smoothstep(0.09F, 0.11F, lean));
  // Thin foam is bubbles under the surface, which pale the water before they whiten it.
  color = glm::mix(color, 1.5F * pale, saturate(water.foam / 0.3F));
  cover(surface.inputs, {0.8F, 0.86F, 0.87F}, saturate((water.foam - 0.25F) / 0.75F));
}

void addWeather(const scene::Air& air, float timeS, Vec3 anchor, kernel::Surface& surface) {
  constexpr float kWallM = 0.16F;
  if (air.room && air.room->grown(Vec3(kWallM)).holds(surface.position)) return;
  if (air.weather.rain > 0) wet(air.weather.rain, timeS, anchor, surface);
  if (air.weather.snow > 0 && surface.normal.y > 0.3F) {
    const float drifted = surface.normal.y + 0.25F * fractalNoise(2.5F * (surface.position - anchor), 2);
    cover(surface.inputs, {0.85F, 0.88F, 0.93F},
          0.95F * glm::smoothstep(0.0F, 0.15F, drifted - 1 + 0.55F * air.weather.snow));
  }
}

}  // namespace backlot::render
