// How a lamp's light wavers with time.
#pragma once

#include <array>

#include "base/dice.h"
#include "image/color.h"

namespace backlot::kit {

enum class Flicker { None, Candle, Fire, Fluorescent, Neon, Tv };
inline constexpr std::array<Named<Flicker>, 6> kFlickers{{{"none", Flicker::None},
                                                          {"candle", Flicker::Candle},
                                                          {"fire", Flicker::Fire},
                                                          {"fluorescent", Flicker::Fluorescent},
                                                          {"neon", Flicker::Neon},
                                                          {"tv", Flicker::Tv}}};

/// What multiplies the lamp's colour: about 1 on the whole. Other dice give a lamp that is out of step.
image::Color flickerAt(Flicker flicker, float timeS, Dice dice);

}  // namespace backlot::kit
