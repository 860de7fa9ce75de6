// Colliders as a package states them, and what can be asked of one.
#pragma once

#include <span>

#include "base/field.h"
#include "scene/body.h"

namespace backlot::prop {

using scene::Collider;
using scene::ColliderShape;
using Colliders = std::vector<Collider>;

constexpr size_t kMostColliders = 32;
constexpr size_t kMostHullPoints = 64;

Collider readCollider(const Field& field);
Json toJson(const Collider& collider);

/// XYZ Euler angles as three.js has them: about Z first, then Y, then X.
Mat3 turnOf(Vec3 rotationDeg);
Vec3 rotationDegOf(const Mat3& turn);

/// Round the points, given a little thickness if they lie in a plane.
Collider hullOf(std::span<const Vec3> points);

/// `frame` must move, turn and scale evenly.
Collider moved(Collider collider, const Mat4& frame);

/// Of a point in the body's frame, in the collider's.
inline Vec3 localTo(const Collider& collider, Vec3 point) {
  return (point - Vec3(collider.frame[3])) * Mat3(collider.frame);
}

/// Negative inside. Outside a hull, it is to the furthest plane, which may be less.
float distanceTo(const Collider& collider, Vec3 point);
float nearestOf(const Colliders& colliders, Vec3 point);
float volumeOf(const Collider& collider);

}  // namespace backlot::prop
