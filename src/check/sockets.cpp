// The rules for a piece's sockets.
#include <fmt/core.h>

#include <algorithm>

#include "check/built.h"
#include "geometry/contact.h"
#include "set/mannequin.h"
#include "set/placed.h"

namespace backlot::check {
namespace {

using geometry::Bounds;
using scene::Socket;
using scene::SocketKind;

std::string nameOf(const Socket& socket) {
  return fmt::format("the {}{} at {}", nameIn(scene::kSocketKinds, socket.kind),
                     socket.role.empty() ? "" : ":" + socket.role, textOf(socket.positionM));
}

/// Whether the piece has a face within reach of the upright line from `lowM` to `highM` over the point.
bool hasAFaceAt(const kit::Piece& piece, Vec3 point, float lowM, float highM, float reachM) {
  const Bounds column{point + Vec3(-reachM, lowM, -reachM), point + Vec3(reachM, highM, reachM)};
  return std::ranges::any_of(
      piece.limbs, [&](const kit::Limb& limb) { return geometry::enters(*limb.mesh, piece.frameOf(limb), column); });
}

/// How far the point is outside a spot, in plan. Negative inside.
float distanceFrom(const Socket& spot, Vec3 point) {
  const Vec3 local = transformPoint(inverseOf(placement(spot.positionM, {0, spot.yawDeg, 0})), point);
  if (spot.sizeM.x == 0) return glm::length(Vec2(local.x, local.z)) - spot.radiusM;
  const Vec2 beyond = glm::abs(Vec2(local.x, local.z)) - spot.sizeM / 2.0F;
  return glm::length(glm::max(beyond, 0.0F)) + std::min(std::max(beyond.x, beyond.y), 0.0F);
}

bool overlap(const Socket& a, const Socket& b) {
  constexpr float kSlackM = 0.005F;
  if (std::abs(a.positionM.y - b.positionM.y) > 0.04F) return false;
  if (a.sizeM.x == 0) return distanceFrom(b, a.positionM) < a.radiusM - kSlackM;
  if (b.sizeM.x == 0) return overlap(b, a);
  const auto volumeOf = [](const Socket& spot) {
    const Vec3 half(spot.sizeM.x / 2 - kSlackM, 1, spot.sizeM.y / 2 - kSlackM);
    const Mat4 frame = placement(spot.positionM, {0, spot.yawDeg, 0});
    return set::Volume{{-half, half}, frame, inverseOf(frame)};
  };
  return volumeOf(a).meets(volumeOf(b));
}

}  // namespace

void findBadSpots(const Built& built, Faults& faults) {
  constexpr float kTwoChairsM = 0.70F;
  const std::string where = built.recipe.source["sockets"].where();
  const std::vector<Socket>& sockets = built.piece.sockets;
  for (auto a = sockets.begin(); a != sockets.end(); ++a) {
    if (!a->isSurface()) continue;
    const bool isHard = a->role.empty() || a->role == "setting";
    if (isHard && !hasAFaceAt(built.piece, a->positionM, -0.02F, 0.02F, 0.03F))
      faults.push_back({"library.spot_afloat", where, nameOf(*a) + " is on no surface"});
    for (auto b = a + 1; b != sockets.end(); ++b) {
      if (!b->isSurface()) continue;
      if (overlap(*a, *b)) faults.push_back({"library.spots_overlap", where, nameOf(*a) + " overlaps " + nameOf(*b)});
      const float apartM = glm::distance(a->positionM, b->positionM);
      const bool shareASide = std::abs(std::remainder(a->yawDeg - b->yawDeg, 360.0F)) < 30;
      if (a->role == "setting" && b->role == "setting" && shareASide && apartM < kTwoChairsM - 1e-3F) {
        faults.push_back(
            {"library.settings_close", where,
             fmt::format("{} is {:.2f} m from the next, and two chairs need {:.2f}", nameOf(*a), apartM, kTwoChairsM)});
      }
    }
  }
}

void findBadSeats(const Built& built, set::PieceStore& figures, Faults& faults) {
  const std::string where = built.recipe.source["sockets"].where();
  for (const Socket& socket : built.piece.sockets) {
    if (socket.kind == SocketKind::Place || socket.kind == SocketKind::Grip) continue;
    const auto bears = [&](float alongM, float highM) {
      return hasAFaceAt(built.piece, socket.positionM + alongM * heading(socket.yawDeg), -0.2F, highM, 0.06F);
    };
    const float heightM = set::heightFor(socket);
    if (socket.kind != SocketKind::Use && !bears(0, socket.kind == SocketKind::Sleep ? 0.1F : -0.03F)) {
      faults.push_back({"library.seat_afloat", where, nameOf(socket) + " has nothing 0.1 m under it"});
    } else if (socket.kind == SocketKind::Sleep && !(bears(0.38F * heightM, 0.15F) && bears(-0.42F * heightM, 0.15F))) {
      faults.push_back(
          {"library.seat_afloat", where, nameOf(socket) + " leaves the mannequin's head or legs in the air"});
    } else if (const set::Fit fit = set::fitAt(socket, &built.piece, figures); !fit.clash.empty()) {
      faults.push_back(
          {"library.seat_tight", where,
           fmt::format("{} has no room for the {} of a mannequin {} m tall", nameOf(socket), fit.clash, heightM)});
    }
  }
}

}  // namespace backlot::check
