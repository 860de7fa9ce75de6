#include "kit/daylight.h"

#include <algorithm>

namespace backlot::kit {
namespace {

constexpr float kDayHours = kSunsetHour - kSunriseHour;
/// With the sun this low the key is at its faintest, and passes to the moon.
constexpr float kMoonriseDeg = -6;

/// A plain day when the sun stands at one height. Pairs are out of doors, then indoors.
struct Day {
  float sunDeg;
  std::array<Color, 5> colors;  ///< Of the key, the zenith, the horizon, the nadir and fog.
  Vec2 key;
  Vec2 sky;
  Vec2 bounce;  ///< What the fill, the rim and the ambient light stand in for.
  Vec2 exposure;
  float disc;
  float stars;
};

std::array<Color, 5> colorsOf(const std::array<std::string_view, 4>& hexes) {
  std::array<Color, 5> colors{};
  std::ranges::transform(hexes, colors.begin(), [](auto hex) { return image::parseColor(hex).value_or(Color(1)); });
  colors[4] = glm::mix(colors[1], colors[2], 0.4F);
  return colors;
}

Day dayAt(float hour) {
  // clang-format off
  static const std::array<Day, 6> kDays{{
      {-14,          colorsOf({"#9db8ff", "#0c1430", "#25345c", "#10141f"}), {0.2F, 0.12F},  {2.4F, 2},     {0.4F, 0.18F}, {1.5F, 1.55F},  2.5F, 3},
      {kMoonriseDeg, colorsOf({"#c8a8d0", "#1a2556", "#66547e", "#201e2e"}), {0.02F, 0.02F}, {1.8F, 1.7F},  {0.5F, 0.22F}, {1.4F, 1.55F},  0.1F, 0.8F},
      {0,            colorsOf({"#ff9a6a", "#4c60a8", "#dc9c8c", "#464050"}), {1, 1.4F},     {1.2F, 1.3F},  {0.7F, 0.28F}, {1.2F, 1.6F},   6,    0},
      {17,           colorsOf({"#ffbb70", "#5b7dbd", "#ffc98c", "#6f6258"}), {2, 2.8F},      {0.6F, 1.5F},  {0.9F, 0.4F},  {1, 1.6F},      10,   0},
      {32,           colorsOf({"#ffe4bc", "#5088d8", "#d8dcdc", "#83888a"}), {1.6F, 2.7F},   {0.7F, 2.5F},  {1, 0.85F},    {1, 1.7F},      12,   0},
      {52,           colorsOf({"#fff3e0", "#4a8be0", "#c4ddf2", "#8a9496"}), {1.35F, 2.6F},  {0.75F, 3},    {1, 1},        {1, 1.75F},     12,   0},
  }};
  // clang-format on
  const float sunDeg = std::clamp(sunElevationDeg(hour), kDays.front().sunDeg, kDays.back().sunDeg);
  const auto* above =
      std::find_if(kDays.begin() + 1, kDays.end() - 1, [&](const Day& day) { return day.sunDeg >= sunDeg; });
  Day day = *(above - 1);
  const float share = (sunDeg - day.sunDeg) / (above->sunDeg - day.sunDeg);
  for (size_t i = 0; i < day.colors.size(); ++i) day.colors[i] = glm::mix(day.colors[i], above->colors[i], share);
  for (const auto pair : {&Day::key, &Day::sky, &Day::bounce, &Day::exposure})
    day.*pair = glm::mix(day.*pair, above->*pair, share);
  for (const auto one : {&Day::disc, &Day::stars}) day.*one = glm::mix(day.*one, above->*one, share);
  return day;
}

/// The azimuth and elevation of the key. The sun passes quickly across the front, from where it would light a set flat.
Vec2 keyDegAt(float hour) {
  const float sunDeg = sunElevationDeg(hour);
  if (sunDeg >= kMoonriseDeg) return {-80 * std::tanh((hour - 11.25F) / 2.5F), 3 + 0.8F * std::max(sunDeg, 0.0F)};
  const float pastMidnight = std::remainder(hour, 24.0F);
  return {60 - 5 * pastMidnight, 46 - square(pastMidnight)};
}

void moveKey(Wash& key, Vec2 fromDeg, Vec2 toDeg, bool indoors) {
  constexpr float kThroughAWindow = -0.2F;  // Indoors it swings less, or it would leave the window's side.
  const float swingDeg = (toDeg.x - fromDeg.x) * (indoors ? kThroughAWindow : 1);
  key.azimuthDeg = std::remainder(key.azimuthDeg + swingDeg, 360.0F);
  const float ownDeg = (key.elevationDeg - fromDeg.y) * std::min(toDeg.y / fromDeg.y, 1.0F);
  key.elevationDeg = std::clamp(toDeg.y + ownDeg, -90.0F, 90.0F);
}

}  // namespace

PartOfDay partOfDay(float hour) {
  if (hour >= 5 && hour < 17) return PartOfDay::Day;
  return hour >= 17 && hour <= 20 ? PartOfDay::Evening : PartOfDay::Night;
}

float sunElevationDeg(float hour) {
  const float sinceSunrise = std::fmod(hour - kSunriseHour + 24, 24.0F);
  if (sinceSunrise <= kDayHours) return 58 * std::sin(kPi * sinceSunrise / kDayHours);
  return -40 * std::sin(kPi * (sinceSunrise - kDayHours) / (24 - kDayHours));
}

Lighting atItsHour(Lighting lighting, bool indoors) {
  constexpr float kBrightest = 1000;
  const float fromHour = lighting.skyHour.value_or(lighting.timeOfDay);
  if (fromHour == lighting.timeOfDay) return lighting;
  lighting.skyHour = lighting.timeOfDay;
  const Day from = dayAt(fromHour);
  const Day to = dayAt(lighting.timeOfDay);

  const auto recolor = [&](Color& color, size_t which) {
    color *= to.colors[which] / from.colors[which];
    color /= std::max(largest(color), 1.0F);
  };
  scene::Sky& sky = lighting.sky;
  recolor(lighting.key.color, 0);
  recolor(sky.zenith, 1);
  recolor(sky.horizon, 2);
  recolor(sky.nadir, 3);
  recolor(lighting.fog.color, 4);

  const auto scale = [&, side = indoors ? 1 : 0](float& value, Vec2 Day::*pair) {
    value = std::min(value * (to.*pair)[side] / (from.*pair)[side], kBrightest);
  };
  scale(lighting.key.intensity, &Day::key);
  scale(sky.intensity, &Day::sky);
  scale(lighting.exposure, &Day::exposure);
  for (float* value : {&lighting.fill.intensity, &lighting.rim.intensity, &lighting.ambientIntensity})
    scale(*value, &Day::bounce);
  lighting.disc = std::min(lighting.disc * to.disc / from.disc, kBrightest);
  sky.stars =
      to.stars == 0 ? 0 : std::clamp(sky.stars + (to.stars - from.stars) * (1 - square(sky.clouds)), 0.0F, kBrightest);
  moveKey(lighting.key, keyDegAt(fromHour), keyDegAt(lighting.timeOfDay), indoors);
  return lighting;
}

}  // namespace backlot::kit
