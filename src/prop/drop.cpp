#include "prop/drop.h"

#include <algorithm>

#include "prop/rigid.h"
#include "prop/water.h"

namespace backlot::prop {

std::vector<std::vector<Mat4>> dropped(const std::vector<Drop>& drops, const geometry::Mesh& obstacles, double untilS) {
  constexpr double kLongestFallS = 30;
  constexpr int kSubsteps = 4;  // So that a small thing cannot pass a thin one between two steps.
  constexpr float kSubstepS = 1.0F / (kSubsteps * kStepsASecond);
  btTriangleMesh triangles;
  for (const geometry::Face& face : obstacles.faces) {
    const auto corner = [&](int i) { return toBullet(obstacles.positions[face.corners[i]]); };
    triangles.addTriangle(corner(0), corner(1), corner(2));
  }
  if (obstacles.faces.empty()) triangles.addTriangle({0, 0, 0}, {0, 0, 0}, {0, 0, 0});
  btBvhTriangleMeshShape ground(&triangles, true);
  ground.setMargin(0.001F);
  RigidWorld world;
  world.dynamics.setGravity({0, -9.81F, 0});
  const Rigid still(world, ground);

  const auto [first, last] = std::ranges::minmax_element(drops, {}, &Drop::releaseS);
  std::vector<std::unique_ptr<Rigid>> rigids(drops.size());
  std::vector<std::vector<Mat4>> poses(drops.size());
  bool isAtRest = false;
  for (int step = 0; !isAtRest; ++step) {
    const double timeS = first->releaseS + (step + 0.5) / kStepsASecond;
    isAtRest = timeS > last->releaseS;
    for (size_t i = 0; i < drops.size(); ++i) {
      if (timeS < drops[i].releaseS) continue;
      if (!rigids[i]) {
        const Rigid& rigid = *(rigids[i] = std::make_unique<Rigid>(world, *drops[i].body, drops[i].start));
        rigid->setLinearVelocity(toBullet(drops[i].velocityMps));
        rigid->setAngularVelocity(toBullet(glm::radians(drops[i].spinDegS)));
        rigid->setDamping(0, 0.25F);
        rigid->setSleepingThresholds(0.02F, 0.1F);
      }
      poses[i].push_back(rigids[i]->pose());
      isAtRest = isAtRest && (!(*rigids[i])->isActive() || timeS > last->releaseS + kLongestFallS);
    }
    isAtRest = isAtRest || (timeS > untilS && timeS > last->releaseS);
    for (int substep = 0; substep < kSubsteps; ++substep) world.dynamics.stepSimulation(kSubstepS, 0);
  }
  return poses;
}

}  // namespace backlot::prop
