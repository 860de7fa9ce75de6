// An element with its piece built: something that can be measured against others.
#pragma once

#include <optional>

#include "set/piece_store.h"
#include "set/set.h"

namespace backlot::set {

using geometry::Bounds;

/// A box that is upright in a frame of its own.
struct Volume {
  Bounds box;
  Mat4 frame{1};
  Mat4 inverse{1};

  [[nodiscard]] bool meets(const Volume& other) const;
};

struct Placed {
  Placed(Element from, PieceStore& store);

  void moveTo(Vec3 originM, float yawDeg);

  /// In metres, about its origin and before it is turned.
  [[nodiscard]] Bounds extent() const { return {piece->bounds.min * element.scale, piece->bounds.max * element.scale}; }
  [[nodiscard]] Volume volume(const Bounds& local) const { return {local, frame, inverse}; }
  [[nodiscard]] Vec3 point(Vec3 local) const { return transformPoint(frame, local); }

  [[nodiscard]] bool isNature() const { return element.role == "nature"; }
  /// Flat enough that things stand on it as they do on the floor.
  [[nodiscard]] bool isRug() const;
  /// Whether any of it that is solid is in the volume.
  [[nodiscard]] bool enters(const Volume& other) const;
  /// Whether the two come within `marginM` of each other. Under 0, they must overlap by that much.
  [[nodiscard]] bool meets(const Placed& other, float marginM) const;
  [[nodiscard]] bool blocksSight(Vec3 from, Vec3 to) const;
  /// From its box, as seen from above.
  [[nodiscard]] float floorDistanceM(Vec3 to) const {
    return glm::length((to - glm::clamp(to, box.min, box.max)) * Vec3(1, 0, 1));
  }

  Element element;
  const kit::Recipe* recipe;
  const kit::Piece* piece;
  Mat4 frame{1};
  Mat4 inverse{1};
  Bounds box;  ///< In the set's frame.

  std::string rule;   ///< The id of the thing that it was placed for.
  std::string group;  ///< The id of the first element of those placed by each other.
};

}  // namespace backlot::set
