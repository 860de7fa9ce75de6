#include "film/walk.h"

#include <algorithm>

#include "film/ease.h"

namespace backlot::film {
namespace {

constexpr float kStrideM = 0.6F;
constexpr float kStepS = 0.52F;

}  // namespace

Walk::Walk(const Figure& figure, std::vector<Vec3> pointsM, float fromYawDeg, std::optional<float> toYawDeg)
    : figure_(&figure), pointsM_(std::move(pointsM)), alongM_{0}, yawsDeg_{fromYawDeg} {
  constexpr float kShuffleM = 0.45F;  // For less, nobody turns to face the way that they go.
  constexpr int kMostStrides = 100'000;
  for (size_t p = 1; p < pointsM_.size(); ++p)
    alongM_.push_back(alongM_.back() + glm::distance(pointsM_[p - 1], pointsM_[p]));
  const float lengthM = alongM_.back();
  strides_ = std::max(ceilToInt(std::min(lengthM / (kStrideM * figure.scale()), static_cast<float>(kMostStrides))), 1);
  const auto turnTo = [&](float yawDeg, float share) {
    yawsDeg_.push_back(yawsDeg_.back() + share * std::remainder(yawDeg - yawsDeg_.back(), 360.0F));
  };
  for (int step = 1; step <= strides_; ++step) {
    const Vec3 way = pointAt(lengthM * ratio(step, strides_)) - pointAt(lengthM * ratio(step - 1, strides_));
    lengthM < kShuffleM ? turnTo(toYawDeg.value_or(fromYawDeg), 0.5F) : turnTo(yawOf(way), 1);
  }
  // Part of the last turn is made in the step before it.
  const float leftDeg = std::remainder(toYawDeg.value_or(yawsDeg_.back()) - yawsDeg_.back(), 360.0F);
  yawsDeg_.back() += 0.25F * leftDeg;
  yawsDeg_.push_back(yawsDeg_.back() + 0.75F * leftDeg);
}

double Walk::usualSeconds() const { return static_cast<double>(strides_ + 1) * kStepS * std::sqrt(figure_->scale()); }

Vec3 Walk::pointAt(float alongM) const {
  const auto sharp = [&](float atM) {
    const size_t next = std::ranges::upper_bound(alongM_, atM) - alongM_.begin();
    if (next == 0 || next == alongM_.size()) return next == 0 ? pointsM_.front() : pointsM_.back();
    return glm::mix(pointsM_[next - 1], pointsM_[next],
                    (atM - alongM_[next - 1]) / (alongM_[next] - alongM_[next - 1]));
  };
  const float reachM = std::max(std::min({0.1F, alongM / 2, (alongM_.back() - alongM) / 2}), 0.0F);
  Vec3 sum(0);
  for (const float tap : {-2.0F, -1.0F, 0.0F, 1.0F, 2.0F}) sum += sharp(alongM + tap * reachM);
  return sum / 5.0F;
}

float Walk::yawDegAt(float phase) const {
  const int step = std::clamp(floorToInt(phase), 0, strides_);
  return glm::mix(yawsDeg_[step], yawsDeg_[step + 1], smoothly(phase - static_cast<float>(step)));
}

Vec3 Walk::printOf(int step, int leg) const {
  const int stride = std::clamp(step + 1, 0, strides_);
  const float yawDeg = stride == strides_ ? yawsDeg_.back() : yawsDeg_[stride];
  const bool isAtRest = stride == 0 || stride == strides_;
  return pointAt(alongM_.back() * ratio(stride, strides_)) +
         heading(yawDeg + (leg == 0 ? 90.0F : -90.0F)) * (isAtRest ? 0.118F : 0.085F) * figure_->scale();
}

Pose Walk::at(float share) const {
  const Figure& figure = *figure_;
  const auto strides = static_cast<float>(strides_);
  const float phase = share * (strides + 1);
  const int step = std::min(floorToInt(phase), strides_);
  const float swung = phase - static_cast<float>(step);
  // The body gathers speed through the first step and loses it through the last.
  const float gone =
      step == 0 ? square(swung) / 2 : (step == strides_ ? strides - square(1 - swung) / 2 : phase - 0.5F);
  const float vigour = saturate(alongM_.back() / strides / (kStrideM * figure.scale()));
  const float going = smoothly(std::min(phase, strides + 1 - phase));
  const float swing = vigour * going * std::cos(kPi * phase);  // 1 when the right foot leads.

  Pose pose = figure.standing(pointAt(alongM_.back() * gone / strides), yawDegAt(phase));
  pose.bobM = -figure.scale() * (0.008F * going + 0.036F * square(swing));
  const int lifted = step % 2;
  const float arc = std::sin(kPi * swung);
  const float liftM = figure.scale() * (0.025F + 0.075F * vigour) * arc * (1.3F - swung);
  figure.step(pose, lifted,
              glm::mix(printOf(step - 2, lifted), printOf(step, lifted), smoothly(swung)) + Vec3(0, liftM, 0),
              vigour * arc * (48 - 70 * swung));
  figure.step(pose, 1 - lifted, printOf(step - 1, 1 - lifted), 0);

  figure.bend(pose, "waist", {3 * going * vigour, -5 * swing, 0});
  figure.bend(pose, "neck", {-2 * going * vigour, 5 * swing, 0});
  figure.bend(pose, "left_shoulder", {3 - 19 * swing, 0, 0});
  figure.bend(pose, "right_shoulder", {3 + 19 * swing, 0, 0});
  figure.bend(pose, "left_elbow", {-14 - 7 * going - 9 * swing, 0, 0});
  figure.bend(pose, "right_elbow", {-14 - 7 * going + 9 * swing, 0, 0});
  return pose;
}

}  // namespace backlot::film
