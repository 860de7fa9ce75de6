// Lighting that does not yet belong to any set.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kit/palette.h"
#include "scene/scene.h"

namespace backlot::kit {

/// Light from one way.
struct Wash {
  Color color{1};
  float intensity = 0;   ///< At 1, white that faces it is white.
  float azimuthDeg = 0;  ///< Where it comes from: 0 is the front, 90 the +X side.
  float elevationDeg = 45;
  float angleDeg = 1;  ///< How large it looks, and so how soft its shadows are.
};

struct Lighting {
  std::string id;
  std::string name;
  float timeOfDay = 12;
  Names weather;
  Wash key;
  Wash fill{.angleDeg = 40};
  Wash rim{.azimuthDeg = 180, .angleDeg = 15};
  Color ambientColor{1};
  float ambientIntensity = 0;
  scene::Sky sky;
  scene::Fog fog;
  float exposure = 1;
};

constexpr std::string_view kLightingKeys = "id name timeOfDay weather key fill rim ambient sky fog exposure practicals";

/// Whatever `field` leaves out is as in `base`.
Lighting readLighting(const Field& field, Lighting base = {});
Json toJson(const Lighting& lighting);

/// How a lamp burns.
struct Burn {
  float strength = 1;          ///< Multiplies the piece's own intensity. 0 is off.
  std::optional<Color> color;  ///< In place of the piece's own.
  float rangeM = 0;            ///< 0 for no end.
};
Burn readBurn(const Field& field);

/// Lights every piece that answers to one of the tags, or every piece for "*". A later rule wins.
struct PracticalRule {
  Names tags;
  Burn burn;
};

struct Look {
  Lighting lighting;
  std::optional<bool> indoors;  ///< Given when it is the everyday light of its hour, indoors or out.
  std::vector<PracticalRule> practicals;
};

/// The rules of `field` follow those of `base`.
Look readLook(const Field& field, Look base = {});

/// What rain, snow, fog or wind does to any look.
struct Weather {
  std::string id;
  float sun = 1;       ///< The share of the key that gets through.
  float overcast = 0;  ///< How far the sky goes to one grey.
  Color tint{1};       ///< Of that grey.
  float fogDensity = 0;
  Palette palette;  ///< What it does to the ground out of doors.
};
Weather readWeather(const Field& field);

Lighting weathered(Lighting lighting, const Weather& weather, bool indoors);

enum class PartOfDay { Day, Evening, Night };
PartOfDay partOfDay(float hour);

}  // namespace backlot::kit
