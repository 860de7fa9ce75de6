// What a face wears.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "image/texture.h"
#include "shader/shader.h"
#include "surface/grain.h"
#include "surface/principled.h"
#include "surface/sea.h"

namespace backlot::scene {

/// What a texture multiplies. Each reads the channels that glTF gives it.
enum class Input {
  BaseColor,          ///< And alpha.
  MetallicRoughness,  ///< Blue and green.
  Normal,             ///< In tangent space, with green up the picture. The mesh needs no tangents.
  Emission,
  Transmission,   ///< Red.
  SpecularLevel,  ///< Alpha.
  SpecularTint,
  CoatWeight,     ///< Red.
  CoatRoughness,  ///< Green.
  SheenTint,
  SheenRoughness,  ///< Alpha.
  ThinFilm,        ///< Green, on the film's thickness.
};

inline constexpr std::array<Named<image::Wrap>, 3> kWrapNames{
    {{"repeat", image::Wrap::Repeat}, {"clamp", image::Wrap::Clamp}, {"mirror", image::Wrap::Mirror}}};

struct Map {
  Input input = Input::BaseColor;
  image::SharedTexture texture;
  Mat3 transform{1};  ///< Of (u, v, 1).
  image::Wrap wrapU = image::Wrap::Repeat;
  image::Wrap wrapV = image::Wrap::Repeat;
};

/// Where maps get their coordinates.
enum class Projection {
  Uv,
  Grid,      ///< From surface::gridUv.
  Pilaster,  ///< The same, with u held at surface::kPilasterColumn.
};

/// What alpha does, as in glTF.
enum class AlphaMode { Opaque, Mask, Blend };

struct Material {
  std::string name;
  surface::Principled inputs;
  surface::Grain grain;
  std::optional<surface::Sea> sea;  ///< Waves and foam, over a level face.
  std::vector<Map> maps;
  Projection projection = Projection::Uv;
  float normalStrength = 1;
  AlphaMode alphaMode = AlphaMode::Opaque;
  float alphaCutoff = 0.5F;
  /// Made of light: it adds its emission to what lies behind, fading toward its edges and its foot.
  bool isBeam = false;
  float translucency = 0;   ///< The share of direct light that gets through, as through a lampshade. 1 casts no shadow.
  bool isLampFace = false;  ///< A Light already gives its light to the scene, so its emission is only seen.
  shader::SharedShader shader;  ///< May be null. It has the last word on the inputs.
  image::SharedTexture print;   ///< A layer's picture, which the renderer puts here. It multiplies colours and alpha.
};

}  // namespace backlot::scene
