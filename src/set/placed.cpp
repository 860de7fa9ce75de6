#include "set/placed.h"

#include <algorithm>

namespace backlot::set {
namespace {

/// Boxes that turn only about Y are apart just when an axis of one of them parts them.
bool boxesMeet(const Bounds& a, const Mat4& aToB, const Bounds& b, const Mat4& bToA) {
  return a.transformed(aToB).meets(b) && b.transformed(bToA).meets(a);
}

}  // namespace

bool Volume::meets(const Volume& other) const {
  return boxesMeet(box, other.inverse * frame, other.box, inverse * other.frame);
}

Placed::Placed(Element from, PieceStore& store)
    : element(std::move(from)), recipe(&store.recipes().at(element.piece.ref)), piece(&store.piece(element.piece)) {
  moveTo(element.originM, element.yawDeg);
}

void Placed::moveTo(Vec3 originM, float yawDeg) {
  element.originM = originM;
  element.yawDeg = yawDeg;
  frame = element.frame();
  inverse = inverseOf(frame);
  box = piece->bounds.transformed(frame);
}

bool Placed::isRug() const { return element.on == "floor" && extent().size().y < 0.03F && !element.isShell(); }

bool Placed::enters(const Volume& other) const {
  if (!volume(piece->bounds).meets(other)) return false;
  const Mat4 toOther = other.inverse * frame;
  const Bounds reach = other.box.transformed(inverse * other.frame);
  return std::ranges::any_of(piece->cover, [&](const Bounds& part) {
    return part.meets(reach) && part.transformed(toOther).meets(other.box);
  });
}

bool Placed::meets(const Placed& other, float marginM) const {
  const Vec3 margin(marginM / element.scale);
  if (!box.grown(Vec3(std::max(marginM, 0.0F))).meets(other.box)) return false;
  const Mat4 toOther = other.inverse * frame;
  const Mat4 fromOther = inverse * other.frame;
  // A sheet thinner than the margin must still count, so the margin moves the test, not the box's faces past each
  // other.
  const auto within = [&](const Bounds& a, const Bounds& b, Vec3 by) {
    return smallest(glm::min(a.max - b.min, b.max - a.min) + by) > 0;
  };
  std::vector<std::pair<Bounds, const Bounds*>> theirs;
  for (const Bounds& part : other.piece->cover) {
    if (const Bounds here = part.transformed(fromOther); within(here, piece->bounds, margin))
      theirs.emplace_back(here, &part);
  }
  Bounds reach;
  for (const auto& [here, part] : theirs) reach.add(here);
  return std::ranges::any_of(piece->cover, [&](const Bounds& mine) {
    if (!within(mine, reach, margin)) return false;
    const Bounds there = mine.transformed(toOther);
    return std::ranges::any_of(theirs, [&](const auto& part) {
      return within(mine, part.first, margin) && within(there, *part.second, Vec3(marginM / other.element.scale));
    });
  });
}

bool Placed::blocksSight(Vec3 from, Vec3 to) const {
  if (!box.crosses(from, to)) return false;
  from = transformPoint(inverse, from);
  to = transformPoint(inverse, to);
  return std::ranges::any_of(piece->cover, [&](Bounds part) {
    part.max.y = std::min(part.max.y, piece->seeThroughToM);
    return !part.empty() && part.crosses(from, to);
  });
}

}  // namespace backlot::set
