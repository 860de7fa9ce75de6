#include "prop/rigid.h"

namespace backlot::prop {
namespace {

btTransform transformOf(const Mat4& frame) {
  btTransform transform;
  transform.setFromOpenGLMatrix(&frame[0].x);
  return transform;
}

Mat4 frameOf(const btTransform& transform) {
  alignas(16) Mat4 frame;
  transform.getOpenGLMatrix(&frame[0].x);
  return frame;
}

std::unique_ptr<btCollisionShape> shapeOf(const Collider& collider) {
  std::unique_ptr<btCollisionShape> shape;
  if (collider.shape == ColliderShape::Sphere) return std::make_unique<btSphereShape>(collider.halfExtentsM.x);
  if (collider.shape == ColliderShape::Box) shape = std::make_unique<btBoxShape>(toBullet(collider.halfExtentsM));
  if (collider.shape == ColliderShape::Cylinder)
    shape = std::make_unique<btCylinderShape>(toBullet(collider.halfExtentsM));
  if (!shape) {
    auto hull = std::make_unique<btConvexHullShape>();
    for (const Vec3 point : collider.mesh->positions) hull->addPoint(toBullet(point));
    shape = std::move(hull);
  }
  shape->setMargin(std::min(0.002F, smallest(collider.halfExtentsM) / 4));
  return shape;
}

}  // namespace

Rigid::Rigid(RigidWorld& world, const scene::Body& body, const Mat4& pose)
    : world_(world), principal_(body.balance.axes) {
  principal_[3] = Vec4(body.balance.centerM, 1);
  for (const Collider& collider : body.colliders)
    compound_.addChildShape(transformOf(inverseOf(principal_) * collider.frame),
                            shapes_.emplace_back(shapeOf(collider)).get());
  rigid_ = std::make_unique<btRigidBody>(body.physics.massKg, nullptr, &compound_, toBullet(body.balance.inertiaKgM2));
  rigid_->setCenterOfMassTransform(transformOf(pose * principal_));
  rigid_->setFriction(body.physics.friction);
  rigid_->setRestitution(body.physics.restitution);
  world.dynamics.addRigidBody(rigid_.get());
}

Rigid::Rigid(RigidWorld& world, btCollisionShape& shape)
    : world_(world), rigid_(std::make_unique<btRigidBody>(0, nullptr, &shape)) {
  rigid_->setFriction(1);  // Bullet multiplies the two.
  rigid_->setRestitution(1);
  world.dynamics.addRigidBody(rigid_.get());
}

Mat4 Rigid::pose() const { return frameOf(rigid_->getCenterOfMassTransform()) * inverseOf(principal_); }

}  // namespace backlot::prop
