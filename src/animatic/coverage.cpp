#include "animatic/coverage.h"

#include <algorithm>

#include "set/shots.h"

namespace backlot::animatic {
namespace {

constexpr Vec3 kPlan(1, 0, 1);
constexpr Vec3 kUp(0, 1, 0);
constexpr float kAspect = 16.0F / 9;

float apartDeg(float a, float b) { return std::abs(std::remainder(a - b, 360.0F)); }

/// The prime lens that comes nearest to making the frame that high at that distance.
float lensFor(float heightM, float distanceM) {
  constexpr std::array kPrimes{18.0F, 21.0F, 24.0F, 28.0F, 32.0F, 35.0F,  40.0F, 45.0F,
                               50.0F, 58.0F, 65.0F, 75.0F, 85.0F, 100.0F, 135.0F};
  return std::ranges::min(kPrimes, {},
                          [&](float focalMm) { return std::abs(std::log(focalMm * heightM / (24 * distanceM))); });
}

/// The eyes are a third of the way down, and the face has room on the side that it looks to.
Setup framed(Vec3 fromM, Vec3 headM, Vec3 gazeAtM, float heightM, float cost) {
  const float distanceM = glm::distance(fromM, headM);
  const float focalMm = lensFor(heightM, distanceM);
  const float framedM = 24 * distanceM / focalMm;
  const Vec3 across = heading(yawOf(headM - fromM) + 90);
  const float roomM = std::copysign(0.15F * kAspect * framedM, glm::dot(across, gazeAtM - headM));
  return {fromM, headM + roomM * across - kUp * (0.5F * framedM - 0.14F - 0.07F * framedM), focalMm, cost};
}

std::vector<Setup> singlesOf(const Head& subject, const Head& other, float side, float heightM) {
  const float lineDeg = yawOf(other.middleM - subject.middleM);
  const float bestM = 0.75F + 1.2F * heightM;
  std::vector<Setup> setups;
  for (const float offDeg : {30.0F, 40.0F, 20.0F, 52.0F, 66.0F, 82.0F}) {
    for (const float share : {1.0F, 0.75F, 0.55F, 1.3F}) {
      // It rises or sinks part of the way to the other's eyes, so that the look meets the lens's height.
      const float riseM =
          subject.isLying ? 0.8F : std::clamp(0.35F * (other.middleM.y - subject.middleM.y), -0.15F, 0.25F);
      const Vec3 fromM = subject.middleM + bestM * share * heading(lineDeg + side * offDeg) + kUp * riseM;
      Setup setup = framed(fromM, subject.middleM, other.middleM, heightM,
                           std::abs(offDeg - 30) / 25 + 1.5F * std::abs(1 - share));
      const float otherM = std::max(glm::length((other.middleM - fromM) * kPlan), 0.31F);
      const float edgeDeg =
          apartDeg(yawOf(other.middleM - fromM), yawOf(setup.toM - fromM)) - glm::degrees(std::asin(0.3F / otherM));
      if (edgeDeg < glm::degrees(std::atan(12 * kAspect / setup.focalMm))) setup.cost += 4;
      setups.push_back(setup);
    }
  }
  return setups;
}

std::vector<Setup> overTheShouldersOf(const Head& subject, const Head& other, float side) {
  const float lineDeg = yawOf(other.middleM - subject.middleM);
  const float apartM = glm::length((other.middleM - subject.middleM) * kPlan);
  std::vector<Setup> setups;
  for (const float behindM : {1.1F, 0.85F, 1.4F}) {
    const float distanceM = apartM + behindM;
    const float heightM = 0.8F + 0.17F * distanceM;
    for (const float parting : {0.42F, 0.34F, 0.5F}) {
      // The two heads are to be that share of the frame's width apart.
      const float partedTangent = parting * kAspect * heightM / distanceM;
      const float asideM = std::min(1.15F * partedTangent * behindM * distanceM / std::max(apartM, 0.5F), 1.2F);
      const float riseM =
          0.03F +
          std::clamp(0.6F * (other.middleM.y - subject.middleM.y) * behindM / std::max(apartM, 0.5F), -0.1F, 0.25F);
      const Vec3 fromM =
          other.middleM + behindM * heading(lineDeg) + asideM * heading(lineDeg + side * 90) + kUp * riseM;
      setups.push_back(framed(fromM, subject.middleM, other.middleM, heightM,
                              std::abs(behindM - 1.1F) + 5 * std::abs(parting - 0.42F)));
    }
  }
  return setups;
}

Setup cheapestOf(const std::vector<Setup>& setups) { return std::ranges::min(setups, {}, &Setup::cost); }

}  // namespace

float sideOf(Vec3 pointM, Vec3 fromM, Vec3 toM) {
  return glm::dot(unitOr((pointM - (fromM + toM) / 2.0F) * kPlan, Vec3(0)), heading(yawOf(toM - fromM) + 90));
}

float Coverage::costOfSight(Vec3 fromM, const Head& subject, const std::vector<Head>& others) const {
  const Names without = set::leftOutFor(fromM, layout_);
  const Vec3 across = heading(yawOf(subject.middleM - fromM) + 90);
  const auto isHidden = [&](Vec2 off) {
    const Vec3 point = subject.middleM + off.x * across + off.y * kUp;
    return !set::isClear(fromM, point, without, layout_) || std::ranges::any_of(others, [&](const Head& other) {
      const geometry::Bounds head = geometry::Bounds{other.middleM, other.middleM}.grown(Vec3(0.12F));
      const geometry::Bounds body{other.middleM - Vec3(0.22F, 1, 0.22F), other.middleM + Vec3(0.22F, -0.16F, 0.22F)};
      return head.crosses(fromM, point) || body.crosses(fromM, point) || glm::distance(other.middleM, fromM) < 0.5F;
    });
  };
  if (isHidden({0, subject.isLying ? 0.12F : 0})) return 2 * kUsable;
  float cost = without.empty() ? 0 : 1.5F;
  for (const Vec2 off :
       {Vec2(-0.12F, 0), Vec2(0.12F, 0), Vec2(0, -0.2F), Vec2(0, -0.35F), Vec2(-0.25F, -0.2F), Vec2(0.25F, -0.2F)})
    cost += isHidden(off) ? 0.8F : 0;
  return cost + (fromM.y > layout_.room().sizeM.y - 0.15F && layout_.room().indoors ? kUsable : 0);
}

/// Whatever is within arm's length of the lens is a blot on the frame.
float Coverage::costOfClutter(const Setup& setup) const {
  const Names without = set::leftOutFor(setup.fromM, layout_);
  const Mat4 frame = lookingAt(setup.fromM, setup.toM);
  const float reachM = std::min(0.55F * glm::distance(setup.fromM, setup.toM), 1.2F);
  float cost = 0;
  for (const Vec2 place : {Vec2(-1, 0), Vec2(1, 0), Vec2(-1, -1), Vec2(0, -1), Vec2(1, -1)}) {
    const Vec3 point = transformPoint(frame, reachM * Vec3(Vec2(kAspect, 1) * place * 9.0F / setup.focalMm, -1));
    cost += set::isClear(setup.fromM, point, without, layout_) ? 0.0F : 1;
  }
  return cost;
}

std::vector<Setup> Coverage::twoShotsOf(const Head& subject, const Head& other, float side) const {
  const Vec3 between = other.middleM - subject.middleM;
  const float heightM = std::max((glm::length(between * kPlan) + 1.5F) / kAspect, std::abs(between.y) + 1.2F);
  const float topM = std::max(subject.middleM.y, other.middleM.y);
  const Vec3 middle = (subject.middleM + other.middleM) / 2.0F;
  std::vector<Setup> setups;
  for (const float offDeg : {80.0F, 95.0F, 65.0F, 112.0F, 50.0F, 130.0F}) {
    for (const float share : {1.0F, 0.75F, 1.25F, 0.55F}) {
      const float distanceM = 1.7F * heightM * share;
      const Vec3 fromM = middle + distanceM * heading(yawOf(between) + side * offDeg) +
                         kUp * (subject.isLying || other.isLying ? 0.4F : 0.05F);
      const Vec3 toM = middle * kPlan + kUp * (topM + 0.16F - 0.41F * heightM);
      setups.push_back(
          {fromM, toM, lensFor(heightM, distanceM), std::abs(offDeg - 82) / 25 + 1.5F * std::abs(1 - share)});
    }
  }
  return setups;
}

Setup Coverage::of(Size size, const Head& subject, const Head& other, float side, const std::vector<Head>& rest) const {
  std::vector<Setup> setups = size == Size::TwoShot ? twoShotsOf(subject, other, side)
                              : size == Size::OverTheShoulder
                                  ? overTheShouldersOf(subject, other, side)
                                  : singlesOf(subject, other, side, size == Size::Single ? 1.05F : 0.58F);
  std::vector<Head> others = rest;
  others.push_back(other);
  const float turnDeg = std::remainder(yawOf(other.middleM - subject.middleM) - subject.chestDeg, 360.0F);
  const float faceDeg = subject.chestDeg + std::clamp(turnDeg, -100.0F, 100.0F);
  for (Setup& setup : setups) {
    setup.cost += costOfSight(setup.fromM, subject, others) + costOfClutter(setup);
    if (size == Size::TwoShot) setup.cost += costOfSight(setup.fromM, other, rest) / 2;
    if (!subject.isLying)
      setup.cost += std::max(apartDeg(faceDeg, yawOf(setup.fromM - subject.middleM)) - 85, 0.0F) / 8;
  }
  return cheapestOf(setups);
}

Setup Coverage::following(const std::vector<Head>& path, Vec3 lastM, const std::vector<Head>& rest) const {
  constexpr int kAngles = 24;
  constexpr float kHeightM = 2.3F;
  Vec3 middle(0);
  for (const Head& head : path) middle += head.middleM / static_cast<float>(path.size());
  const float reachM = glm::length((path.back().middleM - path.front().middleM) * kPlan) / 2;
  std::vector<Setup> setups;
  for (int i = 0; i < 3 * kAngles; ++i) {
    const float yawDeg = 360 * ratio(i % kAngles, kAngles);
    const float distanceM = 0.5F * reachM + std::array{3.2F, 2.3F, 4.2F}[i / kAngles];
    const Vec3 fromM =
        middle * kPlan + distanceM * heading(yawDeg) +
        kUp * std::min(std::max(path.front().middleM.y, path.back().middleM.y), layout_.room().sizeM.y - 0.25F);
    Setup setup{fromM, middle, 0, apartDeg(yawDeg, yawOf(lastM - middle)) / 120 + (i < kAngles ? 0 : 0.3F)};
    float nearestM = distanceM;
    for (const Head& head : path) {
      setup.cost += std::min(costOfSight(fromM, head, rest), kUsable) / 3 +
                    apartDeg(head.chestDeg, yawOf(fromM - head.middleM)) / 500;
      nearestM = std::min(nearestM, glm::distance(fromM, head.middleM));
    }
    setup.cost += 4 * std::max(2.2F - nearestM, 0.0F);
    setup.focalMm = lensFor(kHeightM, glm::mix(nearestM, distanceM, 0.3F));
    setups.push_back(setup);
  }
  return cheapestOf(setups);
}

bool Coverage::sees(const set::Shot& shot, Vec3 headM) const {
  const Vec3 seen = transformPoint(inverseOf(lookingAt(shot.fromM, shot.toM)), headM);
  const float halfM = -seen.z * 0.85F * std::tan(glm::radians(shot.fovDeg / 2));
  return -seen.z > 2 && std::abs(seen.x) < kAspect * halfM && std::abs(seen.y) < halfM &&
         set::isClear(shot.fromM, headM, shot.without, layout_);
}

}  // namespace backlot::animatic
