// One build of a piece, and the rules that it is held to.
#pragma once

#include <string>
#include <vector>

#include "set/piece_store.h"

namespace backlot::check {

struct Built {
  const kit::Recipe& recipe;
  const kit::Values& params;  ///< All of them.
  const kit::Piece& piece;
  const std::vector<kit::Solid>& solids;
};

struct Fault {
  std::string_view code;
  std::string where;  ///< In the kit. Faults with one code and one place are the same fault.
  std::string what;
};
using Faults = std::vector<Fault>;

void findAdrift(const Built& built, Faults& faults);
void findFlushFaces(const Built& built, Faults& faults);
void findOverreach(const Built& built, Faults& faults);
void findBadSpots(const Built& built, Faults& faults);
/// `figures` builds the mannequin.
void findBadSeats(const Built& built, set::PieceStore& figures, Faults& faults);

/// `[0.1, 0.74, 0]`
std::string textOf(Vec3 point);

}  // namespace backlot::check
