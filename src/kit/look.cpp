#include "kit/look.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace backlot::kit {
namespace {

using image::formatColor;
using image::readColor;

constexpr float kBrightest = 1000;

Wash readWash(const Field& field, const Wash& base) {
  field.allowOnly("color intensity azimuthDeg elevationDeg angleDeg");
  return {readColor(field["color"], base.color), field["intensity"].numberIn(0, kBrightest, base.intensity),
          field["azimuthDeg"].number(base.azimuthDeg), field["elevationDeg"].numberIn(-90, 90, base.elevationDeg),
          field["angleDeg"].numberIn(0, 120, base.angleDeg)};
}

Json washJson(const Wash& wash) {
  return {{"color", formatColor(wash.color)},
          {"intensity", backlot::toJson(wash.intensity)},
          {"azimuthDeg", backlot::toJson(wash.azimuthDeg)},
          {"elevationDeg", backlot::toJson(wash.elevationDeg)},
          {"angleDeg", backlot::toJson(wash.angleDeg)}};
}

}  // namespace

Lighting readLighting(const Field& field, Lighting base) {
  const Field ambient = field["ambient"];
  const Field sky = field["sky"];
  const Field fog = field["fog"];
  ambient.allowOnly("color intensity");
  sky.allowOnly("zenith horizon nadir intensity");
  fog.allowOnly("color density heightM");
  return {
      .id = field["id"].slug(),
      .name = field["name"].text(base.name.empty() ? field["id"].text() : base.name),
      .timeOfDay = field["timeOfDay"].numberIn(0, 24, base.timeOfDay),
      .weather = field["weather"] ? field["weather"].texts() : std::move(base.weather),
      .key = readWash(field["key"], base.key),
      .fill = readWash(field["fill"], base.fill),
      .rim = readWash(field["rim"], base.rim),
      .ambientColor = readColor(ambient["color"], base.ambientColor),
      .ambientIntensity = ambient["intensity"].numberIn(0, kBrightest, base.ambientIntensity),
      .sky = {readColor(sky["zenith"], base.sky.zenith), readColor(sky["horizon"], base.sky.horizon),
              readColor(sky["nadir"], base.sky.nadir), sky["intensity"].numberIn(0, kBrightest, base.sky.intensity)},
      .fog = {readColor(fog["color"], base.fog.color),
              fog["density"].numberIn(0, 10, base.fog.density),
              fog["heightM"].numberIn(0.1F, 1e4F, base.fog.heightM),
              {}},
      .exposure = field["exposure"].numberIn(0.001F, kBrightest, base.exposure)};
}

Json toJson(const Lighting& lighting) {
  using backlot::toJson;
  const scene::Sky& sky = lighting.sky;
  const scene::Fog& fog = lighting.fog;
  return {
      {"id", lighting.id},
      {"name", lighting.name},
      {"timeOfDay", toJson(lighting.timeOfDay)},
      {"weather", lighting.weather},
      {"key", washJson(lighting.key)},
      {"fill", washJson(lighting.fill)},
      {"rim", washJson(lighting.rim)},
      {"ambient", {{"color", formatColor(lighting.ambientColor)}, {"intensity", toJson(lighting.ambientIntensity)}}},
      {"sky",
       {{"zenith", formatColor(sky.zenith)},
        {"horizon", formatColor(sky.horizon)},
        {"nadir", formatColor(sky.nadir)},
        {"intensity", toJson(sky.intensity)}}},
      {"fog", {{"color", formatColor(fog.color)}, {"density", toJson(fog.density)}, {"heightM", toJson(fog.heightM)}}},
      {"exposure", toJson(lighting.exposure)}};
}

Burn readBurn(const Field& field) {
  Burn burn{.strength = field["strength"].numberIn(0, kBrightest, 1), .rangeM = field["rangeM"].numberIn(0, 1e4F, 0)};
  if (field["color"]) burn.color = readColor(field["color"]);
  return burn;
}

Look readLook(const Field& field, Look base) {
  field.allowOnly(fmt::format("{} description indoors look", kLightingKeys));
  base.lighting = readLighting(field, base.lighting);
  if (field["indoors"]) base.indoors = field["indoors"].flag();
  for (const Field& rule : field["practicals"].items()) {
    rule.allowOnly("tags strength color rangeM");
    base.practicals.push_back({rule["tags"].texts(), readBurn(rule)});
  }
  return base;
}

Weather readWeather(const Field& field) {
  field.allowOnly("id sun overcast tint fogDensity palette");
  return {field["id"].slug(),
          field["sun"].numberIn(0, 1, 1),
          field["overcast"].numberIn(0, 1, 0),
          readColor(field["tint"], Color(1)),
          field["fogDensity"].numberIn(0, 10, 0),
          readPalette(field["palette"])};
}

Lighting weathered(Lighting lighting, const Weather& weather, bool indoors) {
  if (contains(lighting.weather, weather.id)) return lighting;
  lighting.weather.push_back(weather.id);
  lighting.key.intensity *= weather.sun;
  lighting.key.angleDeg = glm::mix(lighting.key.angleDeg, 50.0F, weather.overcast);

  scene::Sky& sky = lighting.sky;
  const Color grey = weather.tint * image::saturated(glm::mix(sky.zenith, sky.horizon, 0.7F), 0.35F);
  sky.zenith = glm::mix(sky.zenith, 0.8F * grey, weather.overcast);
  sky.horizon = glm::mix(sky.horizon, grey, weather.overcast);
  if (!indoors) {
    sky.intensity *= 1 + 0.6F * weather.overcast;  // The cloud spreads what it takes from the sun.
    if (weather.fogDensity > lighting.fog.density) lighting.fog = {sky.horizon, weather.fogDensity, 30, {}};
  }
  return lighting;
}

PartOfDay partOfDay(float hour) {
  if (hour >= 5 && hour < 17) return PartOfDay::Day;
  return hour >= 17 && hour <= 20 ? PartOfDay::Evening : PartOfDay::Night;
}

}  // namespace backlot::kit
