// A place on a thing where a person or another thing goes.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/field.h"
#include "base/math.h"

namespace backlot::scene {

enum class SocketKind { Sit, Sleep, Use, Place, Grip };

inline constexpr std::array<Named<SocketKind>, 5> kSocketKinds{{
    {"sit", SocketKind::Sit},
    {"sleep", SocketKind::Sleep},
    {"use", SocketKind::Use},
    {"place", SocketKind::Place},
    {"grip", SocketKind::Grip},
}};

/// In the frame of the thing that has it.
struct Socket {
  SocketKind kind = SocketKind::Place;
  std::string role;
  Vec3 positionM{0};  ///< The pelvis for sit and sleep, the feet for use, the surface for place, the palm for grip.
  float yawDeg = 0;
  float radiusM = 0;             ///< Of a round surface, a flame or a handle.
  Vec2 sizeM{0};                 ///< Of a rectangular surface.
  std::vector<Vec3> approaches;  ///< Places to stand, any one of which will do.

  [[nodiscard]] bool isLight() const { return kind == SocketKind::Place && role == "light"; }
  [[nodiscard]] bool isSurface() const { return kind == SocketKind::Place && !isLight(); }
};

/// `frame` must move, turn and scale evenly.
Socket moved(Socket socket, const Mat4& frame);

Socket readSocket(const Field& field);
Json toJson(const Socket& socket);

/// `sit_1`, `sit_2`, `use_vendor_1`: each one's kind and role, numbered.
Names namesOf(const std::vector<Socket>& sockets);

}  // namespace backlot::scene
