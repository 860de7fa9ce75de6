#include "set/sway.h"

namespace backlot::set {
namespace {

/// A pond has reeds and a rock has weed, but most of a plant is leaves, and nothing rests on it.
bool isPlant(const Placed& thing) {
  return thing.recipe->role == "nature" && thing.element.on != "water" && thing.piece->sockets.empty() &&
         2 * thing.piece->leafTriangles > thing.piece->triangleCount();
}

}  // namespace

std::optional<Mat4> swayed(const Placed& thing, const Room& room, const scene::Weather& weather, float timeS) {
  constexpr float kGaleLeanDeg = 2.2F;
  constexpr float kStrongWindMps = 8;
  const Vec3 base = thing.element.originM;
  const bool isSheltered = room.indoors && room.box().grown(Vec3(0.05F)).holds(base);
  if (weather.windMps == 0 || isSheltered || !isPlant(thing)) return std::nullopt;

  const Dice dice = Dice()[thing.element.id];
  const auto wave = [&](float hertz, float turns) {
    return static_cast<float>(std::sin(2 * std::numbers::pi * (static_cast<double>(timeS) * hertz + turns)));
  };
  // Gusts cross the set downwind, and each plant rings at its own pitch: the taller, the slower.
  const float gust = wave(0.13F, -glm::dot(base, weather.wind()) / (25 * weather.windMps));
  const float hertz = dice["pitch"].between(0.8F, 1.2F) / std::sqrt(std::max(thing.extent().size().y, 0.5F));
  const float mostDeg = kGaleLeanDeg * std::tanh(weather.windMps / kStrongWindMps);
  const float leanDeg = mostDeg * (0.5F + 0.2F * gust + 0.3F * wave(hertz, dice["lean"].unit()));
  const float rollDeg = mostDeg * 0.15F * wave(0.8F * hertz, dice["roll"].unit());
  const float downwindDeg = yawOf(weather.wind());
  return placement(base, {leanDeg, downwindDeg, rollDeg}) *
         placement(Vec3(0), {0, thing.element.yawDeg - downwindDeg, 0}, Vec3(thing.element.scale));
}

}  // namespace backlot::set
