#include "render/marcher.h"

#include "render/own_passes.h"

namespace backlot::render {

Marcher::Marcher(const scene::Scene& scene, const scene::Camera& camera, glm::ivec2 size) {
  for (const scene::Pass& pass : scene.screen.passes) {
    if (drawsLitSurfaces(pass) && portIn(pass.shader->program->outputs, "out_met") != nullptr)
      machines_.emplace_back(shaders_.emplace_back(aimed(*pass.shader, camera, size)));
  }
}

std::vector<Vec3> Marcher::march(std::span<kernel::Ray> rays) const {
  std::vector<Vec3> normals(rays.size(), Vec3(0));
  std::vector<size_t> going;
  for (size_t i = 0; i < rays.size(); ++i) {
    if (rays[i].length > 0) going.push_back(i);
  }
  for (const shader::Machines& machines : machines_) {
    machines.use([&](shader::Machine& machine) {
      const shader::Port* from = machine.input("in_from");
      const shader::Port* way = machine.input("in_way");
      const shader::Port* reach = machine.input("in_reach");
      const shader::Port& met = machine.output("out_met");
      const auto fill = [&](int lane, size_t i, Vec2 /*nudge*/) {
        machine.put(from, lane, rays[going[i]].origin);
        machine.put(way, lane, rays[going[i]].direction);
        machine.put(reach, lane, rays[going[i]].length);
      };
      machine.each(going.size(), fill, [&](int lane, size_t i) {
        const Vec4 found = machine.get<4>(met, lane);
        if (!(found.w > 0)) return;
        rays[going[i]].length = found.w;
        normals[going[i]] = unitOr(Vec3(found), -rays[going[i]].direction);
      });
    });
  }
  return normals;
}

void Marcher::occlude(std::span<kernel::ShadowRay> shadows) const {
  std::vector<kernel::Ray> rays;
  for (const kernel::ShadowRay& shadow : shadows)
    rays.push_back({shadow.ray.origin, shadow.ray.direction, largest(shadow.light) > 0 ? shadow.ray.length : 0});
  const std::vector<Vec3> normals = march(rays);
  for (size_t i = 0; i < shadows.size(); ++i) {
    if (normals[i] != Vec3(0)) shadows[i].light = Vec3(0);
  }
}

}  // namespace backlot::render
