#include "scene/style.h"

namespace backlot::scene {

Style readStyle(const Field& document) {
  static constexpr std::array<Named<Shading>, 2> kShadings{{{"real", Shading::Real}, {"cel", Shading::Cel}}};
  document.requireVersion();
  document.allowOnly("$schema version id description shading samples ink view");
  const Field view = document["view"];
  view.allowOnly("exposure contrast saturation bloom");
  Style style{.id = document["id"].slug(),
              .shading = document["shading"].choice(kShadings),
              .samples = document["samples"].wholeIn(1, 4096, Style().samples),
              .view = {view["exposure"].numberIn(0.01F, 100, 1), view["contrast"].numberIn(0.5F, 3, 1),
                       view["saturation"].numberIn(0, 3, 1), view["bloom"].numberIn(0, 1, 0)}};
  if (const Field ink = document["ink"]) {
    ink.allowOnly("widthPx creaseDeg darkness");
    style.ink = {ink["widthPx"].numberIn(0.2F, 6, Ink().widthPx), ink["creaseDeg"].numberIn(5, 180, Ink().creaseDeg),
                 ink["darkness"].numberIn(0, 1, Ink().darkness)};
  }
  return style;
}

}  // namespace backlot::scene
