#include "kit/look.h"

#include <fmt/core.h>

namespace backlot::kit {

Look readLook(const Field& field, Look base) {
  field.allowOnly(fmt::format("{} description indoors look openAir inRoom", kLightingKeys));
  base.lighting.id = field["id"].slug();
  base.lighting = readLighting(field, base.lighting);
  for (const auto& [key, kept] : {std::pair("openAir", &base.openAir), {"inRoom", &base.inRoom}}) {
    if (!field[key]) continue;
    field[key].allowOnly("key fill rim ambient sky fog haze exposure");
    readLighting(field[key], base.lighting);
    *kept = field[key];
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
