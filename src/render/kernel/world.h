// A scene's light and air as flat data.
#pragma once

#include "image/texels.h"
#include "render/kernel/types.h"

namespace backlot::render::kernel {

enum class LightKind : uint8_t { Sun, Lamp, Portal, Triangle };

struct Light {
  LightKind kind = LightKind::Lamp;
  bool castsShadows = true;
  Vec3 position{0};   ///< A lamp's middle, or a corner of a portal or a triangle.
  Vec3 direction{0};  ///< The way that it shines.
  Vec3 strength{0};   ///< Irradiance of a sun, intensity of a lamp, radiance of a triangle.
  float radius = 0;   ///< In metres; for a sun, the tangent of half its angle.
  float inverseRange = 0;
  float cosOuter = -2;  ///< A lamp's cone. A triangle shines from both sides at -2, and from its front at 0.
  float cosInner = -1;
  Vec3 sideU{0};  ///< The sides of a portal or a triangle; the axes of a gobo, each over its length.
  Vec3 sideV{0};
  float area = 0;
  const image::Texels* gobo = nullptr;
  Region stage;   ///< Only what is inside casts a sun's shadows.
  int place = 0;  ///< In the tree: its branch times kBranching, plus its slot.
};

struct Lights {
  const Light* items = nullptr;
  int count = 0;
};

constexpr int kBranching = 8;

/// Up to kBranching lights or groups of lights, laid out so that all are weighed at once.
struct Branch {
  using Row = float[kBranching];  // NOLINT(modernize-avoid-c-arrays): the kernel uses no containers.
  Row x, y, z;
  Row radius;
  Row power;  ///< Its greatest intensity; 0 for an empty slot.
  Row inverseRangeSquared;
  Row aimX, aimY, aimZ;  ///< With `cosOuter`, the cone outside which it is dark.
  Row cosOuter;
  Row coneGain;
  int child[kBranching];  // NOLINT(modernize-avoid-c-arrays): a branch, or the complement of a light.
  int place;              ///< As a light's; -1 for the root.
};

struct Panorama {
  const Vec3* pixels = nullptr;
  int width = 0;
  int height = 0;
};

struct Sky {
  Vec3 zenith{0};
  Vec3 horizon{0};
  Vec3 nadir{0};
  float intensity = 1;
  Panorama picture;
  float brightness = 1;
  /// Running sums of the picture's light: `cellsHigh` rows of twice as many cells, and then one of the rows.
  const float* sums = nullptr;
  int cellsHigh = 0;
  float turn = 0;  ///< In whole turns.
  bool hasBackdrop = false;
  Vec3 backdrop{0};
  Panorama backdropPicture;
  float clouds = 0;
  Vec2 drift{0};
  float stars = 0;
  Vec3 toSun{0, 1, 0};
  Vec3 disc{0};
  float saturation = 1;  ///< With `value`, what the style does to how it looks.
  float value = 1;
};

struct Air {
  Region room;
  Vec3 fogColor{0};
  float fogDensity = 0;
  float fogHeight = 1;
  Vec3 hazeColor{1};
  float hazeDensity = 0;
  float forward = 0;
  float smoke = 0;
  float shafts = 1;
  float cones = 1;
  float banks = 0;
  Vec3 drift{0};  ///< How far the wind has carried the air.
  float time = 0;
};

/// What is traced, each of which can be turned off.
struct Switches {
  bool shadows = true;
  bool reflections = true;  ///< Without them, a gloss shows the sky alone.
  bool bounceLight = true;
  bool occlusion = true;  ///< Whether nearby things keep the ambient light off.
};

constexpr int kAlbedoSteps = 16;

/// Worked out once, for every frame.
struct Tables {
  const glm::uvec4* sobol = nullptr;  ///< For each byte of a reversed index, what its 256 values add to a point.
  /// By roughness and then the view's cosine: what a gloss reflects of its facing and its grazing colours, and a sheen
  /// of its own.
  const Vec3* albedo = nullptr;
};

struct World {
  Tables tables;
  Lights suns;
  Lights filmLamps;  ///< Suns with a stage. They give no bounce light.
  Lights locals;     ///< Portals, then lamps, then triangles.
  int portalCount = 0;
  const Branch* tree = nullptr;  ///< Over `locals`, root first. Null when there are none.
  Sky sky;
  Air air;
  Vec3 ambient{0};
  float brightestBounce = kFar;  ///< Bounce light is held under this, which trades a little light for no fireflies.
  int bounces = 4;
  Switches switches;
  bool onlySoftLight = false;  ///< Leaves out what the first surface gives out or gets straight from a light.
};

}  // namespace backlot::render::kernel
