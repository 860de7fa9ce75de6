#include "surface/grain.h"

#include "base/noise.h"

namespace backlot::surface {
namespace {

/// The site on the axis plane that it faces most, in metres. On a wall the second coordinate is up.
Vec2 upright(const Site& site) {
  const Vec3 p = site.position;
  const int facing = largestAxis(glm::abs(site.normal));
  return facing == 1 ? Vec2(p.x, p.z) : Vec2(facing == 0 ? p.z : p.x, p.y);
}

/// The site with its first coordinate along the grain, shifted to its own part of the log.
Vec3 alongGrain(const Site& site) {
  const int axis = site.grainAxis;
  return Vec3(site.position[axis], site.position[(axis + 1) % 3], site.position[(axis + 2) % 3]) + 31 * site.lot;
}

struct Course {
  float unit;   ///< A number in [0, 1) for this brick, tile or board.
  float joint;  ///< 1 in the joints between them.
};

/// Rectangles of `size` in rows, each row shifted along by `stagger` of one.
Course courses(Vec2 p, Vec2 size, float stagger, float jointM) {
  const float row = std::floor(p.y / size.y);
  const Vec2 cell = p / size + Vec2(row * stagger, 0);
  const Vec2 fromEdge = (0.5F - glm::abs(glm::fract(cell) - 0.5F)) * size;
  return {cellNoise(floorToInt(cell.x), floorToInt(cell.y)),
          1 - glm::smoothstep(0.35F * jointM, 0.65F * jointM, std::min(fromEdge.x, fromEdge.y))};
}

Marking timber(float along, float across) {
  const float rings = glm::fract(26 * across + 2.2F * noise(Vec2(1.3F * along, 7 * across)));
  const float fibres = noise(Vec2(5 * along, 170 * across));
  return {1.06F + 0.1F * fibres + 0.1F * noise(Vec2(along, 14 * across)), 0.55F * rings * rings, 0.04F * fibres};
}

Marking wood(const Site& site) {
  const Vec3 p = alongGrain(site);
  return timber(p.x, p.y + 0.83F * p.z);
}

Marking boarded(Vec2 p, Course board) {
  const Marking grain = timber(p.x + 19 * board.unit, p.y + 7 * board.unit);
  return {grain.shade * (0.78F + 0.4F * board.unit) * (1 - 0.65F * board.joint), grain.accent,
          grain.duller + 0.08F * board.unit + 0.4F * board.joint};
}

Marking planks(const Site& site) {
  return boarded(upright(site), courses(upright(site), {1.7F, 0.13F}, 0.382F, 0.004F));
}

/// Herringbone: blocks five times as long as they are wide, laid in zigzags on the diagonal.
Marking parquet(const Site& site) {
  constexpr float kWidthM = 0.09F;
  constexpr float kLength = 5;
  const Vec2 flat = upright(site);
  Vec2 p = Vec2(flat.x + flat.y, flat.x - flat.y) / (kWidthM * std::numbers::sqrt2_v<float>);
  const bool crosswise = glm::mod(p.x - std::floor(p.y), 2 * kLength) >= kLength;
  if (crosswise) p = {p.y - 1, p.x};
  p.x -= std::floor(p.y);
  return boarded(p * kWidthM,
                 courses(p * kWidthM + (crosswise ? 900 * kWidthM : 0), {kLength * kWidthM, kWidthM}, 0, 0.003F));
}

Marking bark(const Site& site) {
  const Vec3 p = site.position;
  const float furrow = std::abs(fractalNoise(Vec3(22 * p.x, 2.5F * p.y, 22 * p.z), 2));
  return {1 + 0.25F * noise(3.0F * p), 1 - glm::smoothstep(0.0F, 0.3F, furrow)};
}

Marking marble(const Site& site) {
  const Vec3 p = site.position + 9 * site.lot;
  const float cloud = fractalNoise(4.0F * p, 4);
  const float vein = std::abs(std::sin(5 * (p.x + 0.6F * p.y + 0.8F * p.z) + 5 * cloud));
  return {1 + 0.07F * cloud, 0.75F * square(1 - glm::smoothstep(0.0F, 0.3F, vein))};
}

Marking masonry(Vec2 p, Vec2 size, float jointM, float variety) {
  const Course block = courses(p, size, 0.5F, jointM);
  const float face = 1 + variety * (2 * block.unit - 1) + 0.1F * noise(40.0F * p);
  return {glm::mix(face, 1.0F, block.joint) * (1 + 0.16F * fractalNoise(0.9F * p, 2)), block.joint, 0.3F * block.joint};
}

Marking brick(const Site& site) { return masonry(upright(site), {0.225F, 0.075F}, 0.011F, 0.32F); }
Marking ashlar(const Site& site) { return masonry(upright(site), {0.7F, 0.35F}, 0.014F, 0.16F); }

Marking tiled(Course tile) { return {0.96F + 0.08F * tile.unit, tile.joint, 0.5F * tile.joint}; }
Marking tile(const Site& site) { return tiled(courses(upright(site), {0.3F, 0.3F}, 0, 0.006F)); }
Marking subway(const Site& site) { return tiled(courses(upright(site), {0.2F, 0.1F}, 0.5F, 0.005F)); }

Marking checker(const Site& site) {
  const Vec2 cell = glm::floor(upright(site) / 0.3F + 1e-3F);
  return {1 + 0.04F * noise(5.0F * upright(site)), glm::mod(cell.x + cell.y, 2.0F)};
}

Marking stripes(const Site& site) { return {1, glm::fract(upright(site).x / 0.16F + 1e-3F) < 0.5F ? 1.0F : 0.0F}; }

Marking plaid(const Site& site) {
  const Vec2 bands = glm::step(0.5F, glm::fract(upright(site) / 0.1F + 1e-3F));
  return {1, (bands.x + bands.y) / 2};
}

/// A trellis of diamonds with a dot in each, as on wallpaper or a rug.
Marking trellis(const Site& site) {
  const Vec2 p = glm::abs(glm::fract(upright(site) / Vec2(0.2F, 0.28F)) - 0.5F);
  const float line = 1 - glm::smoothstep(0.015F, 0.035F, std::abs(p.x + p.y - 0.5F));
  return {1, std::max(line, 1 - glm::smoothstep(0.07F, 0.1F, p.x + p.y))};
}

Marking plaster(const Site& site) { return {1 + 0.06F * fractalNoise(1.7F * upright(site), 3)}; }

Marking fabric(const Site& site) {
  const Vec2 p = upright(site);
  return {1 + 0.09F * (noise(p * Vec2(260, 40)) + noise(p * Vec2(40, 260))) + 0.06F * noise(7.0F * p)};
}

Marking stone(const Site& site) {
  const float cloud = fractalNoise(2.5F * site.position + 9 * site.lot, 4);
  return {1 + 0.3F * cloud + 0.1F * noise(60.0F * upright(site)), glm::smoothstep(0.1F, 0.5F, -cloud)};
}

Marking speckle(const Site& site) {
  const Vec2 p = upright(site);
  const float stain = fractalNoise(0.7F * p, 4);
  return {1 + 0.16F * noise(90.0F * p) + 0.14F * stain, 0.6F * glm::smoothstep(0.15F, 0.5F, stain), -0.2F * stain};
}

Marking rust(const Site& site) {
  const float patch = glm::smoothstep(0.1F, 0.4F, fractalNoise(5.0F * site.position + 9 * site.lot, 4));
  return {1, patch, 0.5F * patch};
}

Marking sand(const Site& site) {
  const Vec2 p = upright(site);
  const float ripples = std::sin(24 * p.y + 5 * p.x + 7 * fractalNoise(1.1F * p, 2));
  return {1 + 0.08F * noise(110.0F * p) + 0.1F * noise(0.4F * p), 0.25F + 0.25F * ripples};
}

Marking turf(const Site& site) {
  const Vec2 p = upright(site);
  const float tufts = fractalNoise(22.0F * p, 2);
  return {1 + 0.4F * tufts, glm::smoothstep(-0.05F, 0.4F, fractalNoise(0.45F * p, 4) + 0.2F * tufts)};
}

}  // namespace

const std::vector<Named<Pattern>>& patterns() {
  static const std::vector<Named<Pattern>> kPatterns{
      {"wood", {wood, 0.55F}},       {"planks", {planks, 0.6F}},   {"parquet", {parquet, 0.6F}},
      {"bark", {bark, 0.35F}},       {"marble", {marble, 0.4F}},   {"brick", {brick, 0.45F}},
      {"ashlar", {ashlar, 0.45F}},   {"tile", {tile, 0.45F}},      {"subway", {subway, 0.5F}},
      {"checker", {checker, 0.03F}}, {"stripes", {stripes, 0.7F}}, {"plaid", {plaid, 0.35F}},
      {"trellis", {trellis, 0.6F}},  {"plaster", {plaster}},       {"fabric", {fabric}},
      {"stone", {stone, 0.65F}},     {"speckle", {speckle, 0.7F}}, {"rust", {rust, 0.35F}},
      {"sand", {sand, 0.6F}},        {"turf", {turf, 0.55F}},
  };
  return kPatterns;
}

Paint grained(Paint base, const Grain& grain, Site site) {
  base.color *= 1 + grain.vary * (2 * site.lot - 1);
  if (grain.pattern.at == nullptr) return {glm::min(base.color, 1.0F), base.roughness};
  site.position /= grain.scale;
  const Marking marking = grain.pattern.at(site);
  const Vec3 accent = grain.accent.value_or(base.color * grain.pattern.accentShade);
  return {glm::clamp(glm::mix(base.color, accent, marking.accent) * marking.shade, 0.0F, 1.0F),
          glm::clamp(base.roughness + marking.duller, 0.02F, 1.0F)};
}

}  // namespace backlot::surface
