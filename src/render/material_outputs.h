// The material that a shader gives a point.
#pragma once

#include "shader/machine.h"
#include "surface/principled.h"

namespace backlot::render {

/// One that a shader can read and set.
struct MaterialNumber {
  std::string_view input;
  std::string_view output;
  float surface::Principled::*field;
  float least = 0;
  float most = 1;
};

inline constexpr std::array<MaterialNumber, 8> kMaterialNumbers{
    {{"in_metallic", "out_metallic", &surface::Principled::metallic},
     {"in_roughness", "out_roughness", &surface::Principled::roughness},
     {"in_alpha", "out_alpha", &surface::Principled::alpha},
     {"in_coat", "out_coat", &surface::Principled::coatWeight},
     {"in_sheen", "out_sheen", &surface::Principled::sheenWeight},
     {"in_transmission", "out_transmission", &surface::Principled::transmissionWeight},
     {"in_ior", "out_ior", &surface::Principled::ior, 1, 4},
     {"in_filmNm", "out_filmNm", &surface::Principled::thinFilmThickness, 0, 1e4F}}};

class MaterialOutputs {
 public:
  /// It borrows `machine`.
  explicit MaterialOutputs(const shader::Machine& machine);

  /// Writes what the shader has set, held within range, over those inputs.
  void get(int lane, surface::Principled& inputs) const;

 private:
  const shader::Machine& machine_;
  const shader::Port& color_;
  const shader::Port& emission_;
  std::array<const shader::Port*, kMaterialNumbers.size()> numbers_{};  ///< Null for one that it leaves as it is.
};

/// Of a surface's shader: whether it can change how much of a point is glass.
bool setsTransmission(const shader::Shader& shader);

}  // namespace backlot::render
