// Which light is traced, as a command or a film writes it.
#pragma once

#include "base/field.h"
#include "render/settings.h"

namespace backlot::render {

/// With whichever of `bounces`, `shadows`, `reflections`, `bounceLight` and `ao` are in `fields`.
inline Settings withRendering(Settings settings, const Field& fields) {
  constexpr int kMostBounces = 64;
  settings.bounces = fields["bounces"].wholeIn(0, kMostBounces, settings.bounces);
  const auto [shadows, reflections, bounceLight, occlusion] = settings.switches;
  settings.switches = {fields["shadows"].flag(shadows), fields["reflections"].flag(reflections),
                       fields["bounceLight"].flag(bounceLight), fields["ao"].flag(occlusion)};
  return settings;
}

}  // namespace backlot::render
