#include "set/presets.h"

#include <fmt/core.h>

#include <algorithm>

#include "kit/daylight.h"
#include "kit/fade.h"
#include "set/lamps.h"

namespace backlot::set {
namespace {

float hoursApart(float a, float b) { return std::abs(std::remainder(a - b, 24.0F)); }

/// The brief's own look for that hour, or an everyday one that is clearly nearer. A place whose light is all its own,
/// such as the sea floor, keeps to that.
kit::Look lookAt(float hour, const Brief& brief, const kit::Catalog& catalog) {
  constexpr float kOwnLookBonusHours = 2.5F;
  constexpr float kThatVeryHour = 1;
  const auto distance = [&](const kit::Look& look) {
    return hoursApart(hour, look.lighting.timeOfDay) +
           (kit::partOfDay(hour) == kit::partOfDay(look.lighting.timeOfDay) ? 0.0F : 24.0F);
  };
  kit::Look best = *std::ranges::min_element(brief.looks, {}, distance);
  float least = distance(best) - kOwnLookBonusHours;
  const bool isDarkEitherWay = kit::partOfDay(hour) == kit::PartOfDay::Night && distance(best) < 24;
  // One that follows the hour gives way only to a look made for that very hour, as dawn is.
  if (best.lighting.skyHour && distance(best) < 24) least = std::min(least, kThatVeryHour);
  if (isDarkEitherWay ||
      std::ranges::none_of(brief.looks, [](const kit::Look& look) { return look.indoors.has_value(); }))
    return best;
  for (const auto& [id, look] : catalog.looks()) {
    if (look.indoors == brief.indoors && distance(look) < least)
      std::tie(best, least) = std::pair(look, distance(look));
  }
  return best;
}

/// A look that was asked for by name comes first, and is kept at any hour.
bool asksForItsLook(const Brief& brief) { return static_cast<bool>(brief.source["look"]); }

bool comesFromTheSky(const std::string& id, const kit::Catalog& catalog) {
  return std::ranges::any_of(catalog.weathers(), [&](const kit::Weather& weather) {
    const scene::Weather& amounts = weather.amounts;
    return weather.id == id && amounts.rain + amounts.snow + amounts.fogBanks > 0;
  });
}

kit::Look lookFor(const Brief& brief, const kit::Catalog& catalog) {
  if (brief.looks.empty()) throw Error("brief.no_looks", "the brief has no \"looks\" to light the set with");
  kit::Look look =
      brief.timeOfDay && !asksForItsLook(brief) ? lookAt(*brief.timeOfDay, brief, catalog) : brief.looks.front();
  look.lighting.timeOfDay = brief.timeOfDay.value_or(look.lighting.timeOfDay);
  for (const std::string& weather : brief.weather) {
    if (!isBeyondWeather(brief) || !comesFromTheSky(weather, catalog)) look = inWeather(look, weather);
  }
  return look;
}

}  // namespace

bool isBeyondWeather(const Brief& brief) {
  return std::ranges::any_of(brief.looks, [](const kit::Look& look) {
    const kit::Lighting& own = look.lighting;
    return !look.indoors && (own.key.gobo.pattern == kit::GoboPattern::Caustics ||
                             (own.sky.stars > 0 && kit::partOfDay(own.timeOfDay) == kit::PartOfDay::Day));
  });
}

Names dropWeather(Brief& brief, const kit::Catalog& catalog) {
  Names dropped;
  if (!isBeyondWeather(brief)) return dropped;
  std::ranges::copy_if(brief.weather, std::back_inserter(dropped),
                       [&](const std::string& id) { return comesFromTheSky(id, catalog); });
  std::erase_if(brief.weather, [&](const std::string& id) { return contains(dropped, id); });
  return dropped;
}

kit::Burn inTheme(kit::Burn burn, const Element& lamp, const Set& set) {
  constexpr float kPalest = 0.15F;  // The weakest channel over the strongest, in linear light.
  if (burn.color || !set.theme || !set.theme->lampColor) return burn;
  for (const kit::Recipe* recipe : set.recipes.family(lamp.piece.ref)) {
    for (const kit::SocketRecipe& socket : recipe->sockets) {
      const kit::Color own = socket.color.in(set.palette);
      if (socket.role == "light" && (smallest(own) < kPalest * largest(own) || recipe->madeOfLight)) return burn;
    }
  }
  burn.color = set.theme->lampColor;
  return burn;
}

Preset faded(const Preset& from, const Preset& to, float share) {
  if (!(share > 0)) return from;
  if (share >= 1) return to;
  Preset preset{kit::faded(from.lighting, to.lighting, share), {}};
  const kit::Burn off{.strength = 0};
  std::map<std::string, kit::Burn> coming(to.practicals.begin(), to.practicals.end());
  for (const auto& [element, burn] : from.practicals) {
    const auto next = coming.extract(element);
    preset.practicals.emplace_back(element, kit::faded(burn, next ? next.mapped() : off, share));
  }
  for (const auto& [element, burn] : coming) preset.practicals.emplace_back(element, kit::faded(off, burn, share));
  return preset;
}

Preset atHour(const Set& set, Preset preset, float hour) {
  if (!(hour >= 0 && hour <= 24)) throw Error("set.bad_hour", "the time of day must be an hour from 0 to 24");
  kit::Lighting& lighting = preset.lighting;
  if (lighting.skyHour && kit::partOfDay(hour) != kit::partOfDay(lighting.timeOfDay)) {
    const auto own = std::ranges::find_if(set.presets, [&](const Preset& other) {
      return other.lighting.skyHour && kit::partOfDay(other.lighting.timeOfDay) == kit::partOfDay(hour);
    });
    if (own != set.presets.end()) preset.practicals = own->practicals;
  }
  lighting.timeOfDay = hour;
  lighting = kit::atItsHour(lighting, set.room.indoors);
  return preset;
}

kit::Look inWeather(kit::Look look, const std::string& weather) {
  if (contains(look.lighting.weather, weather)) return look;
  look.lighting.weather.push_back(weather);
  look.lighting.id += "_" + weather;
  look.lighting.name += ", " + weather;
  return look;
}

Preset presetOf(const kit::Look& look, const Set& set, const kit::Catalog& catalog) {
  const kit::Lighting own = kit::readLighting(set.room.indoors ? look.inRoom : look.openAir, look.lighting);
  Preset preset{kit::atItsHour(own, set.room.indoors), {}};
  preset.lighting.weather.clear();
  for (const kit::Weather& weather : catalog.weathers()) {
    if (contains(look.lighting.weather, weather.id))
      preset.lighting = kit::weathered(preset.lighting, weather, set.room.indoors);
  }
  const auto window = std::ranges::find(set.elements, "window", &Element::role);
  if (set.room.indoors && window != set.elements.end()) {
    preset.lighting.key.azimuthDeg = std::remainder(preset.lighting.key.azimuthDeg + window->yawDeg + 180, 360.0F);
  }
  if (set.room.indoors && window == set.elements.end()) preset.lighting.key.intensity = 0;
  for (const Element& element : set.elements) {
    const kit::Recipe& recipe = set.recipes.at(element.piece.ref);
    const auto rule = std::find_if(
        look.practicals.rbegin(), look.practicals.rend(),
        [&](const kit::PracticalRule& one) { return contains(one.tags, "*") || recipe.answersToAny(one.tags); });
    if (rule != look.practicals.rend() && rule->burn.strength > 0 && isALamp(recipe, set.recipes)) {
      preset.practicals.emplace_back(element.id, inTheme(rule->burn, element, set));
    }
  }
  return preset;
}

std::string lightingFor(Set& set, const Brief& brief, const kit::Catalog& catalog) {
  constexpr float kOneTimeHours = 0.05F;
  kit::Look look = lookFor(brief, catalog);
  kit::Lighting& wanted = look.lighting;
  for (const Preset& preset : set.presets) {
    const kit::Lighting& own = preset.lighting;
    const bool isOfItsLook = !asksForItsLook(brief) || own.id.starts_with(brief.looks.front().lighting.id);
    if (isOfItsLook && hoursApart(own.timeOfDay, wanted.timeOfDay) < kOneTimeHours &&
        std::ranges::is_permutation(own.weather, wanted.weather))
      return own.id;
  }
  const auto isTaken = [&] {
    return std::ranges::count(set.presets, wanted.id, [](const Preset& one) { return one.lighting.id; }) > 0;
  };
  const int minutes = floorToInt(wanted.timeOfDay * 60 + 0.5F);
  if (isTaken()) wanted.id += fmt::format("_{:02}{:02}", minutes / 60, minutes % 60);
  if (!isTaken()) set.presets.push_back(presetOf(look, set, catalog));
  return wanted.id;
}

void light(Set& set, const Brief& brief, const kit::Catalog& catalog) {
  const kit::Look current = lookFor(brief, catalog);
  set.lighting = current.lighting.id;
  set.presets = {presetOf(current, set, catalog)};
  for (const kit::Look& look : brief.looks) {
    if (look.lighting.id != set.lighting) set.presets.push_back(presetOf(look, set, catalog));
  }
}

}  // namespace backlot::set
