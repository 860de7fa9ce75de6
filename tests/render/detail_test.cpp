#include "scene/detail.h"

#include "render/rig.h"

namespace backlot::render {
namespace {

/// A cube that is red while it takes half of the frame's height or more, and green when less.
scene::Scene twoLevels() {
  scene::Scene scene;
  addBox(scene, Vec3(1), glowing({1, 0, 0}), {0, -0.5F, 0});
  scene::Node& node = scene.nodes.front();
  geometry::Mesh coarse = *node.mesh;
  for (geometry::Face& face : coarse.faces) face.slot = 1;
  node.lods = {{node.mesh, 0.5F}, {geometry::share(coarse), 0}};
  node.materials.push_back(1);
  scene.materials.push_back(glowing({0, 1, 0}));
  return scene;
}

Vec3 colorSeenBy(const scene::Camera& camera) { return lightOf(twoLevels(), camera, raw(33, 33, 1, 0)).at(16, 16); }

TEST(Detail, ALevelIsChosenByScreenHeight) {
  // With a lens of 90 degrees, the ball round a unit cube takes half of the height from the square root of 3 away.
  EXPECT_THAT(colorSeenBy(cameraAt({0, 0, 1.7F}, Vec3(0), 90)), IsNear(Vec3(1, 0, 0), 0.01F));
  EXPECT_THAT(colorSeenBy(cameraAt({0, 0, 1.76F}, Vec3(0), 90)), IsNear(Vec3(0, 1, 0), 0.01F));
}

TEST(Detail, LevelsCrossOverInTheTimeOfTheTrail) {
  for (const float sinceS : {0.07F, 0.175F, 0.28F, 0.36F}) {
    const auto placeAt = [](float timeS) { return Vec3(0, 0, std::sqrt(3.0F) + timeS); };
    scene::Camera camera = cameraAt(placeAt(sinceS), Vec3(0), 90);
    for (int step = 0; step < 20; ++step)
      camera.trailM.push_back(placeAt(sinceS - scene::kLodFadeS * ratio(2 * step + 1, 40)));
    const float done = saturate(sinceS / 0.35F);
    EXPECT_THAT(colorSeenBy(camera), IsNear(Vec3(1 - done, done, 0), 0.01F)) << sinceS;
  }
}

}  // namespace
}  // namespace backlot::render
