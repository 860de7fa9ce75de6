// Brings a model into Backlot's space: metres, Y up, standing on the floor with its footprint about the origin.
#pragma once

#include <optional>

#include "base/error.h"
#include "model/model.h"

namespace backlot::model {

/// A model that is longer than this is more often in other units than truly so large.
constexpr float kLongestLikelyM = 60;
constexpr float kLongestPropM = 1000;

struct Framing {
  std::string units = "auto";
  std::optional<float> heightM;  ///< Wins over the units.
  std::string up = "y";          ///< The file's axis that points up.
  float yawDeg = 0;              ///< Turns it once it is upright.
  bool dropsDebris = false;
  bool cutsGround = false;
};

/// From `units`, `height`, `up`, `yaw`, `tidy`, `dropDebris` and `cutGround`, over `base`.
Framing readFraming(const Field& field, Framing base = {});
Json toJson(const Framing& framing);

struct Framed {
  Model model;        ///< Welded, with no face that has no area.
  std::string units;  ///< That were taken; "height" when that set its size.
  Mat4 transform{1};  ///< From the file's space, but for the levelling of a ground.
};

/// An Error when it comes out under 1 cm or over `longestM`, or over kLongestLikelyM by units that were guessed.
/// `source` names it.
Framed framed(Model model, const Framing& framing, const std::string& source, Warnings& warnings,
              float longestM = kLongestLikelyM);

}  // namespace backlot::model
