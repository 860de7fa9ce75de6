// A model's levels of detail.
#pragma once

#include <optional>

#include "base/progress.h"
#include "model/model.h"
#include "prop/diagnosis.h"
#include "scene/body.h"

namespace backlot::prop {

constexpr int kLeastBudget = 100;
constexpr int kMostBudget = 20'000;

enum class Method { Auto, Direct, Remesh };
inline constexpr std::array<Named<Method>, 3> kMethods{
    {{"auto", Method::Auto}, {"direct", Method::Direct}, {"remesh", Method::Remesh}}};

struct LodOptions {
  int budget = 2500;
  int count = 3;
  std::vector<int>
      targets;  ///< For the levels after the first. The rest have 40% of the one before, or more to stay whole.
  Method method = Method::Auto;
  std::optional<float> voxelM;
  std::optional<int> texturePx;  ///< Of the first level's bake.
};

struct Level {
  model::Model model;
  std::string method;  ///< "kept", "direct", "remesh" or "shell".
  Deviation deviation;
  int texturePx = 0;  ///< 0 when it wears the source's own materials.
};

/// An Error, which names the budget that would do, when the first would be shredded. `name` names the model in it.
std::vector<Level> levelsOf(const model::Model& source, const Survey& survey, const Diagnosis& diagnosis,
                            const LodOptions& options, const std::string& name, const Progress& progress);

/// Makes the last level anew from the colliders, painted as the source is.
void useShell(std::vector<Level>& levels, const std::vector<scene::Collider>& colliders, const model::Model& source,
              const Survey& survey, const LodOptions& options);

/// For each level, the screen height at which the next one's error is a pixel and a half of 1080. The last is 0.
std::vector<float> thresholdsOf(const std::vector<Level>& levels, float diagonalM);

}  // namespace backlot::prop
