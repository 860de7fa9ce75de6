#include "model/frozen_piece.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "geometry/frozen_mesh.h"
#include "geometry/topology.h"
#include "image/codec.h"
#include "kit/material.h"
#include "model/parts.h"
#include "model/person.h"

namespace backlot::model {
namespace {

/// A recipe's pictures have no transforms, so the UVs take on that of each material's first.
geometry::Mesh withPlainUvs(const Model& model) {
  const auto isMoved = [](const scene::Material& one) { return !one.maps.empty() && one.maps[0].transform != Mat3(1); };
  if (model.mesh.uvs.empty() || std::ranges::none_of(model.materials, isMoved)) return model.mesh;
  geometry::Mesh whole;
  for (size_t slot = 0; slot < model.materials.size(); ++slot) {
    geometry::Mesh part =
        geometry::facesWhere(model.mesh, [&](uint32_t f) { return model.mesh.faces[f].slot == slot; });
    if (isMoved(model.materials[slot])) {
      for (Vec2& uv : part.uvs) uv = model.materials[slot].maps[0].transform * Vec3(uv, 1);
    }
    geometry::append(whole, part);
  }
  return whole;
}

class Materials {
 public:
  explicit Materials(FrozenPiece& piece) : piece_(piece) {}

  /// Its place among the part's slots. Levels of detail that wear the same one share it.
  uint16_t slotOf(scene::Material material, const std::string& flatFinish) {
    const image::Color color = std::exchange(material.inputs.baseColor, Vec3(1));
    Json json = kit::toJson(material, [&](const image::Texture& texture) {
      std::string& asset = assets_[&texture];
      if (asset.empty()) {
        const std::string file = texture.file();
        asset = piece_.freeze(file, image::formatOf(file));
      }
      return asset;
    });
    if (!flatFinish.empty()) {
      for (const char* key : {"metallic", "roughness"}) json.erase(key);
      if (flatFinish == "glass") json = Json::object();
      json["finish"] = flatFinish;
    }
    const auto [found, isNew] =
        slots_.try_emplace(material.name + image::formatColor(color) + json.dump(), names_.size());
    if (!isNew) return found->second;
    const std::string stem = slugOf(material.name).empty() ? "part" : slugOf(slugOf(material.name).substr(0, 30));
    std::string name = stem;
    while (lastNumbers_.contains(name)) name = fmt::format("{}_{}", stem, ++lastNumbers_[stem]);
    lastNumbers_[name] = 1;
    names_.push_back(name);
    json["baseColor"] = piece_.slotFor(name, color);
    piece_.recipe["materials"][name] = std::move(json);
    return found->second;
  }

  [[nodiscard]] const Names& names() const { return names_; }

 private:
  FrozenPiece& piece_;
  Names names_;
  std::map<std::string, int> lastNumbers_;  ///< For each of those, the last that was put after it to make another.
  std::map<std::string, uint16_t> slots_;
  std::map<const image::Texture*, std::string> assets_;
};

}  // namespace

Json scaled(float metres, float plusM) {
  if (toJson(metres) == toJson(0.0F)) return toJson(plusM);
  return fmt::format("{} * scale{}", toJson(metres).dump(), plusM == 0 ? "" : " + " + toJson(plusM).dump());
}

FrozenPiece::FrozenPiece(const Identity& identity)
    : recipe{{"id", identity.id},
             {"name", identity.name},
             {"role", identity.role},
             {"tags", identity.tags},
             {"description", ""},
             {"credits", scene::toJson(identity.credits)},
             {"origin", {{"file", identity.source}}},
             {"params", {{"scale", {{"default", 1}, {"min", 0.1}, {"max", 10}}}}},
             {"materials", Json::object()},
             {"parts", Json::array()},
             {"place", {{"on", identity.on}}}} {}

std::string FrozenPiece::freeze(const std::string& bytes, const std::string& extension) {
  std::string name = digestOf(bytes) + "." + extension;
  assets.try_emplace(name, bytes);
  return name;
}

void FrozenPiece::freezeSources(const std::map<std::string, std::string>& files) {
  for (const auto& [name, bytes] : files) {
    const std::string extension = slugOf(Path(name).extension().string()).substr(0, 8);
    recipe["origin"]["files"][name] = freeze(bytes, extension.empty() ? "bin" : extension);
  }
}

std::string FrozenPiece::slotFor(const std::string& material, image::Color color) {
  const std::string slot = recipe["id"].get<std::string>() + "_" + material;
  palette[slot] = Json::array({image::formatColor(color)});
  return "@" + slot;
}

FrozenPiece pieceOf(const std::vector<Level>& levels, const Identity& identity, bool isFlat) {
  FrozenPiece piece(identity);
  Materials materials(piece);
  Json part{{"shape", "mesh"}, {"asset", ""}, {"scale", "scale"}, {"slots", nullptr}};
  for (size_t level = 0; level < levels.size(); ++level) {
    const Model& model = levels[level].model;
    const std::vector<Part> parts = isFlat ? partsOf(model) : std::vector<Part>(model.materials.size());
    std::vector<uint16_t> slots;
    slots.reserve(parts.size());
    for (size_t m = 0; m < parts.size(); ++m) slots.push_back(materials.slotOf(model.materials[m], parts[m].finish));
    geometry::Mesh mesh = withPlainUvs(model);
    for (geometry::Face& face : mesh.faces) face.slot = slots[face.slot];
    const std::string asset = piece.freeze(geometry::freeze(mesh), "blmesh");
    if (level == 0) part["asset"] = asset;
    if (level > 0)
      part["lods"].push_back({{"asset", asset}, {"belowScreenHeight", toJson(levels[level - 1].minScreenHeight)}});
  }
  part["slots"] = materials.names();
  piece.recipe["parts"].push_back(std::move(part));

  const geometry::Mesh& mesh = levels.front().model.mesh;
  const Vec3 size = geometry::boundsOf(mesh).size();
  piece.recipe["description"] = fmt::format("Brought in from {}: {} triangles, {:.2f} × {:.2f} × {:.2f} m.",
                                            identity.source, mesh.faces.size(), size.x, size.y, size.z);
  constexpr float kThinnestM = 0.011F;  // A footprint is a millimetre or more at the least scale.
  piece.recipe["footprintM"] =
      Json::array({scaled(std::max(size.x, kThinnestM)), scaled(std::max(size.z, kThinnestM))});
  return piece;
}

Json socketRecipe(const scene::Socket& socket) {
  const auto scaledPoint = [](Vec3 p) { return Json::array({scaled(p.x), scaled(p.y), scaled(p.z)}); };
  Json json{{"kind", nameIn(scene::kSocketKinds, socket.kind)}};
  if (!socket.role.empty()) json["role"] = socket.role;
  json["at"] = scaledPoint(socket.positionM);
  // A person is no larger on a larger seat.
  if (socket.kind == scene::SocketKind::Sit || socket.kind == scene::SocketKind::Sleep)
    json["at"][1] = scaled(socket.positionM.y - kPelvisM, kPelvisM);
  if (socket.yawDeg != 0) json["yawDeg"] = toJson(socket.yawDeg);
  if (socket.radiusM > 0) json["radiusM"] = scaled(socket.radiusM);
  if (socket.sizeM.x > 0) json["sizeM"] = Json::array({scaled(socket.sizeM.x), scaled(socket.sizeM.y)});
  const Mat4 toSocket = inverseOf(placement(socket.positionM * Vec3(1, 0, 1), {0, socket.yawDeg, 0}));
  for (const Vec3 approach : socket.approaches)
    json["approaches"].push_back(scaledPoint(transformPoint(toSocket, approach)));
  return json;
}

}  // namespace backlot::model
