// The inputs of a material, by the names that documents give them.
#pragma once

#include <array>

#include "base/field.h"
#include "surface/principled.h"

namespace backlot::kit {

using surface::Principled;

struct InputRange {
  float Principled::*input;
  float least;
  float most;
};

inline constexpr std::array<Named<InputRange>, 19> kNumberInputs{{
    {"metallic", {&Principled::metallic, 0, 1}},
    {"roughness", {&Principled::roughness, 0, 1}},
    {"ior", {&Principled::ior, 1, 4}},
    {"alpha", {&Principled::alpha, 0, 1}},
    {"specularIorLevel", {&Principled::specularIorLevel, 0, 1}},
    {"transmissionWeight", {&Principled::transmissionWeight, 0, 1}},
    {"coatWeight", {&Principled::coatWeight, 0, 1}},
    {"coatRoughness", {&Principled::coatRoughness, 0, 1}},
    {"coatIor", {&Principled::coatIor, 1, 4}},
    {"sheenWeight", {&Principled::sheenWeight, 0, 1}},
    {"sheenRoughness", {&Principled::sheenRoughness, 0, 1}},
    {"emissionStrength", {&Principled::emissionStrength, 0, 1000}},
    {"thinFilmThickness", {&Principled::thinFilmThickness, 0, 10'000}},
    {"thinFilmIor", {&Principled::thinFilmIor, 1, 4}},
    {"attenuationDistance", {&Principled::attenuationDistance, 1e-4F, 1e4F}},
    {"dispersion", {&Principled::dispersion, 0, 10}},
    {"iridescence", {&Principled::iridescence, 0, 1}},
    {"rimPower", {&Principled::rimPower, 0.1F, 32}},
    {"backlight", {&Principled::backlight, 0, 1}},
}};

inline constexpr std::array<Named<Vec3 Principled::*>, 7> kColorInputs{{
    {"baseColor", &Principled::baseColor},
    {"specularTint", &Principled::specularTint},
    {"coatTint", &Principled::coatTint},
    {"sheenTint", &Principled::sheenTint},
    {"emissionColor", &Principled::emissionColor},
    {"attenuationColor", &Principled::attenuationColor},
    {"rim", &Principled::rim},
}};

}  // namespace backlot::kit
