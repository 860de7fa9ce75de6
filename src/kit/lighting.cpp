#include "kit/lighting.h"

#include <nlohmann/json.hpp>

namespace backlot::kit {
namespace {

using backlot::toJson;
using image::formatColor;
using image::readColor;

constexpr float kBrightest = 1000;

void readWash(const Field& field, Wash& wash) {
  field.allowOnly("color intensity azimuthDeg elevationDeg angleDeg gel gobo shadows");
  wash.color = readColor(field["color"], wash.color);
  wash.intensity = field["intensity"].numberIn(0, kBrightest, wash.intensity);
  wash.azimuthDeg = field["azimuthDeg"].number(wash.azimuthDeg);
  wash.elevationDeg = field["elevationDeg"].numberIn(-90, 90, wash.elevationDeg);
  wash.angleDeg = field["angleDeg"].numberIn(0, 120, wash.angleDeg);
  wash.gel = readGel(field["gel"], wash.gel);
  wash.gobo = readGobo(field["gobo"], wash.gobo);
  wash.castsShadows = field["shadows"].flag(wash.castsShadows);
}

/// A colour, or an object whose colour multiplies its picture.
void readBackdrop(const Field& field, Lighting& lighting) {
  if (field.isText()) {
    lighting.sky.backdrop = readColor(field);
    lighting.backdropPicture.clear();
  } else if (field) {
    field.allowOnly("color picture");
    lighting.sky.backdrop = readColor(field["color"], Color(1));
    lighting.backdropPicture = field["picture"].text();
  }
}

void readSky(const Field& field, Lighting& lighting) {
  field.allowOnly("zenith horizon nadir intensity clouds stars disc picture brightness turnDeg backdrop");
  scene::Sky& sky = lighting.sky;
  sky.zenith = readColor(field["zenith"], sky.zenith);
  sky.horizon = readColor(field["horizon"], sky.horizon);
  sky.nadir = readColor(field["nadir"], sky.nadir);
  sky.intensity = field["intensity"].numberIn(0, kBrightest, sky.intensity);
  sky.clouds = field["clouds"].numberIn(0, 1, sky.clouds);
  sky.stars = field["stars"].numberIn(0, kBrightest, sky.stars);
  lighting.disc = field["disc"].numberIn(0, kBrightest, lighting.disc);
  lighting.skyPicture = field["picture"].text(lighting.skyPicture);
  sky.brightness = field["brightness"].numberIn(0, kBrightest, sky.brightness);
  sky.turnDeg = field["turnDeg"].numberIn(-360, 360, sky.turnDeg);
  readBackdrop(field["backdrop"], lighting);
}

void readHours(const Field& field, Lighting& lighting) {
  lighting.timeOfDay = field["timeOfDay"].numberIn(0, 24, lighting.timeOfDay);
  const Field skyHour = field["skyHour"];
  if (skyHour.isFlag() && !skyHour.flag()) {
    lighting.skyHour.reset();
  } else if (skyHour) {
    lighting.skyHour = skyHour.numberIn(0, 24);
  } else if (lighting.skyHour && field["timeOfDay"] && (field["key"] || field["sky"])) {
    lighting.skyHour = lighting.timeOfDay;  // What it states beside an hour is meant for that hour.
  }
}

Json washJson(const Wash& wash) {
  Json json = {{"color", formatColor(wash.color)},
               {"intensity", toJson(wash.intensity)},
               {"azimuthDeg", toJson(wash.azimuthDeg)},
               {"elevationDeg", toJson(wash.elevationDeg)},
               {"angleDeg", toJson(wash.angleDeg)}};
  if (!wash.gel.name.empty()) json["gel"] = wash.gel.name;
  if (wash.gobo.pattern != GoboPattern::None) json["gobo"] = kit::toJson(wash.gobo);
  if (!wash.castsShadows) json["shadows"] = false;
  return json;
}

Json skyJson(const Lighting& lighting) {
  const scene::Sky& sky = lighting.sky;
  Json json = {{"zenith", formatColor(sky.zenith)}, {"horizon", formatColor(sky.horizon)},
               {"nadir", formatColor(sky.nadir)},   {"intensity", toJson(sky.intensity)},
               {"clouds", toJson(sky.clouds)},      {"stars", toJson(sky.stars)},
               {"disc", toJson(lighting.disc)}};
  if (!lighting.skyPicture.empty()) json["picture"] = lighting.skyPicture;
  if (sky.brightness != 1) json["brightness"] = toJson(sky.brightness);
  if (sky.turnDeg != 0) json["turnDeg"] = toJson(sky.turnDeg);
  if (!sky.backdrop) return json;
  const std::string color = formatColor(*sky.backdrop);
  json["backdrop"] =
      lighting.backdropPicture.empty() ? Json(color) : Json{{"color", color}, {"picture", lighting.backdropPicture}};
  return json;
}

Json hazeJson(const scene::Haze& haze) {
  return {{"color", formatColor(haze.color)}, {"density", toJson(haze.density)}, {"forward", toJson(haze.forward)},
          {"smoke", toJson(haze.smoke)},      {"shafts", toJson(haze.shafts)},   {"cones", toJson(haze.cones)}};
}

}  // namespace

scene::Haze readHaze(const Field& field, const scene::Haze& base) {
  field.allowOnly("color density forward smoke shafts cones");
  return {readColor(field["color"], base.color),
          field["density"].numberIn(0, 1, base.density),
          field["forward"].numberIn(0, 0.9F, base.forward),
          field["smoke"].numberIn(0, 1, base.smoke),
          field["shafts"].numberIn(0, 100, base.shafts),
          field["cones"].numberIn(0, 100, base.cones)};
}

scene::Weather readAmounts(const Field& field, const scene::Weather& base) {
  return {field["rain"].numberIn(0, 1, base.rain), field["snow"].numberIn(0, 1, base.snow),
          field["fogBanks"].numberIn(0, 1, base.fogBanks), field["windMps"].numberIn(0, 60, base.windMps),
          field["windFromDeg"].numberIn(-360, 360, base.windFromDeg)};
}

Lighting readLighting(const Field& field, Lighting base) {
  Lighting lighting = std::move(base);
  if (field["id"] || lighting.id.empty()) lighting.id = field["id"].slug();
  lighting.name = field["name"].text(lighting.name.empty() ? lighting.id : lighting.name);
  readHours(field, lighting);
  if (field["weather"]) lighting.weather = field["weather"].texts();
  readWash(field["key"], lighting.key);
  readWash(field["fill"], lighting.fill);
  readWash(field["rim"], lighting.rim);
  readSky(field["sky"], lighting);

  const Field ambient = field["ambient"];
  ambient.allowOnly("color intensity");
  lighting.ambientColor = readColor(ambient["color"], lighting.ambientColor);
  lighting.ambientIntensity = ambient["intensity"].numberIn(0, kBrightest, lighting.ambientIntensity);

  const Field fog = field["fog"];
  fog.allowOnly("color density heightM");
  // Fog that nobody has given a colour is the horizon's, and not black.
  if (fog["density"] && lighting.fog.density == 0 && lighting.fog.color == Color(0))
    lighting.fog.color = lighting.sky.horizon;
  lighting.fog = {readColor(fog["color"], lighting.fog.color), fog["density"].numberIn(0, 10, lighting.fog.density),
                  fog["heightM"].numberIn(0.1F, 1e4F, lighting.fog.heightM)};
  lighting.haze = readHaze(field["haze"], lighting.haze);
  lighting.amounts = readAmounts(field, lighting.amounts);
  lighting.exposure = field["exposure"].numberIn(0.001F, kBrightest, lighting.exposure);
  return lighting;
}

Json toJson(const Lighting& lighting) {
  Json json = {{"id", lighting.id}, {"name", lighting.name}, {"timeOfDay", backlot::toJson(lighting.timeOfDay)}};
  if (lighting.skyHour) json["skyHour"] = backlot::toJson(*lighting.skyHour);
  json["weather"] = lighting.weather;
  json["key"] = washJson(lighting.key);
  json["fill"] = washJson(lighting.fill);
  json["rim"] = washJson(lighting.rim);
  json["ambient"] = {{"color", formatColor(lighting.ambientColor)},
                     {"intensity", backlot::toJson(lighting.ambientIntensity)}};
  json["sky"] = skyJson(lighting);
  json["fog"] = {{"color", formatColor(lighting.fog.color)},
                 {"density", backlot::toJson(lighting.fog.density)},
                 {"heightM", backlot::toJson(lighting.fog.heightM)}};
  json["haze"] = hazeJson(lighting.haze);
  const scene::Weather& amounts = lighting.amounts;
  for (const auto& [key, value] : {std::pair("rain", amounts.rain),
                                   {"snow", amounts.snow},
                                   {"fogBanks", amounts.fogBanks},
                                   {"windMps", amounts.windMps},
                                   {"windFromDeg", amounts.windFromDeg},
                                   {"exposure", lighting.exposure}})
    json[key] = backlot::toJson(value);
  return json;
}

}  // namespace backlot::kit
