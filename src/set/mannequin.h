// The mannequin, posed where a person goes.
#pragma once

#include "scene/scene.h"
#include "set/piece_store.h"
#include "set/set.h"

namespace backlot::set {

inline constexpr const char* kMannequin = "kit.mannequin.mannequin";

struct Fit {
  const kit::Piece* figure = nullptr;
  Mat4 frame{1};      ///< In the frame of the socket's owner.
  std::string clash;  ///< The part of it that is in the owner in every pose that was tried. Empty when it fits.
};

/// 1.75 m, or less for a socket whose role is `child` or `baby`.
float heightFor(const scene::Socket& socket);

/// The pose in which it is clear of `owner` at a sit, sleep or use socket. `store` builds the mannequin.
Fit fitAt(const scene::Socket& socket, const kit::Piece* owner, PieceStore& store);

/// Adds one at each of those marks to the set's scene, in `colors` or each in another. `figures` builds them.
void addMannequins(scene::Scene& scene, const Set& set, const Names& marks, PieceStore& store, PieceStore& figures,
                   const std::vector<kit::Color>& colors = {});

/// The marks that a shot is of or, when it is of nobody, as a wide is, those of the set's singles.
Names marksIn(const Shot& shot, const Set& set);

}  // namespace backlot::set
