#include "prop/lamp.h"

#include <algorithm>
#include <array>

#include "geometry/samples.h"

namespace backlot::prop {
namespace {

using geometry::Bounds;
using scene::Socket;
using scene::SocketKind;

/// Its upper part or, where that reaches out from its foot, what hangs at the end of the arm.
Bounds headOf(const Survey& survey) {
  const float heightM = survey.bounds.max.y;
  const auto boundsWhere = [&](auto test) {
    Bounds found;
    for (const geometry::Spot& spot : survey.exposed) {
      if (test(spot.point)) found.add(spot.point);
    }
    return found.empty() ? survey.bounds : found;
  };
  const Bounds upper = boundsWhere([&](Vec3 p) { return p.y > 0.72F * heightM; });
  const Vec3 foot = boundsWhere([&](Vec3 p) { return p.y < 0.1F * heightM; }).middle();
  const Vec3 arm = (upper.middle() - foot) * Vec3(1, 0, 1);
  if (glm::length(arm) < 0.1F * heightM) return upper;
  const auto isOut = [&](Vec3 p) { return glm::dot(p - foot, arm) > 1.5F * glm::dot(arm, arm); };
  const Bounds end = boundsWhere(isOut);
  return boundsWhere([&](Vec3 p) { return isOut(p) && p.y < end.middle().y; });
}

}  // namespace

Socket lightOf(const model::Model& model, const Survey& survey) {
  const geometry::Mesh& mesh = model.mesh;
  std::array<Bounds, 2> parts;
  std::array<size_t, 2> counts{};
  const std::vector<geometry::Spot> spots = geometry::samplesOf(mesh, 20'000);
  for (const geometry::Spot& spot : spots) {
    const surface::Principled inputs = model::lookAt(model, spot, 0).inputs;
    const bool glows = inputs.emissionStrength * largest(inputs.emissionColor) > 0.2F;
    if (!glows && !model::isSheer(model.materials[mesh.faces[spot.face].slot])) continue;
    parts.at(glows ? 0 : 1).add(spot.point);
    ++counts.at(glows ? 0 : 1);
  }
  for (size_t p = 0; p < parts.size(); ++p) {
    if (counts.at(p) > 0 && counts.at(p) < spots.size() * 9 / 10)
      return {SocketKind::Place, "light", parts.at(p).middle(), 0,
              std::max(glm::length(parts.at(p).size()) / 2, 0.01F)};
  }
  // A guess takes in only what is close, so that a post or a shade still casts its shadow.
  const Bounds head = headOf(survey);
  return {SocketKind::Place, "light", head.middle(), 0, std::max(smallest(head.size()) / 4, 0.01F)};
}

model::Model withLampGlass(model::Model model, const std::vector<scene::Socket>& sockets) {
  const auto looksLikeGlass = [](const scene::Material& one) {
    return model::isSheer(one) || one.inputs.emissionStrength > 0;
  };
  const bool hasGlass = std::ranges::any_of(model.materials, looksLikeGlass);
  const size_t count = model.materials.size();
  for (size_t m = 0; m < count; ++m) {
    scene::Material glass = model.materials[m];
    // What an earlier radius took in is let go, but a recipe has said for itself what its glass is.
    if (glass.translucency >= 1 && !looksLikeGlass(glass)) model.materials[m].translucency = 0;
    glass.translucency = 1;
    model.materials.push_back(std::move(glass));
  }
  for (geometry::Face& face : model.mesh.faces) {
    const Vec3 middle = geometry::valueAt(model.mesh.positions, face, Vec2(1.0F / 3));
    const auto holdsIt = [&](const scene::Socket& one) {
      return one.isLight() && glm::distance(one.positionM, middle) <= one.radiusM;
    };
    const scene::Material& material = model.materials[face.slot];
    if (material.translucency == 0 && (!hasGlass || looksLikeGlass(material)) && std::ranges::any_of(sockets, holdsIt))
      face.slot += count;
  }
  return model::tidiedSlots(std::move(model));
}

}  // namespace backlot::prop
