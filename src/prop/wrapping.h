// The least box, cylinder or sphere round some points.
#pragma once

#include "prop/collider.h"

namespace backlot::prop {

/// In that turn. A cylinder's axis is the turn's Y.
Collider wrappedAs(ColliderShape shape, std::span<const Vec3> points, const Mat3& turn);

/// The same turn with its `axis` as its Y.
Mat3 withAxisUp(const Mat3& turn, int axis);

/// Whichever shape is least, a box unless another is clearly less.
Collider wrapped(std::span<const Vec3> points, const Mat3& turn);

/// In the first of the turns, unless another is clearly better.
Collider wrappedAnyWay(std::span<const Vec3> points, const std::vector<Mat3>& turns);

/// Its X is the way that they spread most, and its Y the next.
Mat3 principalTurn(std::span<const Vec3> points);

/// The turn about Y in which they take least floor: none, unless that is clearly less.
Mat3 squaringTurn(std::span<const Vec3> points);

/// Round one part of a recipe, along its own sides.
Collider wrappedPart(const geometry::Mesh& part);

/// The same shape by the turn that is nearest to none.
Collider upright(Collider collider);

}  // namespace backlot::prop
