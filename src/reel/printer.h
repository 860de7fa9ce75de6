// A film's frames as pictures, each with a key that says what it depends on.
#pragma once

#include <deque>

#include "reel/shutter.h"
#include "reel/steadying.h"
#include "scene/fingerprint.h"

namespace backlot::reel {

struct Quality {
  scene::Style style;
  bool isMaster = false;
  std::optional<int> samples;  ///< For a pixel, over the whole of the shutter.
  uint32_t seed = 0;
};

/// With the light traced as the shot's scene says, or else its timeline.
render::Settings renderingOf(const film::Film& film, const film::Shot& shot, render::Settings settings = {});

/// It draws at the size of the film's timeline. Asked in order, it draws nothing twice.
class Printer {
 public:
  /// It borrows `film`.
  Printer(film::Film& film, Quality quality);

  [[nodiscard]] film::Film& film() const { return film_; }
  [[nodiscard]] const scene::Style& style() const { return quality_.style; }

  /// Two frames with one key have the same picture. It draws nothing, and is an Error for a frame that cannot be drawn.
  std::string keyOf(int frame);
  /// Linear, before bloom, the view transform and layers.
  image::Image lightOf(int frame);
  /// All that its picture is made from.
  render::Latent latentOf(int frame);
  /// If the frame needs nothing that has not been drawn, lets its light go, so that it takes one render as any new
  /// frame does. Says whether it did.
  bool forgetIfKnown(int frame);

  render::Stopwatch watch;  ///< Of all that has been drawn.
  Warnings warnings;

 private:
  /// The frames of its shot that it is steadied against.
  [[nodiscard]] std::vector<int> neighboursOf(int frame) const;
  struct Plan {
    int frame;
    Opening opening;
    std::string key;
    float exposure;
  };
  Plan planOf(int frame);
  /// With the scene's exposure in it.
  image::View viewOf(int frame);
  /// At each moment at which its layers on the screen are drawn.
  std::vector<film::Moment> screensOf(int frame);
  std::shared_ptr<const Negative> negativeOf(int frame);

  film::Film& film_;
  Quality quality_;
  int samples_;
  int reach_;  ///< Of its neighbours.
  Shutter shutter_;
  std::string machine_;
  scene::Fingerprint fingerprint_;
  render::Renderer renderer_;
  render::Press press_;
  std::deque<Plan> plans_;  ///< The last few, as the negatives are.
  std::deque<std::pair<std::string, std::shared_ptr<const Negative>>> negatives_;
};

}  // namespace backlot::reel
