#include "kit/fade.h"

namespace backlot::kit {
namespace {

/// The nearer of the two, with these members blended.
template <class Whole, class... Members>
Whole blended(const Whole& from, const Whole& to, float share, Members... members) {
  Whole whole = share < 0.5F ? from : to;
  ((whole.*members = glm::mix(from.*members, to.*members, share)), ...);
  return whole;
}

template <class Value>
std::optional<Value> blendedIfBoth(const std::optional<Value>& from, const std::optional<Value>& to, float share) {
  if (from && to) return glm::mix(*from, *to, share);
  return share < 0.5F ? from : to;
}

float turnedDeg(float from, float to, float share) {
  return std::remainder(from + share * std::remainder(to - from, 360.0F), 360.0F);
}

float hourBetween(float from, float to, float share) {
  return std::fmod(from + share * std::remainder(to - from, 24.0F) + 24, 24.0F);
}

/// What is absent at one end takes all but its amount from the other, so that it only grows or dies away.
template <class Whole, class Blend>
Whole byAmount(Whole from, Whole to, float Whole::*amount, Blend blend) {
  if ((from.*amount == 0) != (to.*amount == 0)) {
    Whole& absent = from.*amount == 0 ? from : to;
    absent = Whole(from.*amount == 0 ? to : from);
    absent.*amount = 0;
  }
  return blend(from, to);
}

Gel fadedGel(const Gel& from, const Gel& to, float share) {
  if (from.name == to.name) return from;
  const Color color = glm::mix(from.color, to.color, share);
  return {image::formatColor(color), color};
}

Gobo fadedGobo(const Gobo& from, const Gobo& to, float share) {
  // Speed multiplies the time, so a speed that changed would make the pattern race.
  if (from.pattern == to.pattern && from.picture == to.picture)
    return blended(from, to, share, &Gobo::strength, &Gobo::sizeM);
  const float change = from.pattern == GoboPattern::None ? 0 : (to.pattern == GoboPattern::None ? 1 : 0.5F);
  Gobo gobo = share < change ? from : to;
  gobo.strength *= share < change ? 1 - share / change : (share - change) / std::max(1 - change, 1e-6F);
  return gobo;
}

Wash fadedWash(const Wash& first, const Wash& last, float share) {
  return byAmount(first, last, &Wash::intensity, [&](const Wash& from, const Wash& to) {
    Wash wash = blended(from, to, share, &Wash::color, &Wash::intensity, &Wash::elevationDeg, &Wash::angleDeg);
    wash.azimuthDeg = turnedDeg(from.azimuthDeg, to.azimuthDeg, share);
    wash.gel = fadedGel(from.gel, to.gel, share);
    wash.gobo = fadedGobo(from.gobo, to.gobo, share);
    return wash;
  });
}

void fadeAir(Lighting& lighting, const Lighting& from, const Lighting& to, float share) {
  using scene::Fog;
  using scene::Haze;
  using scene::Weather;
  lighting.fog = byAmount(from.fog, to.fog, &Fog::density, [&](const Fog& a, const Fog& b) {
    return blended(a, b, share, &Fog::color, &Fog::density, &Fog::heightM);
  });
  lighting.haze = byAmount(from.haze, to.haze, &Haze::density, [&](const Haze& a, const Haze& b) {
    return blended(a, b, share, &Haze::color, &Haze::density, &Haze::forward, &Haze::smoke, &Haze::shafts,
                   &Haze::cones);
  });
  lighting.amounts =
      blended(from.amounts, to.amounts, share, &Weather::rain, &Weather::snow, &Weather::fogBanks, &Weather::windMps);
  lighting.amounts.windFromDeg = turnedDeg(from.amounts.windFromDeg, to.amounts.windFromDeg, share);
}

}  // namespace

Lighting faded(const Lighting& from, const Lighting& to, float share) {
  using scene::Sky;
  Lighting lighting = blended(from, to, share, &Lighting::ambientColor, &Lighting::ambientIntensity, &Lighting::disc,
                              &Lighting::exposure);
  lighting.timeOfDay = hourBetween(from.timeOfDay, to.timeOfDay, share);
  if (lighting.skyHour)
    lighting.skyHour = hourBetween(from.skyHour.value_or(from.timeOfDay), to.skyHour.value_or(to.timeOfDay), share);
  for (const auto wash : {&Lighting::key, &Lighting::fill, &Lighting::rim})
    lighting.*wash = fadedWash(from.*wash, to.*wash, share);
  lighting.sky = blended(from.sky, to.sky, share, &Sky::zenith, &Sky::horizon, &Sky::nadir, &Sky::intensity,
                         &Sky::brightness, &Sky::clouds, &Sky::stars);
  lighting.sky.turnDeg = turnedDeg(from.sky.turnDeg, to.sky.turnDeg, share);
  lighting.sky.backdrop = blendedIfBoth(from.sky.backdrop, to.sky.backdrop, share);
  fadeAir(lighting, from, to, share);
  return lighting;
}

Burn faded(const Burn& from, const Burn& to, float share) {
  return byAmount(from, to, &Burn::strength, [&](const Burn& a, const Burn& b) {
    Burn burn = blended(a, b, share, &Burn::strength);
    burn.color = a.color && b.color ? blendedIfBoth(a.color, b.color, share) : (a.color ? a.color : b.color);
    burn.colorShare = glm::mix(a.color ? a.colorShare : 0, b.color ? b.colorShare : 0, share);
    const auto inverse = [](float value) { return value > 0 ? 1 / value : 0; };  // No end is an inverse of 0.
    burn.rangeM = std::min(inverse(glm::mix(inverse(a.rangeM), inverse(b.rangeM), share)), 1e4F);
    burn.gel = fadedGel(a.gel, b.gel, share);
    burn.gobo = fadedGobo(a.gobo, b.gobo, share);
    burn.softness = blendedIfBoth(a.softness, b.softness, share);
    burn.radiusM = blendedIfBoth(a.radiusM, b.radiusM, share);
    return burn;
  });
}

}  // namespace backlot::kit
