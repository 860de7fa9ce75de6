#include "kit/burn.h"

#include <nlohmann/json.hpp>

namespace backlot::kit {

Burn readBurn(const Field& field) {
  Burn burn;
  burn.strength = field["strength"].numberIn(0, 1000, 1);
  if (field["color"]) burn.color = image::readColor(field["color"]);
  burn.rangeM = field["rangeM"].numberIn(0, 1e4F, 0);
  burn.gel = readGel(field["gel"]);
  burn.gobo = readGobo(field["gobo"]);
  if (field["flicker"]) burn.flicker = field["flicker"].choice(kFlickers);
  if (field["softness"]) burn.softness = field["softness"].numberIn(0, 1);
  if (field["radiusM"]) burn.radiusM = field["radiusM"].numberIn(0, 10);
  burn.castsShadows = field["shadows"].flag(true);
  return burn;
}

Json toJson(const Burn& burn) {
  Json json = {{"strength", backlot::toJson(burn.strength)}};
  if (burn.color) json["color"] = image::formatColor(*burn.color);
  if (burn.rangeM > 0) json["rangeM"] = backlot::toJson(burn.rangeM);
  if (!burn.gel.name.empty()) json["gel"] = burn.gel.name;
  if (burn.gobo.pattern != GoboPattern::None) json["gobo"] = toJson(burn.gobo);
  if (burn.flicker) json["flicker"] = nameIn(kFlickers, *burn.flicker);
  if (burn.softness) json["softness"] = backlot::toJson(*burn.softness);
  if (burn.radiusM) json["radiusM"] = backlot::toJson(*burn.radiusM);
  if (!burn.castsShadows) json["shadows"] = false;
  return json;
}

}  // namespace backlot::kit
