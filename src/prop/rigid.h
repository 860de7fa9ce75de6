// A body, and the world that it moves in, as Bullet wants them.
#pragma once

#include <btBulletDynamicsCommon.h>

#include "prop/collider.h"

namespace backlot::prop {

inline btVector3 toBullet(Vec3 v) { return {v.x, v.y, v.z}; }
inline Vec3 fromBullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

struct RigidWorld {
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, &solver, &configuration};
};

/// It is in its world for as long as it lives.
class Rigid {
 public:
  Rigid(RigidWorld& world, const scene::Body& body, const Mat4& pose);
  /// One that never moves, and leaves friction and bounce to what meets it. It borrows `shape`.
  Rigid(RigidWorld& world, btCollisionShape& shape);
  Rigid(const Rigid&) = delete;
  Rigid& operator=(const Rigid&) = delete;
  ~Rigid() { world_.dynamics.removeRigidBody(rigid_.get()); }

  btRigidBody* operator->() const { return rigid_.get(); }
  btRigidBody& operator*() const { return *rigid_; }
  /// Of the body's frame.
  [[nodiscard]] Mat4 pose() const;

 private:
  RigidWorld& world_;
  Mat4 principal_{1};  ///< Bullet moves a body by its centre of mass and its principal axes.
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  btCompoundShape compound_;
  std::unique_ptr<btRigidBody> rigid_;
};

}  // namespace backlot::prop
