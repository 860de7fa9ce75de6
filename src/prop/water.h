// The water test: a body is let go in a tank, and Bullet moves it.
#pragma once

#include <optional>

#include "prop/collider.h"

namespace backlot::prop {

constexpr int kStepsASecond = 120;

enum class Start { Dropped, Tipped, Submerged };
inline constexpr std::array<Named<Start>, 3> kStarts{
    {{"dropped", Start::Dropped}, {"tipped", Start::Tipped}, {"submerged", Start::Submerged}}};

struct Tank {
  std::optional<float> waterHeightM;  ///< Over its floor. By default, deep enough for the body to sink in.
  float densityKgM3 = 1000;
  float gravityMps2 = 9.81F;
  float waveHeightM = 0;  ///< From a trough to a crest.
  float wavePeriodS = 3;
  float currentMps = 0;  ///< Along +X, as the waves run.
  Start start = Start::Dropped;
  float seconds = 10;
};

/// The shares and angles are means over the last second, or the last whole wave.
struct Floating {
  bool floats = false;
  bool isAground = false;
  float submergedFraction = 0;
  float tiltDeg = 0;  ///< Of its up from the world's.
  float waterHeightM = 0;
  float mostLoadKg = 0;     ///< The mass at which it is just awash.
  std::vector<Mat4> poses;  ///< Of the body's frame, at the start and after each step.
};

Floating floated(const scene::Body& body, const Tank& tank);

}  // namespace backlot::prop
