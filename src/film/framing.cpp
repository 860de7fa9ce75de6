#include "film/framing.h"

#include "film/things.h"

namespace backlot::film {

Framing::Framing(const Field& field, const Reader& reader) {
  if (!field.isObject()) {
    names_ = field.isList() ? field.items(1, 100) : std::vector{field};
    return;
  }
  field.allowOnly("subject rectangle fill");
  const Field rectangle = field["rectangle"];
  rectangle.allowOnly("at sizeM yawDeg");
  names_ = field["subject"].oneOrMore();
  if (names_.empty() == !rectangle) field.fail(R"(needs a "subject" or a "rectangle", and not both)");
  for (int axis = 0; axis < 2 && rectangle; ++axis)
    sizeM_[axis] = rectangle["sizeM"].items(2, 2)[axis].numberIn(1e-3F, 1e4F);
  middle_ = motionIn(rectangle, "at", Sort::Point, reader);
  yawDeg_ = motionIn(rectangle, "yawDeg", Sort::Number, reader);
  fill_ = motionIn(field, "fill", Sort::Number, reader);
}

Framing::Subject Framing::at(const Now& now) const {
  constexpr float kUsualFill = 0.8F;
  Subject subject{.fill = std::max(fill_.number(now, kUsualFill), 0.01F)};
  for (const Field& name : names_)
    std::ranges::copy(now.things->cornersOf(name.text(), name), std::back_inserter(subject.corners));
  if (names_.empty()) {
    subject.facesDeg = yawDeg_.number(now);
    const Mat4 frame = placement(middle_.at(now), {0, *subject.facesDeg, 0}, Vec3(sizeM_ / 2.0F, 1));
    for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)})
      subject.corners.push_back(transformPoint(frame, Vec3(corner, 0)));
  }
  geometry::Bounds bounds;
  for (const Vec3 corner : subject.corners) bounds.add(corner);
  subject.middle = bounds.middle();
  return subject;
}

float Framing::Subject::distanceFor(const Mat3& view, Vec2 slopes) const {
  float distanceM = 0.02F;
  for (const Vec3 corner : corners) {
    const Vec3 seen = (corner - middle) * view;
    const Vec2 backM = glm::abs(Vec2(seen)) / (slopes * fill);
    distanceM = std::max(distanceM, seen.z + std::max(backM.x, backM.y));
  }
  return distanceM;
}

float Framing::Subject::slopeFrom(Vec3 from, float aspect) const {
  const Mat3 view(lookingAt(from, middle));
  float slope = 1e-3F;
  for (const Vec3 corner : corners) {
    const Vec3 seen = (corner - from) * view;
    slope = std::max(slope, std::max(std::abs(seen.x) / aspect, std::abs(seen.y)) / (std::max(-seen.z, 0.01F) * fill));
  }
  return slope;
}

}  // namespace backlot::film
