// Looks made into a set's own lighting.
#pragma once

#include "set/brief.h"
#include "set/set.h"

namespace backlot::set {

/// Its practicals fall on the set's own lamps. Indoors, its key's azimuth is taken from straight through the first
/// window, and with no window there is no key.
Preset presetOf(const kit::Look& look, const Set& set, const kit::Catalog& catalog);

/// Whether its place is under water, or under a sky that has stars by day.
bool isBeyondWeather(const Brief& brief);

/// Takes from such a place's weather the rain, snow and fog, and returns their ids.
Names dropWeather(Brief& brief, const kit::Catalog& catalog);

/// Gives the set the brief's presets, and makes current the one that suits its time and weather.
void light(Set& set, const Brief& brief, const kit::Catalog& catalog);

/// The id of its preset for the brief's time and weather, which it gains unless it has one.
std::string lightingFor(Set& set, const Brief& brief, const kit::Catalog& catalog);

/// A pale lamp burns in the lamp colour of the set's theme, unless `burn` gives another. A flame or a neon keeps its
/// own.
kit::Burn inTheme(kit::Burn burn, const Element& lamp, const Set& set);

/// At a `share` of 0 it is `from`, and at 1 `to`. A lamp that only one of them lights comes up or dies away.
Preset faded(const Preset& from, const Preset& to, float share);

/// The dial, for an hour from 0 to 24. In another part of the day, the lamps are those of the set's own preset for it.
/// A preset with no `skyHour` has a light that is all its own, and keeps it.
Preset atHour(const Set& set, Preset preset, float hour);

/// The look under another id, marked so that its preset has this weather too.
kit::Look inWeather(kit::Look look, const std::string& weather);

}  // namespace backlot::set
