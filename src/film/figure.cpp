#include "film/figure.h"

#include <algorithm>

#include "film/ease.h"

namespace backlot::film {
namespace {

constexpr std::array<std::string_view, 2> kHipsOut{"left_hip_out", "right_hip_out"};
constexpr std::array<std::string_view, 2> kHips{"left_hip", "right_hip"};
constexpr std::array<std::string_view, 2> kKnees{"left_knee", "right_knee"};
constexpr std::array<std::string_view, 2> kAnkles{"left_ankle", "right_ankle"};

glm::quat turnOf(Vec3 turnDeg) { return glm::quat_cast(placement(Vec3(0), turnDeg)); }

/// Opposite the third side.
float angleDegOf(float first, float second, float third) {
  return glm::degrees(
      std::acos(std::clamp((square(first) + square(second) - square(third)) / (2 * first * second), -1.0F, 1.0F)));
}

}  // namespace

Figure::Figure(float heightM, set::PieceStore& store)
    : piece_(&store.piece({set::kMannequin, {{"height", heightM}}})),
      scale_(heightM / 1.75F),
      rest_(posedAs(*piece_, Mat4(1))) {}

int Figure::limbOn(std::string_view joint) const {
  const auto found = std::ranges::find(piece_->limbs, joint, &kit::Limb::joint);
  if (found == piece_->limbs.end())
    throw Error("film.mannequin",
                std::string(set::kMannequin) + " has no joint \"" + std::string(joint) + "\", which a film needs");
  return static_cast<int>(found - piece_->limbs.begin());
}

Pose Figure::standing(Vec3 feetM, float yawDeg) const {
  Pose pose = rest_;
  pose.pelvisM += feetM;
  pose.turn = turnOf({0, yawDeg, 0});
  return pose;
}

Pose Figure::posedAs(const kit::Piece& other, const Mat4& frame) const {
  // The pelvis is no limb of its own, but the waist is square to it.
  const glm::quat pelvis = glm::quat_cast(other.limbs[limbOn("waist")].frame);
  const Vec4 hips = other.limbs[limbOn(kHipsOut[0])].frame[3] + other.limbs[limbOn(kHipsOut[1])].frame[3];
  Pose pose{frame * hips / 2.0F, glm::quat_cast(frame) * pelvis};
  for (const kit::Limb& limb : other.limbs)
    pose.joints.push_back(limb.parent == 0 ? glm::inverse(pelvis) * glm::quat_cast(limb.frame)
                                           : glm::quat_cast(limb.frame));
  return pose;
}

Pose Figure::between(const Pose& from, const Pose& to, float share) const {
  constexpr float kLeanDeg = 26;
  const float eased = smoothly(share);
  Pose pose{glm::mix(from.pelvisM, to.pelvisM, eased), glm::slerp(from.turn, to.turn, eased)};
  for (size_t i = 0; i < from.joints.size(); ++i)
    pose.joints.push_back(glm::slerp(from.joints[i], to.joints[i], eased));
  if (from.isLying() != to.isLying()) {
    // It sits on the way, and draws its knees up to swing them over the edge.
    const float folded = std::sin(kPi * eased);
    for (const int leg : {0, 1}) {
      bend(pose, kHips[leg], {-70, 0, 0}, folded);
      bend(pose, kKnees[leg], {95, 0, 0}, folded);
    }
  }
  const auto footOf = [&](const Pose& one) { return frameOf(one, limbOn(kAnkles[0]))[3].y; };
  pose.pelvisM.y += std::max(glm::mix(footOf(from), footOf(to), eased) - footOf(pose), 0.0F);
  const float drop = saturate(std::abs(from.pelvisM.y - to.pelvisM.y) / (0.3F * scale_));
  pose.joints[limbOn("waist")] *= turnOf({kLeanDeg * drop * square(std::sin(kPi * share)), 0, 0});
  return pose;
}

void Figure::bend(Pose& pose, std::string_view joint, Vec3 turnDeg, float share) const {
  glm::quat& turn = pose.joints[limbOn(joint)];
  turn = glm::slerp(turn, turnOf(turnDeg), share);
}

void Figure::step(Pose& pose, int leg, Vec3 soleM, float toeDeg) const {
  const auto lengthTo = [&](std::string_view joint) {
    return glm::length(Vec3(piece_->limbs[limbOn(joint)].frame[3]));
  };
  const float thighM = lengthTo(kKnees[leg]);
  const float shinM = lengthTo(kAnkles[leg]);
  const Vec3 ankle = soleM + Vec3(0, rest_.pelvisM.y - thighM - shinM, 0);
  const Vec3 reach = glm::inverse(pose.turn) * (ankle - Vec3(frameOf(pose, limbOn(kHipsOut[leg]))[3]));
  const float reachM = std::clamp(glm::length(reach), 0.2F * thighM, thighM + shinM);
  const float hipDeg = -glm::degrees(std::atan2(reach.z, glm::length(Vec2(reach)))) - angleDegOf(thighM, reachM, shinM);
  const float kneeDeg = 180 - angleDegOf(thighM, shinM, reachM);
  bend(pose, kHipsOut[leg], {0, 0, glm::degrees(std::atan2(reach.x, -reach.y))});
  bend(pose, kHips[leg], {hipDeg, 0, 0});
  bend(pose, kKnees[leg], {kneeDeg, 0, 0});
  bend(pose, kAnkles[leg], {toeDeg - hipDeg - kneeDeg, leg == 0 ? 6 : -6, 0});
}

Mat4 Figure::rootOf(const Pose& pose) const {
  Mat4 root = glm::mat4_cast(pose.turn);
  root[3] = Vec4(pose.pelvisM - pose.turn * rest_.pelvisM, 1);
  return root;
}

Mat4 Figure::localOf(const Pose& pose, int limb) const {
  Mat4 frame = glm::mat4_cast(pose.joints[limb]);
  frame[3] = piece_->limbs[limb].frame[3] + Vec4(0, limb == 0 ? pose.bobM : 0, 0, 0);
  return frame;
}

Mat4 Figure::frameOf(const Pose& pose, int limb) const {
  return limb < 0 ? rootOf(pose) : frameOf(pose, piece_->limbs[limb].parent) * localOf(pose, limb);
}

void Figure::apply(const Pose& pose, std::span<scene::Node> nodes) const {
  nodes.front().transform *= rootOf(pose);
  for (int limb = 0; limb < std::ssize(pose.joints); ++limb) nodes[limb + 1].transform = localOf(pose, limb);
}

}  // namespace backlot::film
