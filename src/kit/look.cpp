#include "kit/look.h"

#include <fmt/core.h>

namespace backlot::kit {

Look readLook(const Field& field, Look base) {
  field.allowOnly(fmt::format("{} description indoors look", kLightingKeys));
  base.lighting = readLighting(field, base.lighting);
  if (field["indoors"]) base.indoors = field["indoors"].flag();
  for (const Field& rule : field["practicals"].items()) {
    rule.allowOnly(fmt::format("tags {}", kBurnKeys));
    Burn burn = readBurn(rule);
    base.practicals.push_back({rule["tags"].texts(), std::move(burn)});
  }
  return base;
}

}  // namespace backlot::kit
