#include "kit/weather.h"

#include <fmt/core.h>

namespace backlot::kit {
namespace {

void cloudOver(Lighting& lighting, const Weather& weather) {
  lighting.key.intensity *= weather.sun;
  lighting.key.angleDeg = glm::mix(lighting.key.angleDeg, 50.0F, weather.overcast);
  scene::Sky& sky = lighting.sky;
  const Color grey = weather.tint * image::saturated(glm::mix(sky.zenith, sky.horizon, 0.7F), 0.35F);
  sky.zenith = glm::mix(sky.zenith, 0.8F * grey, weather.overcast);
  sky.horizon = glm::mix(sky.horizon, grey, weather.overcast);
  sky.clouds = glm::mix(sky.clouds, 1.0F, weather.overcast);
  sky.stars *= square(1 - weather.overcast);
  lighting.disc *= square(1 - weather.overcast);
}

void add(scene::Weather& amounts, const scene::Weather& more) {
  if (amounts.windMps == 0 && more.windMps > 0) amounts.windFromDeg = more.windFromDeg;
  for (const auto amount :
       {&scene::Weather::rain, &scene::Weather::snow, &scene::Weather::fogBanks, &scene::Weather::windMps})
    amounts.*amount = std::max(amounts.*amount, more.*amount);
}

}  // namespace

Weather readWeather(const Field& field) {
  field.allowOnly(fmt::format("id sun overcast tint fogDensity haze palette {}", kAmountKeys));
  Weather weather;
  weather.id = field["id"].slug();
  weather.sun = field["sun"].numberIn(0, 1, 1);
  weather.overcast = field["overcast"].numberIn(0, 1, 0);
  weather.tint = image::readColor(field["tint"], Color(1));
  weather.fogDensity = field["fogDensity"].numberIn(0, 10, 0);
  weather.haze = readHaze(field["haze"]);
  weather.amounts = readAmounts(field);
  weather.palette = readPalette(field["palette"]);
  return weather;
}

Lighting weathered(Lighting lighting, const Weather& weather, bool indoors) {
  constexpr float kOpenAirHaze = 0.3F;
  if (contains(lighting.weather, weather.id)) return lighting;
  lighting.weather.push_back(weather.id);
  cloudOver(lighting, weather);
  add(lighting.amounts, weather.amounts);
  scene::Haze haze = weather.haze;
  if (!indoors) {
    haze.density *= kOpenAirHaze;
    haze.shafts = 1;  // All the air is in the sun, so more would only veil the set.
    lighting.sky.intensity *= 1 + 0.6F * weather.overcast;  // The cloud spreads what it takes from the sun.
    if (weather.fogDensity > lighting.fog.density) lighting.fog = {lighting.sky.horizon, weather.fogDensity, 30};
  }
  if (haze.density > lighting.haze.density) lighting.haze = haze;
  return lighting;
}

}  // namespace backlot::kit
