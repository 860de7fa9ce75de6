#include "kit/restyle.h"

#include <algorithm>

#include "geometry/face_tree.h"
#include "image/color.h"

namespace backlot::kit {
namespace {

ColorRef* baseColorOf(MaterialRecipe& material) {
  const auto found =
      std::ranges::find(material.colors, &surface::Principled::baseColor, [](const auto& one) { return one.first; });
  return found == material.colors.end() ? nullptr : &found->second;
}

/// Tyres, seals and castors.
bool isRubber(const MaterialRecipe& material) {
  const auto isBlack = [](const auto& one) {
    return one.first == &surface::Principled::baseColor &&
           (one.second.slot == "black" || largest(one.second.color) < 0.02F);
  };
  return material.finish.inputs.roughness > 0.6F && std::ranges::any_of(material.colors, isBlack);
}

bool isCloth(const MaterialRecipe& material) {
  static const auto kWeave =
      std::ranges::find(surface::patterns(), "fabric", &Named<surface::Pattern>::first)->second.at;
  return material.finish.inputs.sheenWeight > 0 || material.finish.grain.pattern.at == kWeave;
}

/// The material nearest to where its first sitter sits.
std::optional<size_t> seatOf(const Piece& piece) {
  const auto sitter = std::ranges::find(piece.sockets, scene::SocketKind::Sit, &scene::Socket::kind);
  if (sitter == piece.sockets.end()) return std::nullopt;
  const geometry::Bounds under{sitter->positionM - Vec3(0.15F, 0.2F, 0.15F), sitter->positionM + Vec3(0.15F, 0, 0.15F)};
  std::optional<size_t> slot;
  float highestM = under.min.y;
  for (const Limb& limb : piece.limbs) {
    const Mat4 frame = piece.frameOf(limb);
    for (const geometry::Face& face : limb.mesh->faces) {
      const Vec3 point = transformPoint(frame, limb.mesh->positions[face.corners.x]);
      if (under.holds(point) && point.y > highestM) std::tie(slot, highestM) = std::pair(face.slot, point.y);
    }
  }
  return slot;
}

/// Gives `visit` each spot of the mesh that shows from outside, and the area that it stands for. The front counts most,
/// and a roof hardly at all.
template <class Visit>
void forEachSeen(const geometry::Mesh& mesh, const geometry::Bounds& bounds, Visit visit) {
  constexpr int kRays = 32;
  constexpr float kEyeM = 1.7F;
  const Vec3 weights(0.6F, bounds.size().y > kEyeM ? 0.02F : 0.5F, 1);
  const geometry::FaceTree tree(mesh);
  const Vec3 cell = bounds.size() / static_cast<float>(kRays);
  for (int axis = 0; axis < 3; ++axis) {
    const int across = (axis + 1) % 3;
    const int up = (axis + 2) % 3;
    Vec3 way(0);
    way[axis] = -1;
    for (int i = 0; i < kRays * kRays; ++i) {
      const auto [row, column] = std::div(i, kRays);
      Vec3 from = bounds.max - way;
      from[across] -= cell[across] * (static_cast<float>(column) + 0.5F);
      from[up] -= cell[up] * (static_cast<float>(row) + 0.5F);
      if (const auto spot = tree.hit(from, way)) visit(mesh.faces[spot->face], cell[across] * cell[up] * weights[axis]);
    }
  }
}

/// By slot, how much of the piece's body each is: what shows counts, a seat most, and a metal frame for little. Leaves
/// and what glows keep their colours, but a lamp's shade takes one. A brass bed keeps its bedding.
std::vector<float> paintableAreasOf(const Piece& piece, const MaterialRecipe& given, bool isAStuff) {
  constexpr float kPanelM2 = 0.05F;
  constexpr float kOutOfSight = 0.04F;
  constexpr float kFitting = 0.1F;
  constexpr float kSeat = 2;
  const bool isAMetal = given.finish.inputs.metallic > 0.5F;
  const bool isHard = isAMetal || (given.finish.grain.pattern.at != nullptr && !isCloth(given));
  geometry::Mesh whole;
  for (const Limb& limb : piece.limbs) geometry::append(whole, *limb.mesh, piece.frameOf(limb));
  std::vector<float> areas(piece.materials.size());
  const auto count = [&](const geometry::Face& face, float areaM2) {
    const bool isFrame = piece.materials[face.slot].finish.inputs.metallic > 0.5F && !isAMetal &&
                         glm::length(geometry::areaVector(whole, face)) < kPanelM2;
    areas[face.slot] += areaM2 * (isFrame ? kFitting : 1);
  };
  forEachSeen(whole, piece.bounds, count);
  for (const geometry::Face& face : whole.faces)
    count(face, kOutOfSight * glm::length(geometry::areaVector(whole, face)));
  for (size_t slot = 0; slot < areas.size(); ++slot) {
    const surface::Principled& inputs = piece.materials[slot].finish.inputs;
    const bool isAShade = piece.materials[slot].finish.translucency > 0 && !piece.lamps.empty() && !isAStuff;
    if ((inputs.emissionStrength > 0 || inputs.backlight > 0) && !isAShade) areas[slot] = 0;
    if (inputs.transmissionWeight > 0) areas[slot] /= 100;
    if (isRubber(piece.materials[slot]) || (isHard && isCloth(piece.materials[slot]))) areas[slot] *= kFitting;
  }
  if (const std::optional<size_t> seat = isHard ? std::nullopt : seatOf(piece)) areas[*seat] *= kSeat;
  return areas;
}

}  // namespace

Field readRestyling(const Field& material) {
  material.allowOnly("baseColor finish grain grainScale roughness metallic");
  if (material["baseColor"]) image::readColor(material["baseColor"]);
  if (material) readMaterial("restyled", material);
  return material;
}

Piece restyled(Piece piece, const Recipe& recipe, const Field& material) {
  MaterialRecipe given = readMaterial("restyled", material);
  const bool isAStuff = material["finish"] || material["grain"];
  const std::vector<float> areas = paintableAreasOf(piece, given, isAStuff);
  const auto isOfItsGrain = [&](const MaterialRecipe& one) {
    return material["grain"] && one.finish.grain.pattern.at == given.finish.grain.pattern.at;
  };
  const Names named = recipe.source["takesPaint"].texts();
  const bool hasItsGrain = std::ranges::any_of(piece.materials, isOfItsGrain);
  const size_t largest = std::ranges::max_element(areas) - areas.begin();
  const ColorRef* main = baseColorOf(piece.materials[largest]);
  const std::string mainSlot = main == nullptr ? "" : main->slot;

  for (size_t slot = 0; slot < areas.size(); ++slot) {
    MaterialRecipe& own = piece.materials[slot];
    ColorRef* color = baseColorOf(own);
    const bool isOfTheMain = slot == largest || (color != nullptr && !mainSlot.empty() && color->slot == mainSlot);
    const bool isBody = named.empty() ? isOfTheMain && areas[slot] > 0 : contains(named, own.finish.name);
    if (!(hasItsGrain ? isOfItsGrain(own) && areas[slot] > 0 : isBody)) continue;
    MaterialRecipe worn = isAStuff ? given : own;
    const ColorRef* wanted = baseColorOf(given) != nullptr ? baseColorOf(given) : color;
    std::erase_if(worn.colors, [](const auto& one) { return one.first == &surface::Principled::baseColor; });
    if (wanted != nullptr) worn.colors.emplace_back(&surface::Principled::baseColor, *wanted);
    worn.finish.name = own.finish.name;
    worn.shade = own.shade;
    own = std::move(worn);
  }
  return piece;
}

}  // namespace backlot::kit
