#include "film/rig.h"

#include <fmt/core.h>
#include <algorithm>

#include "film/framing.h"

namespace backlot::film {
namespace {

constexpr float kHalfGateMm = 12;
constexpr std::array<Named<Mount>, 3> kMounts{
    {{"target", Mount::Target}, {"orbit", Mount::Orbit}, {"free", Mount::Free}}};
constexpr std::array<Named<Vec3 CameraPose::*>, 2> kPoints{{{"from", &CameraPose::from}, {"to", &CameraPose::to}}};
constexpr std::array<Named<float CameraPose::*>, 6> kNumbers{{{"yawDeg", &CameraPose::yawDeg},
                                                              {"pitchDeg", &CameraPose::pitchDeg},
                                                              {"distanceM", &CameraPose::distanceM},
                                                              {"rollDeg", &CameraPose::rollDeg},
                                                              {"focalMm", &CameraPose::focalMm},
                                                              {"fStop", &CameraPose::fStop}}};

std::string channelsOf(Mount mount) {
  constexpr std::array kOwn{"from to", "to yawDeg pitchDeg distanceM", "from yawDeg pitchDeg"};
  return fmt::format("{} rollDeg focalMm", kOwn[static_cast<size_t>(mount)]);
}

/// Unless it is named, it is the one that has the fields that are given.
Mount mountOf(const Field& field) {
  const bool turns = field["yawDeg"] || field["pitchDeg"] || field["distanceM"];
  return field["kind"].choice(kMounts, !turns ? Mount::Target : (field["from"] ? Mount::Free : Mount::Orbit));
}

Mat3 viewOf(const CameraPose& pose, Mount mount) {
  return placement(Vec3(0), {mount == Mount::Free ? pose.pitchDeg : -pose.pitchDeg, pose.yawDeg, 0});
}

/// The yaw stays within half a turn of what it was.
void findAngles(CameraPose& pose, Mount mount) {
  const Vec3 back = unitOr(pose.from - pose.to, {0, 0, 1});
  pose.yawDeg += std::remainder(yawOf(back) - pose.yawDeg, 360.0F);
  pose.pitchDeg = glm::degrees(std::asin(std::clamp(mount == Mount::Free ? -back.y : back.y, -1.0F, 1.0F)));
  pose.distanceM = glm::distance(pose.from, pose.to);
}

void complete(CameraPose& pose, Mount mount) {
  if (mount == Mount::Target) findAngles(pose, mount);
  if (mount == Mount::Orbit) pose.from = pose.to + pose.distanceM * viewOf(pose, mount)[2];
  if (mount == Mount::Free) pose.to = pose.from - pose.distanceM * viewOf(pose, mount)[2];
}

void add(CameraPose& pose, const CameraPose& more, float share) {
  for (const auto& [key, point] : kPoints) pose.*point += share * more.*point;
  for (const auto& [key, number] : kNumbers) pose.*number += share * more.*number;
}

void take(CameraPose& pose, const set::Shot& shot, Mount mount) {
  pose = {.from = shot.fromM,
          .to = shot.toM,
          .yawDeg = pose.yawDeg,
          .focalMm = focalMmOf(shot.fovDeg),
          .fStop = shot.lens.fStop,
          .focusM = shot.lens.focusM};
  findAngles(pose, mount);
}

const set::Shot* shotNamed(const Field& name, const set::Set* set) {
  if (!name) return nullptr;
  if (set == nullptr) name.fail("names a shot of a set, and the scene has no set");
  Names known;
  for (const set::Shot& shot : set->shots) {
    if (shot.id == name.text()) return &shot;
    known.push_back(shot.id);
  }
  name.failUnknown("shot", name.text(), known);
}

/// What a setup or a move says of the pose.
class Steps {
 public:
  Steps(const Field& field, Mount mount, const set::Set* set, const Reader& reader)
      : mount_(mount),
        shot_(shotNamed(field["shot"], set)),
        fovDeg_(motionIn(field, "fovDeg", Sort::Number, reader)),
        focusesOnAPoint_(field["focus"].isText() || field["focus"].isList()),
        focus_(motionIn(field, "focus", focusesOnAPoint_ ? Sort::Point : Sort::Number, reader)),
        staysPut_(field["from"]),
        keepsItsYaw_(field["yawDeg"]) {
    for (size_t i = 0; i < kPoints.size(); ++i) points_[i] = motionIn(field, kPoints[i].first, Sort::Point, reader);
    for (size_t i = 0; i < kNumbers.size(); ++i) numbers_[i] = motionIn(field, kNumbers[i].first, Sort::Number, reader);
    if (field["frame"]) framing_.emplace(field["frame"], reader);
  }

  void operator()(CameraPose& pose, const Now& now, float aspect) const {
    if (shot_ != nullptr) take(pose, *shot_, mount_);
    for (size_t i = 0; i < kPoints.size(); ++i) pose.*kPoints[i].second = points_[i].at(now, pose.*kPoints[i].second);
    for (size_t i = 0; i < kNumbers.size(); ++i)
      pose.*kNumbers[i].second = numbers_[i].number(now, pose.*kNumbers[i].second);
    if (fovDeg_) pose.focalMm = focalMmOf(fovDeg_.number(now, fovDegOf(pose.focalMm)));
    complete(pose, mount_);
    if (framing_) fit(pose, framing_->at(now), aspect);
    if (!focus_) return;
    pose.focusOn = focusesOnAPoint_ ? std::optional(focus_.at(now)) : std::nullopt;
    pose.focusM =
        focusesOnAPoint_ ? std::nullopt : std::optional(focus_.number(now, pose.focusM.value_or(pose.distanceM)));
  }

 private:
  /// A camera that is told where to stand zooms. Any other keeps its lens and its angles, and moves.
  void fit(CameraPose& pose, const Framing::Subject& subject, float aspect) const {
    pose.to = subject.middle;
    pose.focusM.reset();
    if (staysPut_) {
      pose.focalMm = kHalfGateMm / subject.slopeFrom(pose.from, aspect);
      findAngles(pose, mount_);
      return;
    }
    if (subject.facesDeg && !keepsItsYaw_) {
      pose.yawDeg += std::remainder(*subject.facesDeg - pose.yawDeg, 360.0F);
      pose.pitchDeg = 0;
    }
    const Mat3 view = viewOf(pose, mount_);
    pose.distanceM = subject.distanceFor(view, Vec2(aspect, 1) * kHalfGateMm / std::max(pose.focalMm, 1.0F));
    pose.from = pose.to + pose.distanceM * view[2];
  }

  Mount mount_;
  const set::Shot* shot_;
  std::array<Motion, kPoints.size()> points_;
  std::array<Motion, kNumbers.size()> numbers_;
  Motion fovDeg_;
  bool focusesOnAPoint_;
  Motion focus_;
  std::optional<Framing> framing_;
  bool staysPut_;
  bool keepsItsYaw_;
};

/// One over the depth that is sharp, and one over the f-stop.
Vec2 ringsOf(const CameraPose& pose, Vec3 lookedAt, const Mat4& frame) {
  const float depthM = glm::dot(Vec3(frame[3]) - pose.focusOn.value_or(lookedAt), Vec3(frame[2]));
  return {1 / std::max(pose.focusM.value_or(depthM), 0.05F), pose.fStop > 0 ? 1 / std::max(pose.fStop, 0.1F) : 0};
}

}  // namespace

float fovDegOf(float focalMm) { return 2 * glm::degrees(std::atan(kHalfGateMm / std::clamp(focalMm, 1.0F, 5000.0F))); }
float focalMmOf(float fovDeg) { return kHalfGateMm / std::tan(glm::radians(std::clamp(fovDeg, 0.3F, 170.0F) / 2)); }

std::string kindOf(const Field& camera) { return nameIn(kMounts, mountOf(camera)); }

std::vector<std::pair<std::string, Vec3>> startOf(const Field& camera, const set::Set* set) {
  const Mount mount = mountOf(camera);
  CameraPose pose;
  if (set != nullptr && !camera["from"] && !camera["to"]) take(pose, set->shot(), mount);
  if (const set::Shot* shot = shotNamed(camera["shot"], set)) take(pose, *shot, mount);
  const std::string channels = " " + channelsOf(mount) + " fStop ";
  std::vector<std::pair<std::string, Vec3>> start;
  const auto add = [&](std::string_view key, Vec3 value) {
    if (channels.find(fmt::format(" {} ", key)) != std::string::npos) start.emplace_back(key, value);
  };
  for (const auto& [key, point] : kPoints) add(key, pose.*point);
  for (const auto& [key, number] : kNumbers) add(key, Vec3(pose.*number));
  return start;
}

Rig::Rig(const Field& field, const set::Set* set, const Reader& reader) : mount_(mountOf(field)) {
  const std::string ofASetup = channelsOf(mount_) + " fovDeg fStop focus shot frame";
  field.allowOnly(ofASetup + " kind moves drift shakeDeg without");
  if (set != nullptr && !field["from"] && !field["to"]) take(start_, set->shot(), mount_);
  first_ = Steps(field, mount_, set, reader);
  const std::vector<Pace> paces = pacesOf(field["moves"], reader.clock);
  for (const Field& move : field["moves"].items()) {
    move.allowOnly(ofASetup + " at seconds until ease");
    moves_.emplace_back(paces[moves_.size()], Steps(move, mount_, set, {reader.clock, reader.dice[moves_.size()]}));
  }
  const Field drift = field["drift"];
  drift.allowOnly(channelsOf(mount_));
  for (const auto& [key, point] : kPoints) drift_.*point = drift[key] ? drift[key].vec3() : Vec3(0);
  for (const auto& [key, number] : kNumbers) drift_.*number = drift[key].number(0);
  shakeDeg_ = motionIn(field, "shakeDeg", Sort::Triple, reader);
}

scene::Camera Rig::at(const Now& now, float aspect) const {
  std::vector<CameraPose> bound{start_};
  first_(bound.front(), now, aspect);
  CameraPose pose = bound.front();
  for (const auto& [pace, setup] : moves_) {
    CameraPose next = bound.back();
    setup(next, now, aspect);
    CameraPose step = next;
    add(step, bound.back(), -1);
    add(pose, step, pace.shareAt(now.timeS));
    bound.push_back(next);
  }
  add(pose, drift_, static_cast<float>(now.timeS));
  complete(pose, mount_);

  Mat4 frame(viewOf(pose, mount_));
  frame[3] = Vec4(pose.from, 1);
  frame *= placement(Vec3(0), shakeDeg_.at(now) + Vec3(0, 0, pose.rollDeg));
  // The lens's rings are blended, and not its distances: so a focus pull is even, and an aperture opens from nothing.
  const auto ringsAt = [&](size_t i) { return ringsOf(bound[i], pose.to, frame); };
  Vec2 rings = ringsAt(0);
  for (size_t i = 0; i < moves_.size(); ++i)
    rings += moves_[i].first.shareAt(now.timeS) * (ringsAt(i + 1) - ringsAt(i));
  return {.frame = frame,
          .fovDeg = fovDegOf(pose.focalMm),
          .fStop = rings.y > 1e-3F ? 1 / rings.y : 0,
          .focusM = 1 / std::max(rings.x, 1e-4F)};
}

}  // namespace backlot::film
