// The inputs that say how a point of a surface treats light.
#pragma once

#include "base/math.h"

namespace backlot::surface {

/// Blender's Principled BSDF, with its names and its defaults. The last group is Backlot's own.
struct Principled {
  Vec3 baseColor{0.8F};
  float metallic = 0;
  float roughness = 0.5F;
  float ior = 1.5F;
  float alpha = 1;
  float specularIorLevel = 0.5F;  ///< 0.5 is the reflectance that `ior` gives, and 1 is twice that.
  Vec3 specularTint{1};
  float transmissionWeight = 0;
  float coatWeight = 0;
  float coatRoughness = 0.03F;
  float coatIor = 1.5F;
  Vec3 coatTint{1};
  float sheenWeight = 0;
  float sheenRoughness = 0.5F;
  Vec3 sheenTint{1};
  Vec3 emissionColor{1};
  float emissionStrength = 0;
  float thinFilmThickness = 0;  ///< In nanometres.
  float thinFilmIor = 1.33F;

  bool isThin = false;            ///< A pane or a bubble: light that passes through is not bent.
  Vec3 attenuationColor{1};       ///< What white light comes to after `attenuationDistance` inside.
  float attenuationDistance = 1;  ///< In metres.
  float dispersion = 0;           ///< 20 over the Abbe number, as in KHR_materials_dispersion.
  float iridescence = 0;          ///< A bold film whose colours slide with the angle.
  Vec3 rim{0};                    ///< Light that the eye sees along a silhouette.
  float rimPower = 3;             ///< Higher is narrower.
  float backlight = 0;            ///< The share of light on its back that its front gives out, as a leaf's does.
};

}  // namespace backlot::surface
