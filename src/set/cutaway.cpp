#include "set/cutaway.h"

#include "set/shots.h"

namespace backlot::set {

std::vector<Cutaway> cutawaysOf(const Layout& layout) {
  const Room& room = layout.room();
  if (!room.indoors) return {};
  std::vector<Cutaway> cutaways;
  const auto isOverhead = [&](const Placed& one) { return one.box.min.y > room.sizeM.y - 0.6F; };
  for (const auto& [name, side] : kSides) {
    const Vec3 outward = -inwardFrom(side);
    Cutaway& cutaway = cutaways.emplace_back(
        Cutaway{outward, glm::dot(outward, room.footOf(side)) - 0.1F, leftOutFor(room.footOf(side) + outward, layout)});
    for (const Placed& one : layout.all()) {
      if (one.element.isShell() && room.distanceFrom(side, one.box.middle()) < 0 &&
          !contains(cutaway.ids, one.element.id))
        cutaway.ids.push_back(one.element.id);
    }
  }
  Cutaway& roof = cutaways.emplace_back(Cutaway{{0, 1, 0}, room.sizeM.y - 0.05F});
  for (const Placed& one : layout.all()) {
    if (one.element.isShell() ? one.element.on == "ceiling" || isOverhead(one)
                              : one.element.on == "ceiling" && isOverhead(one))
      roof.ids.push_back(one.element.id);
  }
  return cutaways;
}

scene::Camera cameraAt(Vec3 from, Vec3 to, float fovDeg, const scene::Scene& scene, const Layout& layout) {
  scene::Camera camera{
      .name = "view", .frame = lookingAt(from, to), .fovDeg = fovDeg, .focusM = glm::distance(from, to)};
  for (const Cutaway& cutaway : cutawaysOf(layout)) {
    for (int n = 0; n < std::ssize(scene.nodes) && glm::dot(cutaway.outward, from) > cutaway.beyondM; ++n) {
      if (scene.nodes[n].parent < 0 && contains(cutaway.ids, scene.nodes[n].name)) camera.unseen.push_back(n);
    }
  }
  return camera;
}

}  // namespace backlot::set
