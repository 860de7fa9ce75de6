#include "script/blocking.h"

#include <fmt/core.h>

#include <algorithm>

#include "set/shots.h"

namespace backlot::script {
namespace {

using scene::SocketKind;

constexpr float kHeadroomM = 2.3F;  // Under this, as in a car or a bus, people sit.
constexpr float kApartM = 0.75F;
constexpr float kTalkingM = 1.25F;
constexpr size_t kMostPeople = 12;
constexpr Vec3 kPlan(1, 0, 1);

bool isSeen(Vec3 head, const set::Shot& shot, const set::Layout& layout) {
  const float offDeg = std::abs(std::remainder(yawOf(head - shot.fromM) - yawOf(shot.toM - shot.fromM), 360.0F));
  return offDeg < 0.68F * shot.fovDeg && set::isClear(shot.fromM, head, shot.without, layout);
}

/// Clear floor that the shot sees, nearest first to where it would frame a person best.
std::vector<Vec3> standingRoomIn(const set::Shot& shot, const set::Layout& layout) {
  constexpr float kFramedAtM = 5.2F;
  constexpr int kSteps = 12;
  const geometry::Bounds floor = layout.room().box().grown(Vec3(-0.35F, 0, -0.35F));
  const Vec3 best = glm::clamp((shot.fromM + unitOr((shot.toM - shot.fromM) * kPlan, {0, 0, -1}) * kFramedAtM) * kPlan,
                               floor.min, floor.max);
  std::vector<Vec3> points;
  for (int cell = 0; cell < square(2 * kSteps + 1); ++cell) {
    Vec3 point = best + 0.3F * Vec3(cell % (2 * kSteps + 1) - kSteps, 0, cell / (2 * kSteps + 1) - kSteps);
    if (glm::clamp(point, floor.min, floor.max) != point || glm::length((point - shot.fromM) * kPlan) < 3) continue;
    point.y = layout.groundHeight(point);
    const set::Volume body{{point + Vec3(-0.27F, 0.12F, -0.27F), point + Vec3(0.27F, 1.78F, 0.27F)}};
    const auto isThere = [&](const set::Placed& one) {
      return (!one.element.isShell() || one.element.isWall()) && one.box.meets(body.box) && one.enters(body);
    };
    if (std::ranges::none_of(layout.all(), isThere) && isSeen(point + Vec3(0, 1.5F, 0), shot, layout))
      points.push_back(point);
  }
  std::ranges::stable_sort(points, {}, [&](Vec3 point) { return glm::distance(point, best); });
  return points;
}

class Blocker {
 public:
  Blocker(const set::Set& set, const set::Layout& layout, const words::Vocabulary& vocabulary)
      : set_(set), layout_(layout), vocabulary_(vocabulary), floor_(standingRoomIn(set.shot(), layout)) {}

  /// Unless `mustHaveOne`, only one of the set's marks that suits them.
  std::optional<set::Mark> markFor(const Presence& person, bool mustHaveOne) {
    std::vector<words::Token> doing = words::tokenize(person.doing);
    const auto posture = vocabulary_.lexicon().postures.anywhereIn(doing);
    // "Stands" names no produce stand.
    const auto isTheVerb = [&](const words::Token& word) { return vocabulary_.lexicon().postures.has(word.base); };
    if (const auto verb = std::ranges::find_if(doing, isTheVerb); verb != doing.end()) doing.erase(verb);
    const set::Mark* best = nullptr;
    float most = -std::numeric_limits<float>::max();
    for (const set::Mark& mark : set_.marks) {
      const float score = scoreOf(mark, doing, posture ? std::optional(*posture->value) : std::nullopt);
      if (score > most && isFree(placeOf(mark), 0.4F)) std::tie(best, most) = std::pair(&mark, score);
    }
    if (most < 3 && !mustHaveOne) return std::nullopt;
    std::optional<set::Mark> mark = most < 3 ? onTheFloor() : std::nullopt;
    if (!mark && best != nullptr) mark = *best;
    if (!mark) return mark;
    taken_.push_back(placeOf(*mark));
    const set::Placed* owner = layout_.find(mark->element);
    lastFaces_ = owner == nullptr ? Vec3(0) : heading(owner->element.yawDeg + mark->yawDeg);
    return mark;
  }

  /// Those on the floor turn to the others, and a little to the camera.
  void turn(set::Mark& mark) const {
    Vec3 toward = 0.55F * unitOr((set_.shot().fromM - mark.positionM) * kPlan, {0, 0, 1});
    Vec3 others(0);
    for (const Vec3 point : taken_) others += (point - mark.positionM) * kPlan;
    toward += unitOr(others, Vec3(0));
    mark.yawDeg = std::round(yawOf(toward));
  }

 private:
  [[nodiscard]] Vec3 placeOf(const set::Mark& mark) const {
    const set::Placed* owner = layout_.find(mark.element);
    return owner == nullptr ? mark.positionM : owner->point(mark.positionM);
  }

  [[nodiscard]] bool isFree(Vec3 point, float apartM) const {
    return std::ranges::none_of(taken_, [&](Vec3 other) { return glm::length((other - point) * kPlan) < apartM; });
  }

  /// From 3, it is better than standing in the open.
  [[nodiscard]] float scoreOf(const set::Mark& mark, words::Tokens doing, std::optional<SocketKind> posture) const {
    const set::Placed* owner = layout_.find(mark.element);
    if (owner == nullptr) return 0;
    const bool isNamed = !owner->element.isOpening() && std::ranges::any_of(doing, [&](const words::Token& word) {
      return words::endsWithWords(words::keyOf(owner->recipe->name), word.base) ||
             (owner->recipe->answersTo(word.base) && !vocabulary_.lexicon().qualities.has(word.base));
    });
    const bool sitsByHabit = set_.room.sizeM.y < kHeadroomM && set_.room.indoors && !posture;
    const bool suits = (mark.kind == posture && (isNamed || posture != SocketKind::Use)) ||
                       (mark.kind == SocketKind::Sit && (sitsByHabit || (posture == SocketKind::Sleep && isNamed)));
    float score = (isNamed && (suits || !posture) ? 4.0F : 0) + (suits ? 3.6F : 0) -
                  (mark.kind == SocketKind::Sleep && !suits ? 4.0F : 0);
    // A seat is for lying on only when its piece has no better mark, however well the seat is seen.
    if (suits && posture == SocketKind::Sleep && mark.kind == SocketKind::Sit) score -= 2;
    const Vec3 head = set::headAt(mark, *owner);
    const float facesIt =
        glm::dot(heading(owner->element.yawDeg + mark.yawDeg), unitOr((set_.shot().fromM - head) * kPlan, {0, 0, 1}));
    score += (isSeen(head, set_.shot(), layout_) ? 0.6F : -0.5F) + 0.2F * facesIt;
    return score - (taken_.empty() ? 0 : std::min(0.08F * glm::distance(head, taken_.back()), 0.3F));
  }

  /// In talking distance of the last and not at their back, and not behind anyone as the camera sees them.
  std::optional<set::Mark> onTheFloor() {
    const Vec3 eye = set_.shot().fromM;
    const auto costOf = [&](const Vec3& point) {
      float cost = 0.004F * static_cast<float>(&point - floor_.data()) + (isFree(point, kApartM) ? 0.0F : 100.0F);
      for (const Vec3 other : taken_) {
        const float offDeg = std::abs(std::remainder(yawOf(point - eye) - yawOf(other - eye), 360.0F));
        cost += 0.3F * std::max(11 - offDeg, 0.0F);
      }
      if (taken_.empty()) return cost;
      const Vec3 fromTheLast = (point - taken_.back()) * kPlan;
      return cost + std::abs(glm::length(fromTheLast) - kTalkingM) +
             2 * std::max(-glm::dot(unitOr(fromTheLast, Vec3(0)), lastFaces_), 0.0F);
    };
    const auto best = std::ranges::min_element(floor_, {}, costOf);
    if (best == floor_.end() || !isFree(*best, kApartM)) return std::nullopt;
    return set::Mark{.id = fmt::format("standing_{}", taken_.size() + 1), .positionM = *best};
  }

  const set::Set& set_;
  const set::Layout& layout_;
  const words::Vocabulary& vocabulary_;
  std::vector<Vec3> floor_;
  std::vector<Vec3> taken_;
  Vec3 lastFaces_{0};  ///< Unless they are free to turn.
};

}  // namespace

std::vector<set::Mark> marksFor(const std::vector<Presence>& people, const set::Set& set, const set::Layout& layout,
                                const words::Vocabulary& vocabulary) {
  std::vector<set::Mark> marks;
  if (people.empty()) return marks;
  Blocker blocker(set, layout, vocabulary);
  // Those who have a place of their own take it first, and the rest gather round them.
  std::vector<std::optional<set::Mark>> own;
  for (const Presence& person : std::span(people).first(std::min(people.size(), kMostPeople)))
    own.push_back(blocker.markFor(person, false));
  for (std::optional<set::Mark>& mark : own) {
    if (!mark) mark = blocker.markFor(people[marks.size()], true);
    if (!mark) break;
    marks.push_back(std::move(*mark));
  }
  for (set::Mark& mark : marks) {
    if (mark.element.empty()) blocker.turn(mark);
  }
  return marks;
}

}  // namespace backlot::script
