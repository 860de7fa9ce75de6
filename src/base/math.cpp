#include "base/math.h"

#include <glm/ext/matrix_transform.hpp>
#include <initializer_list>

namespace backlot {

Mat4 placement(Vec3 at, Vec3 turnDeg, Vec3 scale) {
  Mat4 m = glm::translate(Mat4(1), at);
  for (const int axis : {1, 2, 0}) {
    if (turnDeg[axis] != 0) m = glm::rotate(m, glm::radians(turnDeg[axis]), Mat3(1)[axis]);
  }
  return glm::scale(m, scale);
}

Mat4 lookingAt(Vec3 from, Vec3 to) {
  const Vec3 back = unitOr(from - to, {0, 0, 1});
  const Vec3 right = unitOr(glm::cross(Vec3(0, 1, 0), back), {1, 0, 0});
  return {Vec4(right, 0), Vec4(glm::cross(back, right), 0), Vec4(back, 0), Vec4(from, 1)};
}

Mat4 inverseOf(const Mat4& m) { return glm::inverse(m); }

Mat3 normalMatrixOf(const Mat4& m) { return glm::transpose(glm::inverse(Mat3(m))); }

}  // namespace backlot
