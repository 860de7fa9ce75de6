// The light and air of a look or a preset, apart from its lamps. docs/lighting.md is the guide.
#pragma once

#include <optional>
#include <string>

#include "kit/gel.h"
#include "kit/gobo.h"
#include "kit/palette.h"
#include "scene/air.h"

namespace backlot::kit {

/// Light from one way.
struct Wash {
  Color color{1};
  float intensity = 0;   ///< At 1, white that faces it is white.
  float azimuthDeg = 0;  ///< Where it comes from: 0 is the front, 90 the +X side.
  float elevationDeg = 45;
  float angleDeg = 1;  ///< How large it looks, and so how soft its shadows are.
  Gel gel;
  Gobo gobo;
  bool castsShadows = true;

  [[nodiscard]] Vec3 toSource() const {
    const float elevation = glm::radians(elevationDeg);
    return heading(azimuthDeg) * std::cos(elevation) + Vec3(0, std::sin(elevation), 0);
  }
};

struct Lighting {
  std::string id;
  std::string name;
  float timeOfDay = 12;
  /// The hour that its key and sky are written for. Given, they follow `timeOfDay` from there.
  std::optional<float> skyHour;
  Names weather;
  Wash key;
  Wash fill{.angleDeg = 40};
  Wash rim{.azimuthDeg = 180, .angleDeg = 15};
  Color ambientColor{1};
  float ambientIntensity = 0;
  scene::Sky sky;               ///< Without its pictures and its disc, which are below.
  std::string skyPicture;       ///< An asset.
  std::string backdropPicture;  ///< An asset.
  float disc = 0;               ///< How bright the sun or the moon looks, where the key comes from.
  scene::Fog fog;
  scene::Haze haze;
  scene::Weather amounts;
  float exposure = 1;
};

constexpr std::string_view kAmountKeys = "rain snow fogBanks windMps windFromDeg";
constexpr std::string_view kLightingKeys =
    "id name timeOfDay skyHour weather key fill rim ambient sky fog haze rain snow fogBanks windMps windFromDeg "
    "exposure "
    "practicals";

/// In these, whatever `field` leaves out is as in `base`.
Lighting readLighting(const Field& field, Lighting base = {});
scene::Haze readHaze(const Field& field, const scene::Haze& base = {});
scene::Weather readAmounts(const Field& field, const scene::Weather& base = {});

Json toJson(const Lighting& lighting);

}  // namespace backlot::kit
