#include "scene/style.h"

namespace backlot::scene {
namespace {

using image::readColor;

Bands readBands(const Field& field) {
  field.allowOnly("shadowColor shadowValue halfTone softness rim contact");
  const Bands usual;
  return {readColor(field["shadowColor"], usual.shadowColor),
          field["shadowValue"].numberIn(0, 2, usual.shadowValue),
          field["halfTone"].numberIn(0, 0.8F, usual.halfTone),
          field["softness"].numberIn(0.001F, 0.12F, usual.softness),
          field["rim"].numberIn(0, 10, usual.rim),
          field["contact"].numberIn(0, 1, usual.contact)};
}

Ink readInk(const Field& field) {
  field.allowOnly("widthPx creaseDeg darkness color");
  const Ink usual;
  return {field["widthPx"].numberIn(0.2F, 6, usual.widthPx), field["creaseDeg"].numberIn(5, 180, usual.creaseDeg),
          field["darkness"].numberIn(0, 1, usual.darkness), readColor(field["color"], usual.color)};
}

Coloring readColoring(const Field& palette, const Field& background) {
  palette.allowOnly("colors pull");
  background.allowOnly("saturation value");
  Coloring coloring{.pull = palette["pull"].numberIn(0, 1, 1),
                    .backgroundSaturation = background["saturation"].numberIn(0, 2, 1),
                    .backgroundValue = background["value"].numberIn(0, 2, 1)};
  if (!palette) return coloring;
  for (const Field& color : palette["colors"].items(1, 64)) coloring.palette.push_back(readColor(color));
  return coloring;
}

}  // namespace

image::View readView(const Field& field, const image::View& base) {
  return {field["transform"].choice(image::kTransforms, base.transform),
          field["exposure"].numberIn(0.001F, 1000, base.exposure),
          field["contrast"].numberIn(0.5F, 3, base.contrast),
          field["saturation"].numberIn(0, 3, base.saturation),
          field["bloom"].numberIn(0, 1, base.bloom),
          field["vignette"].numberIn(0, 1, base.vignette),
          field["dither"].numberIn(0, 32, base.dither)};
}

Style readStyle(const Field& document) {
  static constexpr std::array<Named<Shading>, 2> kShadings{{{"real", Shading::Real}, {"cel", Shading::Cel}}};
  document.requireVersion();
  document.allowOnly("$schema version id description shading samples bands ink palette background view");
  document["view"].allowOnly("transform exposure contrast saturation bloom vignette dither");
  Style style;
  style.id = document["id"].slug();
  style.shading = document["shading"].choice(kShadings, style.shading);
  style.samples = document["samples"].wholeIn(1, 4096, style.samples);
  style.bands = readBands(document["bands"]);
  if (document["ink"]) style.ink = readInk(document["ink"]);
  style.coloring = readColoring(document["palette"], document["background"]);
  style.view = readView(document["view"]);
  return style;
}

}  // namespace backlot::scene
