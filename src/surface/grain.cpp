#include "surface/grain.h"

#include <algorithm>

#include "base/noise.h"

namespace backlot::surface {
namespace {

/// The share of a detail that shows, when it comes `perMetre` times in a metre.
float resolved(const Site& site, float perMetre) { return saturate(1.5F - 1.5F * site.footprintM * perMetre); }

/// Noise that fades to nothing when it is too fine to see.
float fineNoise(const Site& site, Vec2 p, Vec2 perMetre) {
  const float shown = resolved(site, 0.6F * std::max(perMetre.x, perMetre.y));
  return shown > 0 ? shown * noise(p * perMetre) : 0;
}

/// The share of the footprint that a line covers, when its middle is `awayM` off.
float lineCover(const Site& site, float awayM, float widthM) {
  const float blur = std::max(site.footprintM, 0.3F * widthM);
  return saturate((0.5F * (widthM + blur) - awayM) / std::min(blur, widthM)) * std::min(widthM / blur, 1.0F);
}

/// 1 in the first half of each period and 0 in the second.
float band(const Site& site, float at, float periodM) {
  const float fromMiddle = std::abs(glm::fract(at / periodM + 0.25F + 1e-3F) - 0.5F) * periodM;
  return saturate(0.5F + (periodM / 4 - fromMiddle) / std::clamp(site.footprintM, 1e-4F, periodM));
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
Course courses(const Site& site, Vec2 p, Vec2 size, float stagger, float jointM) {
  const float row = std::floor(p.y / size.y);
  const Vec2 cell = p / size + Vec2(row * stagger, 0);
  const Vec2 fromEdge = (0.5F - glm::abs(glm::fract(cell) - 0.5F)) * size;
  return {cellNoise(floorToInt(cell.x), floorToInt(cell.y)), lineCover(site, std::min(fromEdge.x, fromEdge.y), jointM)};
}

Marking timber(const Site& site, float along, float across) {
  const float shown = resolved(site, 60);
  const float rings = shown > 0 ? glm::fract(26 * across + 2.2F * noise(Vec2(1.3F * along, 7 * across))) : 0;
  const float fibres = fineNoise(site, {along, across}, {5, 170});
  return {1.06F + 0.1F * fibres + 0.1F * fineNoise(site, {along, across}, {1, 14}),
          0.55F * glm::mix(1.0F / 3, rings * rings, shown), 0.04F * fibres};
}

Marking wood(const Site& site) {
  const Vec3 p = alongGrain(site);
  return timber(site, p.x, p.y + 0.83F * p.z);
}

Marking boarded(const Site& site, Vec2 p, Course board) {
  const Marking grain = timber(site, p.x + 19 * board.unit, p.y + 7 * board.unit);
  return {grain.shade * (0.78F + 0.4F * board.unit) * (1 - 0.65F * board.joint), grain.accent,
          grain.duller + 0.08F * board.unit + 0.4F * board.joint};
}

Marking planks(const Site& site) {
  return boarded(site, upright(site), courses(site, upright(site), {1.7F, 0.13F}, 0.375F, 0.004F));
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
  return boarded(site, p * kWidthM,
                 courses(site, p * kWidthM + (crosswise ? 900 * kWidthM : 0), {kLength * kWidthM, kWidthM}, 0, 0.003F));
}

Marking bark(const Site& site) {
  const Vec3 p = site.position;
  const float furrow = std::abs(fractalNoise(Vec3(22 * p.x, 2.5F * p.y, 22 * p.z), 2));
  return {1 + 0.25F * noise(3.0F * p), 1 - glm::smoothstep(0.0F, 0.3F, furrow)};
}

Marking marble(const Site& site) {
  const Vec3 p = site.position + 9 * site.lot;
  const float cloud = fractalNoise(2.2F * p, 5);
  const float along = 5 * (p.x + 0.6F * p.y + 0.8F * p.z) + 2.6F * cloud;
  const float boldness = saturate(0.6F + 1.2F * noise(3.0F * p + 17.0F));
  // A vein has a sharp core in a wide stain, and finer ones run beside it.
  const float vein =
      0.55F * std::exp(-18 * std::abs(std::sin(along))) + 0.3F * std::exp(-3.5F * std::abs(std::sin(along)));
  const float hair = 0.3F * std::exp(-14 * std::abs(std::sin(2.7F * along + 4 * boldness)));
  return {1 + 0.07F * cloud, saturate(1.2F * boldness * vein + (1 - boldness) * hair)};
}

Marking masonry(const Site& site, Vec2 size, float jointM, float variety) {
  const Vec2 p = upright(site);
  const Course block = courses(site, p, size, 0.5F, jointM);
  const float face = 1 + variety * (2 * block.unit - 1) + 0.1F * fineNoise(site, p, Vec2(40));
  return {glm::mix(face, 1.0F, block.joint) * (1 + 0.16F * fractalNoise(0.9F * p, 2)), block.joint, 0.3F * block.joint};
}

Marking brick(const Site& site) { return masonry(site, {0.225F, 0.075F}, 0.011F, 0.32F); }
Marking ashlar(const Site& site) { return masonry(site, {0.7F, 0.35F}, 0.014F, 0.16F); }

Marking tiled(Course tile) { return {0.96F + 0.08F * tile.unit, tile.joint, 0.5F * tile.joint}; }
Marking tile(const Site& site) { return tiled(courses(site, upright(site), {0.3F, 0.3F}, 0, 0.006F)); }
Marking subway(const Site& site) { return tiled(courses(site, upright(site), {0.2F, 0.1F}, 0.5F, 0.005F)); }

Marking checker(const Site& site) {
  const Vec2 p = upright(site);
  const Vec2 odd(band(site, p.x, 0.6F), band(site, p.y, 0.6F));
  return {1 + 0.04F * noise(5.0F * p), odd.x + odd.y - 2 * odd.x * odd.y};
}

Marking stripes(const Site& site) { return {1, band(site, upright(site).x, 0.16F)}; }

Marking plaid(const Site& site) {
  return {1, 1 - (band(site, upright(site).x, 0.1F) + band(site, upright(site).y, 0.1F)) / 2};
}

/// A trellis of diamonds with a dot in each, as on wallpaper or a rug.
Marking trellis(const Site& site) {
  const Vec2 p = glm::abs(glm::fract(upright(site) / Vec2(0.2F, 0.28F)) - 0.5F);
  constexpr float kSlantM = 0.163F;  // Across a diamond, from side to side.
  return {1, std::max(lineCover(site, kSlantM * std::abs(p.x + p.y - 0.5F), 0.008F),
                      lineCover(site, kSlantM * (p.x + p.y), 0.028F))};
}

Marking plaster(const Site& site) { return {1 + 0.06F * fractalNoise(1.7F * upright(site), 3)}; }

Marking fabric(const Site& site) {
  const Vec2 p = upright(site);
  return {1 + 0.09F * (fineNoise(site, p, {260, 40}) + fineNoise(site, p, {40, 260})) + 0.06F * noise(7.0F * p)};
}

Marking stone(const Site& site) {
  const float cloud = fractalNoise(2.5F * site.position + 9 * site.lot, 4);
  return {1 + 0.3F * cloud + 0.1F * fineNoise(site, upright(site), Vec2(60)), glm::smoothstep(0.1F, 0.5F, -cloud)};
}

Marking speckle(const Site& site) {
  const Vec2 p = upright(site);
  const float stain = fractalNoise(0.7F * p, 4);
  return {1 + 0.16F * fineNoise(site, p, Vec2(90)) + 0.14F * stain, 0.6F * glm::smoothstep(0.15F, 0.5F, stain),
          -0.2F * stain};
}

Marking rust(const Site& site) {
  const Vec3 p = site.position + 9 * site.lot;
  const float pits = resolved(site, 40) * fractalNoise(45.0F * p, 2);
  const float eaten = fractalNoise(p * Vec3(6, 3.5F, 6), 4) + 0.22F * pits;
  const float patch = glm::smoothstep(0.12F, 0.2F, eaten);
  const float stain = glm::smoothstep(-0.2F, 0.2F, eaten);
  return {1 + patch * (0.7F * pits - saturate(1.4F * (eaten - 0.2F))), 0.7F * patch + 0.3F * stain, 0.5F * patch};
}

Marking sand(const Site& site) {
  const Vec2 p = upright(site);
  const float ripples = resolved(site, 8) * std::sin(24 * p.y + 5 * p.x + 7 * fractalNoise(1.1F * p, 2));
  return {1 + 0.08F * fineNoise(site, p, Vec2(110)) + 0.1F * noise(0.4F * p), 0.25F + 0.25F * ripples};
}

Marking turf(const Site& site) {
  const Vec2 p = upright(site);
  const float tufts = resolved(site, 14) * fractalNoise(22.0F * p, 2);
  return {1 + 0.4F * tufts, glm::smoothstep(-0.05F, 0.4F, fractalNoise(0.45F * p, 4) + 0.2F * tufts)};
}

Marking meanOf(const Pattern& pattern) {
  constexpr int kSamples = 256;
  Vec3 sum(0);
  for (int i = 0; i < kSamples; ++i) {
    const Vec3 point = 9.0F * glm::fract(static_cast<float>(i) * Vec3(0.8191725F, 0.6710436F, 0.5497005F));
    const Marking marking = pattern.at({point, {0, 1, 0}, 0, 0.5F, 0.004F});
    sum += Vec3(marking.shade, marking.accent, marking.duller) / static_cast<float>(kSamples);
  }
  return {sum.x, sum.y, sum.z};
}

}  // namespace

Vec2 upright(const Site& site) {
  const Vec3 p = site.position;
  const int facing = largestAxis(glm::abs(site.normal));
  return facing == 1 ? Vec2(p.x, p.z) : Vec2(facing == 0 ? p.z : p.x, p.y);
}

const std::vector<Named<Pattern>>& patterns() {
  static const std::vector<Named<Pattern>> kPatterns = [] {
    std::vector<Named<Pattern>> all{{"wood", {wood, 0.55F, {2, 0.7F}, true}},
                                    {"planks", {planks, 0.6F, {3.4F, 2.08F}}},
                                    {"parquet", {parquet, 0.6F, Vec2(1.8F * std::numbers::sqrt2_v<float>)}},
                                    {"bark", {bark, 0.35F, {1, 2}}},
                                    {"marble", {marble, 0.4F, Vec2(1.5F)}},
                                    {"brick", {brick, 0.45F, Vec2(1.8F)}},
                                    {"ashlar", {ashlar, 0.45F, Vec2(2.8F)}},
                                    {"tile", {tile, 0.45F, Vec2(1.8F)}},
                                    {"subway", {subway, 0.5F, Vec2(1.2F)}},
                                    {"checker", {checker, 0.03F, Vec2(1.2F)}},
                                    {"stripes", {stripes, 0.7F, Vec2(0.32F)}},
                                    {"plaid", {plaid, 0.35F, Vec2(0.2F)}},
                                    {"trellis", {trellis, 0.6F, {0.4F, 0.56F}}},
                                    {"plaster", {plaster, 0.5F, Vec2(4)}},
                                    {"fabric", {fabric, 0.5F, Vec2(0.6F)}},
                                    {"stone", {stone, 0.65F, Vec2(2)}},
                                    {"speckle", {speckle, 0.7F, Vec2(4)}},
                                    {"rust", {rust, 0.35F, Vec2(1.5F)}},
                                    {"sand", {sand, 0.6F, Vec2(4)}},
                                    {"turf", {turf, 0.55F, Vec2(8)}}};
    for (auto& [name, pattern] : all) pattern.mean = meanOf(pattern);
    return all;
  }();
  return kPatterns;
}

Tone grained(Tone base, const Grain& grain, Site site) {
  base.color *= 1 + grain.vary * (2 * site.lot - 1);
  if (grain.pattern.at == nullptr) return {glm::min(base.color, 1.0F), base.roughness};
  site.position /= grain.scale;
  site.footprintM /= grain.scale;
  Marking marking = grain.pattern.mean;
  if (const float shown = resolved(site, 1.2F); shown > 0) {
    const Marking near = grain.pattern.at(site);
    marking = {glm::mix(marking.shade, near.shade, shown), glm::mix(marking.accent, near.accent, shown),
               glm::mix(marking.duller, near.duller, shown)};
  }
  const Vec3 accent = grain.accent.value_or(base.color * grain.pattern.accentShade);
  return {glm::clamp(glm::mix(base.color, accent, marking.accent) * marking.shade, 0.0F, 1.0F),
          glm::clamp(base.roughness + marking.duller, 0.02F, 1.0F)};
}

}  // namespace backlot::surface
