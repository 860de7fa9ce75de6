#include "set/lamps.h"

#include <algorithm>

namespace backlot::set {
namespace {

bool isNeon(const kit::Recipe& recipe) {
  const auto saysSo = [](const std::string& words) { return (" " + words + " ").find(" neon ") != std::string::npos; };
  return saysSo(recipe.name) || std::ranges::any_of(recipe.tags, saysSo);
}

/// Of its first light, over the strongest channel.
kit::Color colorOf(const Element& lamp, const Set& set) {
  for (const kit::Recipe* recipe : set.recipes.family(lamp.piece.ref)) {
    const auto light = std::ranges::find(recipe->sockets, "light", &kit::SocketRecipe::role);
    if (light == recipe->sockets.end()) continue;
    const kit::Color color = light->color.in(set.palette);
    return color / std::max(largest(color), 1e-3F);
  }
  return kit::Color(1);
}

int lightEach(Preset& preset, const Set& set, bool neon, const std::function<kit::Burn(const Element&)>& burnOf) {
  int count = 0;
  for (const Element& element : set.elements) {
    const kit::Recipe& recipe = set.recipes.at(element.piece.ref);
    if (!isALamp(recipe, set.recipes) || isNeon(recipe) != neon) continue;
    std::erase_if(preset.practicals, [&](const auto& one) { return one.first == element.id; });
    preset.practicals.emplace_back(element.id, burnOf(element));
    ++count;
  }
  return count;
}

bool isPale(kit::Color color) { return smallest(color) > 0.15F; }

}  // namespace

bool isALamp(const kit::Recipe& recipe, const kit::RecipeBook& recipes) {
  return std::ranges::any_of(recipes.family(recipe.ref), [](const kit::Recipe* one) {
    return std::ranges::count(one->sockets, "light", &kit::SocketRecipe::role) > 0;
  });
}

int lightTheLamps(Preset& preset, const Set& set) {
  return lightEach(preset, set, false, [&](const Element& lamp) {
    constexpr kit::Color kWarm{1, 0.62F, 0.3F};
    return kit::Burn{.color = isPale(colorOf(lamp, set)) ? std::optional(kWarm) : std::nullopt,
                     .rangeM = 4 + 1.5F * lamp.originM.y};
  });
}

int lightTheNeon(Preset& preset, const Set& set) {
  static const std::vector<kit::Color> kGases{{1, 0.02F, 0.3F}, {0.01F, 0.6F, 1}, {1, 0.05F, 0.02F}, {0.05F, 1, 0.2F}};
  return lightEach(preset, set, true, [&](const Element& sign) {
    const kit::Color own = colorOf(sign, set);
    return kit::Burn{.strength = 2.2F,
                     .color = isPale(own) ? Dice(set.seed)[sign.id].pick(kGases)
                                          : (own - smallest(own)) / std::max(1 - smallest(own), 1e-3F)};
  });
}

}  // namespace backlot::set
