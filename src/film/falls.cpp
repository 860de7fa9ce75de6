#include "film/falls.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "prop/water.h"

namespace backlot::film {
namespace {

constexpr double kLongestFloatS = 600;
constexpr size_t kMostDrops = 500;

/// Between two steps of a simulation. It stays at the last.
Mat4 poseAt(const std::vector<Mat4>& poses, double timeS) {
  const double steps = std::clamp(timeS * prop::kStepsASecond, 0.0, static_cast<double>(poses.size() - 1));
  const auto step = static_cast<size_t>(steps);
  const Mat4& before = poses[step];
  const Mat4& after = poses[std::min(step + 1, poses.size() - 1)];
  const auto share = static_cast<float>(steps - std::floor(steps));
  Mat4 pose = glm::mat4_cast(glm::slerp(glm::quat_cast(before), glm::quat_cast(after), share));
  pose[3] = glm::mix(before[3], after[3], share);
  return pose;
}

/// The node's own place is on the water's surface.
Act floatAct(const Field& field, const scene::Body& body, const Clock& clock) {
  field.allowOnly("at start depthM densityKgM3 waveHeightM wavePeriodS currentMps");
  const double releaseS = clock.time(field["at"], 0);
  prop::Tank tank;
  if (field["depthM"]) tank.waterHeightM = field["depthM"].numberIn(0, 1000);
  tank.densityKgM3 = field["densityKgM3"].numberIn(1, 20'000, tank.densityKgM3);
  tank.waveHeightM = field["waveHeightM"].numberIn(0, 10, 0);
  tank.wavePeriodS = field["wavePeriodS"].numberIn(0.5F, 20, tank.wavePeriodS);
  tank.currentMps = field["currentMps"].numberIn(-10, 10, 0);
  tank.start = field["start"].choice(prop::kStarts, tank.start);
  tank.seconds = static_cast<float>(std::clamp(clock.lengthS() - releaseS, 0.0, kLongestFloatS));
  const auto floating = std::make_shared<prop::Floating>(prop::floated(body, tank));
  return [=](Take& take, const Body& own, const Now& now) {
    take.scene.nodes[own.root].transform *=
        placement({0, -floating->waterHeightM, 0}) * poseAt(floating->poses, now.timeS - releaseS);
  };
}

}  // namespace

Act Falls::add(const Field& node, const std::shared_ptr<const scene::Body>& body, const Clock& clock) {
  if (node["drop"] && node["float"]) node.fail(R"(has a "drop" and a "float"; keep one)");
  if (node["float"]) return floatAct(node["float"], *body, clock);
  for (const char* key : {"scale", "on"}) {
    if (node[key]) node[key].fail("cannot go with a drop, which is simulated in the world at the prop's own size");
  }
  const Field field = node["drop"];
  field.allowOnly("at velocityMps spinDegS");
  const double releaseS = clock.time(field["at"], 0);
  const prop::Drop drop{.body = body,
                        .velocityMps = field["velocityMps"] ? field["velocityMps"].vec3() : Vec3(0),
                        .spinDegS = field["spinDegS"] ? field["spinDegS"].vec3() : Vec3(0)};
  return [=, this](Take& take, const Body& own, const Now& now) {
    if (const auto poses = poses_.find(own.root); poses != poses_.end()) {
      if (now.timeS >= releaseS) take.scene.nodes[own.root].transform = poseAt(poses->second, now.timeS - releaseS);
      return;
    }
    drops_.try_emplace(own.root, drop).first->second.releaseS = own.startS + releaseS;
    if (drops_.size() > kMostDrops) field.fail("makes more than 500 things drop in one scene, which is the limit");
  };
}

void Falls::simulate(double untilS, const std::function<geometry::Mesh()>& obstacles,
                     const std::function<scene::Scene(double)>& sceneAt) {
  if (drops_.empty()) return;
  std::vector<prop::Drop> drops;
  for (const auto& [node, drop] : drops_) {
    const Mat4 start = sceneAt(drop.releaseS).nodes[node].transform;
    drops.emplace_back(drop).start = start;
  }
  std::vector<std::vector<Mat4>> poses = prop::dropped(drops, obstacles(), untilS + 0.1);
  auto next = poses.begin();
  for (const auto& [node, drop] : drops_) poses_[node] = std::move(*next++);
}

}  // namespace backlot::film
