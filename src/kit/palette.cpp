#include "kit/palette.h"

#include <nlohmann/json.hpp>

namespace backlot::kit {

Palette readPalette(const Field& field) {
  Palette palette;
  for (const auto& [slot, color] : field.members()) palette[slot] = image::readColor(color);
  return palette;
}

PaletteRules readPaletteRules(const Field& field) {
  PaletteRules rules;
  for (const auto& [slot, choices] : field.members()) {
    for (const Field& color : choices.oneOrMore()) rules[slot].push_back(image::readColor(color));
    if (!rules.contains(slot)) choices.fail("needs at least one colour");
  }
  return rules;
}

Json toJson(const Palette& palette) {
  Json::object_t colors;  // Added to with no search for the key, which a map has only once.
  for (const auto& [slot, color] : palette) colors.emplace_back(slot, image::formatColor(color));
  return colors;
}

Palette picked(const PaletteRules& rules, Dice dice) {
  Palette palette;
  for (const auto& [slot, choices] : rules) palette[slot] = dice[slot].pick(choices);
  return palette;
}

ColorRef::ColorRef(const Field& field) : source(field) {
  if (const std::string text = field.text(); text.size() > 1 && text.starts_with('@')) {
    slot = text.substr(1);
  } else {
    color = image::readColor(field);
  }
}

Color ColorRef::in(const Palette& palette) const {
  if (slot.empty()) return color;
  const auto found = palette.find(slot);
  if (found == palette.end()) source.failUnknown("palette slot", slot, keysOf(palette));
  return found->second;
}

}  // namespace backlot::kit
