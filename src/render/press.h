// Makes layers' pictures ready to be read, and keeps those that are still in use.
#pragma once

#include <map>
#include <utility>

#include "scene/layer.h"

namespace backlot::render {

struct Proof {
  image::SharedTexture texture;  ///< As an `image::Print`, and filtered as one, in sRGB.
  Vec2 margin{0};                ///< How far its blur reaches past each side of the layer, as a share of that.
};

class Press {
 public:
  /// An effect is drawn at its own size, up to 1024 pixels a side.
  Proof proofOf(const scene::Layer& layer);
  /// Forgets what has not been asked for since the last.
  void sweep() { old_ = std::exchange(new_, {}); }

 private:
  const Proof& kept(uint64_t key, const std::function<Proof()>& make);

  std::map<uint64_t, Proof> old_;
  std::map<uint64_t, Proof> new_;
};

/// Takes the unit square to itself with those margins.
inline Mat4 grownBy(Vec2 margin) { return placement(Vec3(-margin, 0), Vec3(0), Vec3(1.0F + 2.0F * margin, 1)); }

}  // namespace backlot::render
