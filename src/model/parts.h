// A model's materials, each summed up as one colour and one finish.
#pragma once

#include "model/model.h"
#include "model/palette.h"

namespace backlot::model {

struct Part {
  std::string name;
  image::Color color{0};  ///< The mean, by area, in linear light.
  float metallic = 0;
  float roughness = 0;
  std::string finish;  ///< glass, metal, gloss, satin or matte.
  float areaM2 = 0;
};

/// By slot.
std::vector<Part> partsOf(const Model& model);

/// While there are over 16, gives the faces of the smallest part to the nearest in colour. Parts with pictures are
/// left.
Model withFewParts(Model model);

struct Snapped {
  Model model;
  float shareOnPalette = 0;  ///< Of its surface, before.
};

/// Each part in one flat colour, the palette's nearest in OKLab, with no pictures but those that cut holes in it.
Snapped snapped(Model model, const Palette& palette);

}  // namespace backlot::model
