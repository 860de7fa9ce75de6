#include "prop/water.h"

#include <algorithm>

#include "prop/mass.h"
#include "prop/rigid.h"

namespace backlot::prop {
namespace {

constexpr float kStepS = 1.0F / kStepsASecond;
/// A larger body is dropped and damped as one of this size is, or a ship would still be heaving when the test ends.
constexpr float kSlowestM = 3;

/// A deep-water wave on a current.
struct Water {
  [[nodiscard]] float phaseAt(Vec3 point, float timeS) const {
    return number() * (point.x - tank.currentMps * timeS) - rate() * timeS;
  }
  [[nodiscard]] float rate() const { return 2 * kPi / tank.wavePeriodS; }
  [[nodiscard]] float number() const { return square(rate()) / tank.gravityMps2; }

  [[nodiscard]] float heightAt(Vec3 point, float timeS) const {
    return levelM + (tank.waveHeightM > 0 ? tank.waveHeightM / 2 * std::cos(phaseAt(point, timeS)) : 0);
  }
  [[nodiscard]] Vec3 velocityAt(Vec3 point, float timeS) const {
    if (tank.waveHeightM == 0) return {tank.currentMps, 0, 0};
    const float speed = tank.waveHeightM / 2 * rate() * std::exp(number() * std::min(point.y - levelM, 0.0F));
    const float phase = phaseAt(point, timeS);
    return {tank.currentMps + speed * std::cos(phase), speed * std::sin(phase), 0};
  }

  const Tank& tank;
  float levelM;
};

/// The wet part of a body, about its centre of mass.
struct Wet {
  float volumeM3 = 0;
  Vec3 moment{0};    ///< Of that volume.
  Vec3 flow{0};      ///< The water's mean velocity through it.
  Vec3 swirl{0};     ///< The moment of the water's velocity past it.
  float spread = 0;  ///< Its second moment.
};

Wet wetOf(const std::vector<Parcel>& parcels, const Mat4& pose, const btRigidBody& body, const Water& water,
          float timeS) {
  const Vec3 up = Vec3(0, 1, 0) * Mat3(pose);
  const Vec3 center = fromBullet(body.getCenterOfMassPosition());
  Wet wet;
  for (const Parcel& parcel : parcels) {
    const Vec3 point = transformPoint(pose, parcel.centerM);
    // The slab with the same spread in height as the parcel, which is the parcel itself when that is level.
    const float thickM = glm::length(up * parcel.sidesM);
    const float share = saturate((water.heightAt(point, timeS) - point.y) / thickM + 0.5F);
    if (share == 0) continue;
    const float volume = share * parcel.volumeM3;
    const Vec3 arm = point - Vec3(0, (1 - share) * thickM / 2, 0) - center;
    const Vec3 flow = water.velocityAt(point, timeS);
    wet.volumeM3 += volume;
    wet.moment += volume * arm;
    wet.flow += volume * flow;
    wet.swirl += volume * glm::cross(arm, flow - fromBullet(body.getVelocityInLocalPoint(toBullet(arm))));
    wet.spread += volume * glm::dot(arm, arm);
  }
  if (wet.volumeM3 > 0) wet.flow /= wet.volumeM3;
  return wet;
}

Mat4 startOf(const Colliders& colliders, Start start, float levelM, float sizeM) {
  // Nothing is let go quite upright, or it would balance where it cannot stay.
  const Mat4 turn = placement(Vec3(0), {0.6F, 0, start == Start::Tipped ? 65 : 1.5F});
  geometry::Bounds bounds;
  for (const Collider& collider : colliders)
    bounds.add(geometry::boundsOf(geometry::transformed(scene::meshOf(collider), turn)));
  const float lowestM =
      start == Start::Submerged ? levelM - bounds.size().y - 0.3F * sizeM : levelM + 0.1F * std::min(sizeM, kSlowestM);
  return placement(Vec3(0, std::max(lowestM, 0.01F * sizeM), 0) - bounds.base()) * turn;
}

class Trial {
 public:
  Trial(const scene::Body& body, const Tank& tank, float sizeM, float levelM)
      : body_(body),
        water_{tank, levelM},
        parcels_(parcelsOf(body.colliders)),
        sizeM_(sizeM),
        rigid_(world_, body, startOf(body.colliders, tank.start, levelM, sizeM)) {
    rigid_->setActivationState(DISABLE_DEACTIVATION);
    world_.dynamics.setGravity({0, 0, 0});
  }

  [[nodiscard]] Mat4 pose() const { return rigid_.pose(); }
  [[nodiscard]] float volumeM3() const { return volumeOf(parcels_); }

  /// Gives the volume that was under water.
  float step(float timeS) {
    const Tank& tank = water_.tank;
    const Wet wet = wetOf(parcels_, pose(), *rigid_, water_, timeS);
    const float density = tank.densityKgM3 * body_.physics.displacementScale;
    const float massKg = body_.physics.massKg;
    // The water that moves with a body adds to its inertia, which also keeps a very light one from leaping.
    const float ownShare = massKg / (massKg + density * wet.volumeM3 / 2);
    const Vec3 up(0, ownShare * tank.gravityMps2, 0);
    rigid_->applyCentralForce(toBullet(up * (density * wet.volumeM3 - massKg)));
    rigid_->applyTorque(toBullet(glm::cross(density * wet.moment, up)));
    if (wet.volumeM3 > 0) drag(wet, ownShare * std::max(density, 0.2F * tank.densityKgM3) * wet.volumeM3 / massKg);
    world_.dynamics.stepSimulation(kStepS, 0);
    return wet.volumeM3;
  }

  [[nodiscard]] bool isAground() {
    for (int m = 0; m < world_.dispatcher.getNumManifolds(); ++m) {
      const btPersistentManifold& contacts = *world_.dispatcher.getManifoldByIndexInternal(m);
      for (int c = 0; c < contacts.getNumContacts(); ++c) {
        if (contacts.getContactPoint(c).getDistance() < 0.005F * sizeM_) return true;
      }
    }
    return false;
  }

 private:
  /// The velocities are eased toward the water's, which cannot overshoot as a force could.
  void drag(const Wet& wet, float grip) {
    const Vec3 slip = wet.flow - fromBullet(rigid_->getLinearVelocity());
    const float settling =
        0.8F * std::sqrt(water_.tank.gravityMps2 / std::min(sizeM_, kSlowestM)) + glm::length(slip) / sizeM_;
    const auto eased = [&](float rate) { return rate * kStepS / (1 + rate * kStepS); };
    rigid_->setLinearVelocity(rigid_->getLinearVelocity() + toBullet(slip * eased(grip * settling)));
    const Vec3 spin = wet.swirl / std::max(wet.spread, 1e-20F);
    rigid_->setAngularVelocity(rigid_->getAngularVelocity() + toBullet(spin * eased(grip * settling)));
  }

  const scene::Body& body_;
  Water water_;
  std::vector<Parcel> parcels_;
  float sizeM_;
  RigidWorld world_;
  btStaticPlaneShape plane_{{0, 1, 0}, 0};
  Rigid floor_{world_, plane_};
  Rigid rigid_;
};

}  // namespace

Floating floated(const scene::Body& body, const Tank& tank) {
  geometry::Bounds bounds;
  for (const Collider& collider : body.colliders) bounds.add(geometry::boundsOf(scene::meshOf(collider)));
  const float sizeM = glm::length(bounds.size());
  Floating result{.waterHeightM = tank.waterHeightM.value_or(2 * sizeM + tank.waveHeightM)};
  Trial trial(body, tank, sizeM, result.waterHeightM);
  const float volumeM3 = trial.volumeM3();
  result.mostLoadKg = tank.densityKgM3 * body.physics.displacementScale * volumeM3;

  const int steps = std::max(roundToInt(tank.seconds * kStepsASecond), 1);
  const int counted = std::min(steps, roundToInt((tank.waveHeightM > 0 ? tank.wavePeriodS : 1) * kStepsASecond));
  result.poses.push_back(trial.pose());
  for (int step = 0; step < steps; ++step) {
    const float wetM3 = trial.step(static_cast<float>(step) * kStepS);
    result.poses.push_back(trial.pose());
    if (step < steps - counted) continue;
    result.submergedFraction += wetM3 / volumeM3 / static_cast<float>(counted);
    result.tiltDeg +=
        glm::degrees(std::acos(std::clamp(result.poses.back()[1].y, -1.0F, 1.0F))) / static_cast<float>(counted);
  }
  result.submergedFraction = saturate(result.submergedFraction);
  result.isAground = trial.isAground();
  result.floats = !result.isAground && body.physics.massKg < result.mostLoadKg;
  return result;
}

}  // namespace backlot::prop
