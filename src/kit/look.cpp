#include "kit/look.h"

#include <fmt/core.h>

namespace backlot::kit {

Look readLook(const Field& field, Look base) {
  field.allowOnly(fmt::format("{} description indoors look openAir", kLightingKeys));
  base.lighting.id = field["id"].slug();
  base.lighting = readLighting(field, base.lighting);
  if (const Field openAir = field["openAir"]) {
    openAir.allowOnly("key fill rim ambient sky fog haze exposure");
    readLighting(openAir, base.lighting);
    base.openAir = openAir;
  }
  if (field["indoors"]) base.indoors = field["indoors"].flag();
  for (const Field& rule : field["practicals"].items()) {
    rule.allowOnly(fmt::format("tags {}", kBurnKeys));
    Burn burn = readBurn(rule);
    base.practicals.push_back({rule["tags"].texts(), std::move(burn)});
  }
  return base;
}

}  // namespace backlot::kit
