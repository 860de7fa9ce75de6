// Chooses the moments whose light makes one frame.
#pragma once

#include "film/film.h"
#include "render/renderer.h"

namespace backlot::reel {

/// It opens at its frame's time, and is shut by the end of its shot.
struct Opening {
  const film::Shot* shot = nullptr;
  film::Span span;
  int instants = 1;
  bool sweeps = false;  ///< The camera's move is blurred within each instant too.
};

class Shutter {
 public:
  /// It borrows `film`. A draft's is open only in a swish. `most` limits the instants of a frame.
  Shutter(film::Film& film, bool isDraft, bool isInked, int most)
      : film_(film), isDraft_(isDraft), isInked_(isInked), most_(most) {}

  /// With no more instants than its movement needs.
  [[nodiscard]] Opening openingOf(int frame);
  /// How many its layers on the screen need, which are drawn apart from the rest.
  [[nodiscard]] int instantsOfTheScreen(const Opening& opening);
  /// The last is the one nearest the middle.
  [[nodiscard]] render::Instant instantOf(const Opening& opening, int index);

 private:
  /// Of its bounds, and for 8 their middle.
  [[nodiscard]] Vec3 cornerOf(const geometry::KeyedMesh& mesh, unsigned corner);
  /// In pixels, of what is in the frame.
  [[nodiscard]] float travelOfThings(const film::Moment& from, const film::Moment& to);

  film::Film& film_;
  bool isDraft_;
  bool isInked_;
  int most_;
  std::map<uint64_t, geometry::Bounds> bounds_;  ///< By a mesh's key.
};

}  // namespace backlot::reel
