// Looks made into a set's own lighting.
#pragma once

#include "set/brief.h"
#include "set/set.h"

namespace backlot::set {

/// Its practicals fall on the set's own lamps. Indoors, its key's azimuth is taken from straight through the first
/// window, and with no window there is no key.
Preset presetOf(const kit::Look& look, const Set& set, const kit::Catalog& catalog);

/// Gives the set the brief's presets, and makes current the one that suits its time and weather.
void light(Set& set, const Brief& brief, const kit::Catalog& catalog);

/// The look under another id, marked so that its preset has this weather too.
kit::Look inWeather(kit::Look look, const std::string& weather);

}  // namespace backlot::set
