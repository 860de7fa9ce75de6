#include "kit/flicker.h"

namespace backlot::kit {
namespace {

using image::Color;

/// The dice of the beat that `timeS` falls in. Each lamp's beats start at another moment.
Dice beatAt(float timeS, float hertz, Dice dice) {
  return dice[static_cast<int64_t>(std::floor(static_cast<double>(timeS) * hertz + dice.unit()))];
}

/// Smooth, from -1 to 1.
float waver(float timeS, float hertz, Dice dice) {
  const double beats = static_cast<double>(timeS) * hertz + dice.unit();
  const auto beat = static_cast<int64_t>(std::floor(beats));
  const float share = glm::smoothstep(0.0F, 1.0F, static_cast<float>(beats - std::floor(beats)));
  return glm::mix(dice[beat].spread(1), dice[beat + 1].spread(1), share);
}

/// A flame reddens as it sinks.
Color flame(float level) { return level * Color(1, std::pow(level, 0.2F), std::pow(level, 0.4F)); }

/// Steady, but for the share of its spells in which it stutters down to `low`.
float stutter(float timeS, float share, float hertz, float low, Dice dice) {
  const bool isFailing = beatAt(timeS, 2, dice["spell"]).unit() < share;
  return isFailing && beatAt(timeS, hertz, dice["strike"]).unit() < 0.5F ? low : 1;
}

}  // namespace

Color flickerAt(Flicker flicker, float timeS, Dice dice) {
  switch (flicker) {
    case Flicker::None: break;
    case Flicker::Candle: return flame(1 + 0.08F * waver(timeS, 1.5F, dice[0]) + 0.1F * waver(timeS, 9, dice[1]));
    case Flicker::Fire:
      return flame(1 + 0.14F * waver(timeS, 1.3F, dice[0]) + 0.17F * waver(timeS, 5, dice[1]) +
                   0.1F * waver(timeS, 12, dice[2]));
    case Flicker::Fluorescent:
      return Color(stutter(timeS, 0.2F, 20, 0.25F, dice) * (1 + 0.025F * waver(timeS, 17, dice[0])));
    case Flicker::Neon: return Color(stutter(timeS, 0.15F, 11, 0.05F, dice) * (1 + 0.04F * waver(timeS, 14, dice[0])));
    case Flicker::Tv: {
      const Dice cut = beatAt(timeS, 0.7F, dice["cut"]);
      const Color hue(cut[0].between(0.75F, 1.2F), cut[1].between(0.9F, 1.1F), cut[2].between(0.8F, 1.25F));
      return hue * cut[3].between(0.55F, 1.45F) * (1 + 0.15F * waver(timeS, 4, dice[0]));
    }
  }
  return Color(1);
}

}  // namespace backlot::kit
