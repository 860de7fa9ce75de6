#include "surface/theme.h"

#include <fmt/core.h>

#include "surface/strokes.h"

namespace backlot::surface {
namespace {

Painting readPainting(const Field& field, const Field& theme) {
  field.allowOnly("sidePx roughness glowStrength ground strokes");
  Painting painting;
  painting.sidePx = field["sidePx"].wholeIn(64, 2048, painting.sidePx);
  if (painting.sidePx % kPatchPx != 0) field["sidePx"].fail(fmt::format("must be a multiple of {}", kPatchPx));
  painting.roughness = field["roughness"].numberIn(0, 1, painting.roughness);
  painting.glowStrength = field["glowStrength"].numberIn(0, 100, painting.glowStrength);
  if (field["ground"]) painting.ground = readNamedColor(field["ground"], theme);
  if (theme["highlight"]) painting.highlight = readNamedColor(theme["highlight"], theme);
  if (theme["shadow"]) painting.shadow = readNamedColor(theme["shadow"], theme);
  painting.strokes = readStrokes(field["strokes"], theme);
  return painting;
}

}  // namespace

Theme readTheme(const Field& document) {
  document.requireVersion();
  document.allowOnly(
      "$schema version id description tags tinted palette lampColor highlight shadow colors motifs wall floor ceiling");
  Theme theme;
  theme.id = document["id"].slug();
  theme.tags = document["tags"].texts();
  theme.isTinted = document["tinted"].flag();
  for (const auto& [name, color] : document["colors"].members()) image::readColor(color);
  for (const auto& [slot, color] : document["palette"].members()) theme.palette[slot] = readNamedColor(color, document);
  if (document["lampColor"]) theme.lampColor = readNamedColor(document["lampColor"], document);
  constexpr std::array kFacings{"wall", "floor", "ceiling"};
  for (size_t i = 0; i < kFacings.size(); ++i) theme.paintings[i] = readPainting(document[kFacings[i]], document);
  return theme;
}

}  // namespace backlot::surface
