#include "support/models.h"

#include <fmt/core.h>

#include "formats/glb_writer.h"
#include "geometry/blocks.h"

namespace backlot {

using geometry::Bounds;
using geometry::Mesh;

Mesh blocks(const std::vector<Bounds>& boxes) {
  Mesh mesh;
  for (const Bounds& box : boxes) append(mesh, geometry::box(box.size(), 0), placement(box.base()));
  return mesh;
}

namespace {

std::vector<Bounds> onLegs(Vec2 sizeM, float topM) {
  const Vec3 half(sizeM.x / 2, 0, sizeM.y / 2);
  std::vector<Bounds> boxes{{-half + Vec3(0, topM - 0.04F, 0), half + Vec3(0, topM, 0)}};
  for (const Vec3 sign : {Vec3(1, 0, 1), Vec3(1, 0, -1), Vec3(-1, 0, 1), Vec3(-1, 0, -1)}) {
    const Vec3 foot = sign * (half - 0.03F);
    boxes.push_back(Bounds{foot, foot + Vec3(0, topM - 0.03F, 0)}.grown({0.02F, 0, 0.02F}));
  }
  return boxes;
}

}  // namespace

Mesh chairMesh() {
  std::vector<Bounds> boxes = onLegs(Vec2(0.44F), 0.45F);
  boxes.push_back({{-0.21F, 0.44F, -0.21F}, {0.21F, 0.9F, -0.18F}});
  return blocks(boxes);
}

Mesh tableMesh(Vec2 sizeM) { return blocks(onLegs(sizeM, 0.75F)); }

Mesh bookcaseMesh() {
  std::vector<Bounds> boxes{{{-0.45F, 0, -0.15F}, {-0.43F, 1.82F, 0.15F}},
                            {{0.43F, 0, -0.15F}, {0.45F, 1.82F, 0.15F}},
                            {{-0.44F, 0.01F, -0.149F}, {0.44F, 1.81F, -0.135F}}};
  for (int board = 0; board <= 6; ++board) {
    const float y = 0.3F * static_cast<float>(board);
    boxes.push_back({{-0.435F, y, -0.14F}, {0.435F, y + 0.02F, 0.149F}});
  }
  return blocks(boxes);
}

Mesh ballMesh(float radiusM, int sides, float lumps) {
  Mesh mesh;
  for (int row = 0; row <= sides; ++row) {
    for (int column = 0; column <= sides; ++column) {
      const float ring = row % sides == 0 ? 0 : std::sin(kPi * ratio(row, sides));
      const Vec3 way =
          ring * heading(360 * ratio(column % sides, sides)) + Vec3(0, std::cos(kPi * ratio(row, sides)), 0);
      mesh.positions.push_back(way * radiusM *
                               (1 + lumps * std::sin(5 * way.x) * std::sin(4 * way.y + 1) * std::cos(6 * way.z)));
      mesh.normals.push_back(way);
      mesh.uvs.emplace_back(ratio(column, sides), ratio(row, sides));
      if (row == sides || column == sides) continue;
      const int corner = row * (sides + 1) + column;
      if (row + 1 < sides) mesh.faces.push_back({{corner, corner + sides + 1, corner + sides + 2}});
      if (row > 0) mesh.faces.push_back({{corner, corner + sides + 2, corner + 1}});
    }
  }
  return mesh;
}

model::Model modelOf(Mesh mesh) {
  return {std::move(mesh), {{.name = "grey", .inputs = {.baseColor = Vec3(0.5F), .roughness = 0.8F}}}};
}

std::string objOf(const Mesh& mesh) {
  std::string text;
  for (const Vec3 p : mesh.positions) text += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
  for (const geometry::Face& face : mesh.faces)
    text += fmt::format("f {} {} {}\n", face.corners.x + 1, face.corners.y + 1, face.corners.z + 1);
  return text;
}

std::string glbOf(const model::Model& model) {
  scene::Scene scene{.materials = model.materials, .credits = model.credits};
  scene::Node& node = scene.nodes.emplace_back();
  node.mesh = geometry::share(model.mesh);
  for (int m = 0; m < std::ssize(model.materials); ++m) node.materials.push_back(m);
  return formats::writeGlb(scene);
}

}  // namespace backlot
