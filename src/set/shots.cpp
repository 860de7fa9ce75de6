#include "set/shots.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace backlot::set {
namespace {

using scene::SocketKind;

constexpr float kStandingHeadM = 1.58F;
constexpr size_t kMostSingles = 4;
constexpr size_t kMostTwoShots = 2;

/// Across and up from the head, most needed first.
const std::array<Vec2, 7> kInSight{
    {{0, 0}, {0, -0.3F}, {0, -0.15F}, {-0.1F, 0}, {0.1F, 0}, {-0.15F, -0.25F}, {0.15F, -0.25F}}};

struct Subject {
  const Placed* owner;
  Mark mark;
  Vec3 head;
  Vec3 focus;    ///< What a shot of it is centred on.
  float yawDeg;  ///< The side to shoot it from.
  float distanceM;
  bool isInProfile = false;
};

/// Someone at work is seen with the thing that they use: from the side, when that is large or at a wall.
Subject subjectOf(const Mark& mark, const Placed& owner, const Layout& layout) {
  const Vec3 head = headAt(mark, owner);
  const float facingDeg = owner.element.yawDeg + mark.yawDeg;
  if (mark.kind == SocketKind::Sit) return {&owner, mark, head, head - Vec3(0, 0.35F, 0), facingDeg, 2.5F};
  if (mark.kind == SocketKind::Sleep) return {&owner, mark, head, head, facingDeg + 180, 2.8F};
  const bool standsOnIt = mark.positionM.y > 0.1F;
  const bool isInProfile =
      !standsOnIt && (layout.sideBehind(owner) || owner.extent().size().y > 2 || owner.extent().size().z > 1.5F);
  const Vec3 chest = head - Vec3(0, 0.45F, 0);
  return {&owner,
          mark,
          head,
          isInProfile ? chest + 0.3F * heading(facingDeg) : chest,
          facingDeg + (isInProfile ? 180.0F : 0),
          3,
          isInProfile};
}

Shot wideOf(const Room& room) {
  const Vec3 size = room.sizeM;
  if (!room.indoors)
    return {"wide", {0.18F * size.x, 1.9F, 0.5F * size.z + 0.2F * size.x}, {0, 1.1F, -0.15F * size.z}, 42};
  // Behind the fourth wall, but not so far that the frame takes in the edge of the floor or of a side wall.
  const float back = std::min(0.3F * size.x, 1.7F);
  return {"wide", {0.17F * size.x, 1.55F, size.z / 2 + back}, {-0.05F * size.x, 1.1F, -size.z / 2}, 42};
}

/// The first camera round the subjects that sees them all, inside the room for choice.
std::optional<Shot> shotOf(const std::vector<const Subject*>& subjects, float fromYawDeg, float distanceM,
                           const Layout& layout) {
  Shot shot{.fovDeg = subjects.size() == 1 ? 32.0F : 36.0F};
  for (const Subject* subject : subjects) {
    shot.marks.push_back(subject->mark.id);
    shot.toM += subject->focus / static_cast<float>(subjects.size());
  }
  using Turns = std::array<float, 9>;
  const Turns turns = subjects.size() == 1 && subjects[0]->isInProfile ? Turns{95, -95, 75, -75, 55, -55, 30, -30, 10}
                                                                       : Turns{22, -22, 0, 45, -45, 70, -70, 95, -95};
  // How much of the face and chest must be in sight, and whether the camera may be beyond a wall.
  for (const auto& [points, throughAWall] :
       {std::pair(kInSight.size(), false), {kInSight.size(), true}, {2, false}, {2, true}, {1, false}, {1, true}}) {
    if (subjects.size() > 1 && points > 2) continue;
    for (const float turnDeg : turns) {
      for (const float share : {1.0F, 0.8F, 1.25F}) {
        shot.fromM = shot.toM + heading(fromYawDeg + turnDeg) * distanceM * share;
        shot.fromM.y = shot.toM.y + (subjects[0]->mark.kind == SocketKind::Sleep ? 0.9F : 0.38F);
        shot.without = leftOutFor(shot.fromM, layout);
        const Vec3 across = heading(fromYawDeg + turnDeg + 90);
        const auto sees = [&, wanted = std::span(kInSight).first(points)](const Subject* subject) {
          return !contains(shot.without, subject->owner->element.id) && std::ranges::all_of(wanted, [&](Vec2 point) {
            return isClear(shot.fromM, subject->head + point.x * across + Vec3(0, point.y, 0), shot.without, layout);
          });
        };
        if (shot.without.empty() != throughAWall && std::ranges::all_of(subjects, sees)) return shot;
      }
    }
  }
  return std::nullopt;
}

/// Named things first, then seats and beds before places to stand, and those near the middle first.
std::vector<Subject> subjectsOf(const Layout& layout, const Names& named) {
  std::vector<Subject> subjects;
  for (const Placed& owner : layout.all()) {
    const std::vector<Mark> marks = marksOf(owner);
    const bool isASeat = std::ranges::count(marks, SocketKind::Sit, &Mark::kind) > 0;
    for (const Mark& mark : marks) {
      const bool isTaken = mark.kind == SocketKind::Use && layout.isSatAt(owner.point(mark.positionM), owner);
      // What can be sat on or lain along is shot with a sitter.
      if (!isTaken && !(isASeat && mark.kind == SocketKind::Sleep)) subjects.push_back(subjectOf(mark, owner, layout));
    }
  }
  std::ranges::stable_sort(subjects, {}, [&](const Subject& one) {
    const Placed* company = layout.find(one.owner->element.with);
    const auto rank = [&](const Placed* thing) {
      return std::ranges::find(named, thing == nullptr ? "" : thing->rule) - named.begin();
    };
    // A named desk is shot at its chair.
    return std::tuple(one.mark.kind == SocketKind::Sit ? std::min(rank(one.owner), rank(company)) : rank(one.owner),
                      one.owner->element.isOpening(), one.mark.kind == SocketKind::Use, glm::length(one.head));
  });
  return subjects;
}

void addSingles(std::vector<Shot>& shots, const std::vector<Subject>& subjects, const Layout& layout) {
  std::vector<const kit::Recipe*> seen;
  for (const Subject& subject : subjects) {
    if (seen.size() == kMostSingles || (subject.owner->element.isOpening() && !seen.empty()) ||
        std::ranges::count(seen, subject.owner->recipe) > 0)
      continue;
    if (std::optional<Shot> shot = shotOf({&subject}, subject.yawDeg, subject.distanceM, layout)) {
      shot->id = "single_" + subject.owner->element.id;
      shots.push_back(std::move(*shot));
      seen.push_back(subject.owner->recipe);
    }
  }
}

/// Square to the line between them, on the side that they face, or else toward the middle of the set.
std::optional<Shot> twoShotOf(const Subject& a, const Subject& b, const Layout& layout) {
  const Vec3 between = (b.head - a.head) * Vec3(1, 0, 1);
  const Vec3 square(between.z, 0, -between.x);
  const Vec3 faced = heading(a.yawDeg) + heading(b.yawDeg) - 0.3F * unitOr(a.head * Vec3(1, 0, 1), {0, 0, -1});
  return shotOf({&a, &b}, yawOf(glm::dot(square, faced) < 0 ? -square : square), 1.9F + 0.7F * glm::length(between),
                layout);
}

void addTwoShots(std::vector<Shot>& shots, const std::vector<Subject>& subjects, const Layout& layout) {
  Names seen;
  for (const bool onlyCompanions : {true, false}) {
    for (auto a = subjects.begin(); a != subjects.end(); ++a) {
      for (auto b = a + 1; b != subjects.end() && seen.size() < kMostTwoShots && !contains(seen, a->owner->group);
           ++b) {
        const float apart = glm::length((b->head - a->head) * Vec3(1, 0, 1));
        const bool areCompanions = a->owner->group == b->owner->group && a->mark.kind == b->mark.kind;
        if (apart < 0.55F || apart > (onlyCompanions ? 2.2F : 3.5F) || areCompanions != onlyCompanions) continue;
        if (std::optional<Shot> shot = twoShotOf(*a, *b, layout)) {
          seen.push_back(a->owner->group);
          shot->id = fmt::format("two_shot_{}", seen.size());
          shots.push_back(std::move(*shot));
        }
      }
    }
  }
}

}  // namespace

bool isClear(Vec3 from, Vec3 to, const Names& without, const Layout& layout) {
  const Volume lens{Bounds{from, from}.grown(Vec3(0.22F))};
  return std::ranges::none_of(layout.all(), [&](const Placed& one) {
    const bool isScenery = one.element.isShell() && one.element.on == "floor";
    return !isScenery && !contains(without, one.element.id) && (one.blocksSight(from, to) || one.enters(lens));
  });
}

Vec3 headAt(const Mark& mark, const Layout& layout) {
  const Placed* owner = layout.find(mark.element);
  return owner != nullptr ? headAt(mark, *owner) : mark.positionM + Vec3(0, kStandingHeadM, 0);
}

std::optional<Shot> shotOfMarks(const std::vector<Mark>& marks, const Layout& layout) {
  constexpr float kFarthestApartM = 3.5F;
  std::vector<Subject> subjects;
  for (const Mark& mark : std::span(marks).first(std::min<size_t>(marks.size(), 2))) {
    const Vec3 head = headAt(mark, layout);
    const Placed* owner = layout.find(mark.element);
    subjects.push_back(owner != nullptr
                           ? subjectOf(mark, *owner, layout)
                           : Subject{&layout.all().front(), mark, head, head - Vec3(0, 0.3F, 0), mark.yawDeg, 2.7F});
  }
  if (subjects.empty()) return std::nullopt;
  const Subject& first = subjects.front();
  std::optional<Shot> shot;
  if (subjects.size() == 2 && glm::distance(first.head, subjects[1].head) < kFarthestApartM)
    shot = twoShotOf(first, subjects[1], layout);
  if (!shot) shot = shotOf({&first}, first.yawDeg, first.distanceM, layout);
  if (shot) shot->id = "closer";
  return shot;
}

std::vector<Mark> marksOf(const Placed& thing) {
  std::vector<Mark> marks;
  for (const scene::Socket& socket : thing.piece->sockets) {
    if (!isForAPerson(socket) || thing.element.isShell()) continue;
    marks.push_back({fmt::format("{}_{}_{}", thing.element.id.substr(0, 68), nameIn(scene::kSocketKinds, socket.kind),
                                 marks.size() + 1),
                     thing.element.id, socket.kind, socket.positionM, socket.yawDeg});
  }
  return marks;
}

Vec3 headAt(const Mark& mark, const Placed& owner) {
  const Vec3 at = owner.point(mark.positionM);
  if (mark.kind == SocketKind::Sleep)
    return at + 0.6F * heading(owner.element.yawDeg + mark.yawDeg) + Vec3(0, 0.25F, 0);
  return at + Vec3(0, mark.kind == SocketKind::Sit ? 0.68F : kStandingHeadM, 0);
}

std::vector<Shot> statedShots(const Brief& brief, const Room& room, const Scope& scope) {
  std::vector<Shot> shots;
  for (const ShotRule& rule : brief.shots)
    shots.push_back({rule.id, rule.from(scope), rule.to(scope), rule.fovDeg, {}, {}, rule.lens});
  if (std::ranges::count(shots, "wide", &Shot::id) == 0) shots.insert(shots.begin(), wideOf(room));
  return shots;
}

Names leftOutFor(Vec3 fromM, const Layout& layout) {
  Names ids;
  for (const auto& [name, side] : kSides) {
    if (layout.wallAt(side) == nullptr || layout.room().distanceFrom(side, fromM) > 0.1F) continue;
    for (const Placed& one : layout.all()) {
      const bool goes = one.element.isShell() ? &one == layout.wallAt(side)
                                              : layout.sideBehind(one) == side || contains(ids, one.element.on);
      if (goes && !contains(ids, one.element.id)) ids.push_back(one.element.id);
    }
  }
  return ids;
}

std::vector<Shot> coverage(const Layout& layout, const Names& subjects) {
  const std::vector<Subject> ranked = subjectsOf(layout, subjects);
  std::vector<Shot> shots;
  addSingles(shots, ranked, layout);
  addTwoShots(shots, ranked, layout);
  return shots;
}

}  // namespace backlot::set
