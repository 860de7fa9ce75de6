#include "model/importing.h"

#include <fmt/core.h>

#include <algorithm>

#include "geometry/simplifier.h"
#include "geometry/topology.h"
#include "model/person.h"
#include "scene/maps.h"

namespace backlot::model {
namespace {

constexpr size_t kMostTriangles = 60'000;
constexpr size_t kHeavyTriangles = 20'000;
constexpr float kCreaseDeg = 40;

/// A normal map was made for the normals that came with it, so those stay.
geometry::Mesh creased(const Model& model) {
  const auto keepsItsOwn = [&](uint32_t f) {
    const std::vector<scene::Map>& maps = model.materials[model.mesh.faces[f].slot].maps;
    return !model.mesh.normals.empty() && std::ranges::count(maps, scene::Input::Normal, &scene::Map::input) > 0;
  };
  geometry::Mesh mesh = geometry::smoothed(geometry::facesWhere(model.mesh, std::not_fn(keepsItsOwn)), kCreaseDeg,
                                           geometry::Weighting::ByAngle);
  geometry::append(mesh, geometry::facesWhere(model.mesh, keepsItsOwn));
  return mesh;
}

void lighten(Model& model, const std::string& source, Warnings& warnings) {
  const size_t triangles = model.mesh.faces.size();
  if (triangles > kMostTriangles) {
    const geometry::Bounds before = geometry::boundsOf(model.mesh);
    geometry::Simplifier simplifier(model.mesh);
    simplifier.reduceTo(kMostTriangles);
    model.mesh = simplifier.mesh();
    for (Vec3& position : model.mesh.positions) position = glm::clamp(position, before.min, before.max);
    model = tidiedSlots(std::move(model));
    warnings.push_back(
        {"import.simplified", source,
         fmt::format("{}: was simplified from {} triangles to {}", source, triangles, model.mesh.faces.size())});
  } else if (triangles > kHeavyTriangles) {
    warnings.push_back({"import.heavy", source,
                        fmt::format("{}: has {} triangles; `prop prepare` makes a lighter one", source, triangles)});
  }
}

/// With no UVs, a picture can give only its mean colour.
void dropUnmappedPictures(Model& model) {
  if (!model.mesh.uvs.empty()) return;
  for (scene::Material& material : model.materials) {
    for (const scene::Map& map : std::exchange(material.maps, {}))
      scene::multiply(material.inputs, map.input, map.texture->mean());
  }
}

}  // namespace

Imported imported(Model model, const Identity& identity, const Palette& palette, Warnings& warnings) {
  constexpr float kLeastOnPalette = 0.9F;
  dropUnmappedPictures(model);
  lighten(model, identity.source, warnings);
  model = withFewParts(std::move(model));
  std::vector<Part> parts = partsOf(model);
  std::vector<image::Color> snappedTo;
  std::optional<float> share;
  if (!palette.empty()) {
    Snapped flat = snapped(std::move(model), palette);
    for (const scene::Material& material : flat.model.materials) snappedTo.push_back(material.inputs.baseColor);
    model = withFewParts(std::move(flat.model));
    share = flat.shareOnPalette;
    if (*share < kLeastOnPalette) {
      warnings.push_back({"import.off_palette", identity.source,
                          fmt::format("{}: {:.0f}% of its surface was on the palette; the rest has been recoloured",
                                      identity.source, 100 * *share)});
    }
  }
  model.mesh = creased(model);

  const Vec3 size = geometry::boundsOf(model.mesh).size();
  const size_t triangles = model.mesh.faces.size();
  FrozenPiece piece = pieceOf({{std::move(model)}}, identity, !palette.empty());
  const Json before = scaled(size.z / 2, kStandOffM);
  if (identity.on == "floor")
    piece.recipe["sockets"].push_back({{"kind", "use"}, {"role", "stand"}, {"at", {0, 0, before}}, {"yawDeg", 180}});
  return {std::move(piece), std::move(parts), std::move(snappedTo), share, triangles, size};
}

}  // namespace backlot::model
