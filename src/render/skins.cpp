#include "render/skins.h"

#include "render/material_outputs.h"
#include "scene/maps.h"

namespace backlot::render {
namespace {

using surface::Principled;

class Skin {
 public:
  explicit Skin(shader::Machine& machine) : machine_(machine), material_(machine) {
    for (size_t i = 0; i < numbers_.size(); ++i) numbers_[i] = machine.input(kMaterialNumbers[i].input);
  }

  void put(int lane, const Spot& spot, Vec2 nudge) const {
    const Principled& inputs = spot.surface->inputs;
    const Vec3 steps(1, nudge);
    machine_.put(position_, lane, spot.world * steps);
    machine_.put(local_, lane, spot.local * steps);
    machine_.put(uv_, lane, Vec2(spot.uv * steps));
    machine_.put(view_, lane, spot.view);
    machine_.put(pixel_, lane, spot.widthM);
    machine_.put(normal_, lane, spot.surface->normal);
    machine_.put(color_, lane, inputs.baseColor);
    machine_.put(emission_, lane, spot.surface->emission());
    for (size_t i = 0; i < numbers_.size(); ++i) machine_.put(numbers_[i], lane, inputs.*kMaterialNumbers[i].field);
  }

  void get(int lane, kernel::Surface& surface) const {
    Principled& inputs = surface.inputs;
    surface.normal = unitOr(machine_.get<3>(newNormal_, lane), surface.normal);
    material_.get(lane, inputs);
    if (machine_.get(discarded_, lane).x > 0) inputs.alpha = 0;
    if (machine_.get(isUnlit_, lane).x > 0)
      inputs = {.baseColor = Vec3(0),
                .roughness = 1,
                .alpha = inputs.alpha,
                .specularIorLevel = 0,
                .emissionColor = inputs.emissionColor,
                .emissionStrength = 1};
  }

 private:
  using Port = shader::Port;
  shader::Machine& machine_;
  MaterialOutputs material_;
  const Port* position_ = machine_.input("in_position");
  const Port* local_ = machine_.input("in_local");
  const Port* uv_ = machine_.input("in_uv");
  const Port* view_ = machine_.input("in_view");
  const Port* pixel_ = machine_.input("in_pixel");
  const Port* normal_ = machine_.input("in_normal");
  const Port* color_ = machine_.input("in_baseColor");
  const Port* emission_ = machine_.input("in_emission");
  const Port& newNormal_ = machine_.output("out_normal");
  const Port& isUnlit_ = machine_.output("out_isUnlit");
  const Port& discarded_ = machine_.output("discarded");
  std::array<const Port*, kMaterialNumbers.size()> numbers_{};
};

}  // namespace

Spot spotOf(const geometry::Mesh& mesh, const kernel::Hit& hit, const std::array<Vec3, 2>& sides, float widthM,
            kernel::Surface& surface) {
  // The changes in the face's weights for a step along its first side, and for one square to that.
  const float firstM = glm::length(sides[0]) + 1e-12F;
  const float heightM = glm::length(glm::cross(sides[0], sides[1])) / firstM + 1e-12F;
  const Vec2 along(widthM / firstM, 0);
  const Vec2 across = Vec2(-glm::dot(sides[0], sides[1]) / square(firstM), 1) * (widthM / heightM);
  const auto withSteps = [&](Vec3 value, Vec3 first, Vec3 second) {
    return Mat3(value, along.x * first, across.x * first + across.y * second);
  };
  const geometry::Face& face = mesh.faces[hit.face];
  const auto local = scene::sidesOf(mesh.positions, face.corners);
  Spot spot{&surface,
            Vec3(0),
            widthM,
            withSteps(surface.position, sides[0], sides[1]),
            withSteps(geometry::valueAt(mesh.positions, face, hit.weights), local[0], local[1]),
            Mat3(0)};
  if (mesh.uvs.empty()) return spot;
  const auto uv = scene::sidesOf(mesh.uvs, face.corners);
  spot.uv = withSteps({geometry::valueAt(mesh.uvs, face, hit.weights), 0}, {uv[0], 0}, {uv[1], 0});
  return spot;
}

void runSkin(const shader::Machines& machines, std::span<const Spot> spots) {
  machines.use([&](shader::Machine& machine) {
    const Skin skin(machine);
    machine.each(
        spots.size(), [&](int lane, size_t i, Vec2 nudge) { skin.put(lane, spots[i], nudge); },
        [&](int lane, size_t i) { skin.get(lane, *spots[i].surface); });
  });
}

}  // namespace backlot::render
