// The pictures that a film's layers show, held to the gates of `film check`.
#pragma once

#include <map>

#include "scene/scene.h"

namespace backlot::reel {

class LayerGates {
 public:
  /// Frames are to be noted in order.
  void note(const scene::Scene& scene, int frame);

  // Each of these draws a few of every layer's pictures. It says what it found, or is an Error.

  /// A layer with padding must be clear at its edges, or a shadow or a glow is being cut off there.
  [[nodiscard]] std::string requirePadding() const;
  /// A page that looks the same throughout must be captured once.
  [[nodiscard]] std::string requireFewCaptures() const;

 private:
  struct Showing {
    int frame;
    image::SharedSheet sheet;
  };
  /// Up to a few, evenly chosen, with the first and the last.
  static std::vector<Showing> someOf(const std::vector<Showing>& all);

  std::map<std::string, std::vector<Showing>> layers_;  ///< By name, each time that its picture changes.
};

}  // namespace backlot::reel
