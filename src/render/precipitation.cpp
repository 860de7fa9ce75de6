#include "render/precipitation.h"

#include "base/noise.h"

namespace backlot::render {
namespace {

struct Fall {
  float perCubicMetre;
  float radiusM;
  float speedMps;
  float swirlM;
  float shutterS;  ///< How long a streak it leaves.
  Vec3 color;
  float opacity;
};

constexpr Fall kRain{26, 0.0011F, 8, 0, 1.0F / 32, {1.25F, 1.3F, 1.4F}, 0.32F};
constexpr Fall kSnow{22, 0.0062F, 1, 0.22F, 1.0F / 160, {1.5F, 1.5F, 1.5F}, 0.9F};
constexpr Fall kLitter{0.35F, 0.011F, 0.25F, 0.7F, 1.0F / 140, {0.5F, 0.33F, 0.1F}, 1};

/// Space is filled with copies of one box of drops. Farther off they are fewer and larger, in a larger box.
struct Shell {
  float nearM;
  float farM;
  float thinning;
};
constexpr std::array<Shell, 3> kShells{{{14, 40, 0.035F}, {5, 16, 0.3F}, {0.3F, 6, 1}}};  // Far to near.

class Sprinkler {
 public:
  Sprinkler(image::Image& light, const image::Raster<Depth>& depth, const Take& take, Vec3 wind, Vec3 softLight)
      : light_(light), depth_(depth), take_(take), wind_(wind), softLight_(softLight) {}

  void sprinkle(const Fall& fall, float amount, const Shell& shell) {
    const float sideM = 1.6F * shell.farM;
    const Vec3 middle = take_.lens.origin + take_.lens.ahead * (shell.farM / 2);
    const float timeS = take_.world.air.time;
    const int count = roundToInt(amount * fall.perCubicMetre * shell.thinning * sideM * sideM * sideM);
    for (int i = 0; i < count; ++i) {
      const auto draw = [&](int k) { return cellNoise(i, k, roundToInt(sideM + 10 * fall.speedMps)); };
      const Vec3 velocity = wind_ * (0.7F + 0.5F * draw(3)) - Vec3(0, fall.speedMps * (0.75F + 0.5F * draw(4)), 0);
      const Vec3 drifted = Vec3(draw(0), draw(1), draw(2)) + (velocity * timeS - middle) / sideM;
      Vec3 point =
          middle + sideM * (drifted - Vec3(floorToInt(drifted.x), floorToInt(drifted.y), floorToInt(drifted.z)) - 0.5F);
      const float depthM = take_.lens.depthOf(point);
      const float fade = saturate((depthM / shell.nearM - 1) * 5) * saturate((1 - depthM / shell.farM) * 6);
      if (fade == 0) continue;
      if (fall.swirlM > 0)
        point +=
            fall.swirlM * glm::sin(timeS * Vec3(1.3F, 0.9F, 1.7F) * (0.6F + draw(5)) + 40 * draw(6) * Vec3(1, 2, 3));
      const float radiusM = fall.radiusM * (0.55F + 0.9F * draw(7)) / std::cbrt(shell.thinning);
      addDrop(fall, point, point + velocity * fall.shutterS, radiusM, fade * fall.opacity);
    }
  }

 private:
  [[nodiscard]] Vec3 lightAt(Vec3 point) const {
    const kernel::World& world = take_.world;
    Vec3 light = softLight_;
    const kernel::Receiver drop{point};
    for (const kernel::Choice& choice :
         {kernel::chooseSun(world.suns, drop, 0.5F), kernel::chooseLocal(world, drop, 0.5F)}) {
      if (choice.light == nullptr || (choice.light->kind != kernel::LightKind::Sun && !world.air.room.isEverywhere()))
        continue;
      const kernel::Arrival arrival = kernel::arrivalFrom(world, *choice.light, point, Vec2(0.5F));
      light += arrival.light / (2 * kPi * choice.chance * (arrival.density > 0 ? arrival.density : 1));
    }
    return light;
  }

  void addDrop(const Fall& fall, Vec3 from, Vec3 to, float radiusM, float opacity) {
    constexpr float kNearestM = 0.25F;

    const kernel::Lens& lens = take_.lens;
    const float depthM = lens.depthOf(from);
    if (std::min(depthM, lens.depthOf(to)) < kNearestM) return;
    const Vec2 start = lens.pixelOf(from);
    const Vec2 run = lens.pixelOf(to) - start;
    const float sharp = radiusM / lens.pixelAt(depthM);
    const float radius = std::max(sharp, 0.55F) + lens.blurAt(depthM);
    const glm::ivec2 low(glm::clamp(glm::min(start, start + run) - radius, Vec2(0), Vec2(take_.size)));
    const glm::ivec2 high(glm::clamp(glm::max(start, start + run) + radius + 1.0F, Vec2(0), Vec2(take_.size)));
    if (low.x == high.x || low.y == high.y) return;

    const kernel::Ray ray = lens.rayThrough(start);
    const float distanceM = glm::distance(from, ray.origin);
    for (const kernel::Ray& end : {ray, lens.rayThrough(start + run)}) {
      if (distanceM < take_.world.air.room.behind(end.origin, end.direction)) return;
    }
    const float length = glm::length(run);
    opacity *=
        sharp * (sharp + length) / (radius * (radius + length)) * kernel::clearness(take_.world.air, ray, distanceM);
    const Vec3 color = fall.color * lightAt(from);
    for (int y = low.y; y < high.y; ++y) {
      for (int x = low.x; x < high.x; ++x) {
        const Vec2 offset = Vec2(x, y) + 0.5F - start;
        const float along = saturate(glm::dot(offset, run) / (square(length) + 1e-6F));
        const float inside =
            saturate((radius + 0.5F - glm::distance(offset, along * run)) / std::max(1.0F, 0.7F * radius));
        if (inside > 0)
          light_.at(x, y) = glm::mix(light_.at(x, y), color, inside * opacity * depth_.at(x, y).shareBeyond(distanceM));
      }
    }
  }

  image::Image& light_;
  const image::Raster<Depth>& depth_;
  const Take& take_;
  Vec3 wind_;
  Vec3 softLight_;
};

}  // namespace

void addPrecipitation(image::Image& light, const image::Raster<Depth>& depth, const Take& take,
                      const scene::Weather& weather, Vec3 softLight) {
  constexpr float kLiftsLeavesMps = 4;
  const float litter = weather.rain + weather.snow > 0 ? 0 : saturate(weather.windMps / kLiftsLeavesMps - 1);
  Sprinkler sprinkler(light, depth, take, weather.wind(), softLight);
  for (const Shell& shell : kShells) {
    sprinkler.sprinkle(kRain, weather.rain, shell);
    sprinkler.sprinkle(kSnow, weather.snow, shell);
    sprinkler.sprinkle(kLitter, litter, shell);
  }
}

}  // namespace backlot::render
