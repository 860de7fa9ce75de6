#include "kit/piece.h"

#include <fmt/core.h>

#include <algorithm>

#include "geometry/blocks.h"
#include "geometry/cover.h"
#include "geometry/frozen_mesh.h"
#include "kit/texturing.h"
#include "surface/grid.h"

namespace backlot::kit {
namespace {

using geometry::Bounds;
using geometry::Mesh;

constexpr int kMostParts = 50'000;
constexpr size_t kMostTriangles = 1'000'000;
constexpr size_t kMostSockets = 1000;

/// What is left of `box` round a hole that goes right through it along Z.
std::vector<Bounds> around(const Bounds& box, const Bounds& hole) {
  if (!box.meets(hole.grown(Vec3(-1e-4F)))) return {box};
  const Bounds cut = box.clippedTo(hole);
  std::vector<Bounds> rest{{box.min, {cut.min.x, box.max.y, box.max.z}},
                           {{cut.max.x, box.min.y, box.min.z}, box.max},
                           {{cut.min.x, box.min.y, box.min.z}, {cut.max.x, cut.min.y, box.max.z}},
                           {{cut.min.x, cut.max.y, box.min.z}, {cut.max.x, box.max.y, box.max.z}}};
  std::erase_if(rest, [](const Bounds& part) { return smallest(part.size()) < 1e-4F; });
  return rest;
}

class Builder {
 public:
  Builder(const PieceSpec& spec, const RecipeBook& book, const AssetSource& assets, std::vector<Solid>* solids)
      : spec_(spec),
        book_(book),
        assets_(assets),
        pictures_(assets),
        root_(*book.family(spec.ref).front()),
        solids_(solids) {}

  Piece build() {
    requireParams(root_, spec_.params, root_.source);
    const Scope seed(Dice(spec_.variant)[spec_.ref], &piece_.isSeeded);
    const Scope scope = scopeOf(root_, spec_.params, seed.dice());
    addLimb("", -1, Mat4(1));
    addRecipe({.recipe = &root_}, scope);
    if (piece_.bounds.empty()) root_.source["parts"].fail("builds nothing");
    solids_ = nullptr;
    addPilasters(scope);
    for (const auto& [joint, angle] : spec_.poseDeg) {
      Names joints;
      for (size_t i = 1; i < piece_.limbs.size(); ++i) joints.push_back(piece_.limbs[i].joint);
      if (!contains(joints, joint)) root_.source.failUnknown("joint", joint, joints);
    }

    for (size_t i = 0; i < meshes_.size(); ++i) {
      Limb& limb = piece_.limbs[i];
      limb.mesh = geometry::share(std::move(meshes_[i]));
      // Coarser meshes of one part would leave out the others.
      if (!limb.lods.empty() && limb.lods.front().mesh->key != limb.mesh->key) limb.lods.clear();
    }
    piece_.footprint = piece_.bounds;
    if (root_.footprintM) {
      const Vec2 half = root_.footprintM->within(scope, 0.001F, 5000) / 2.0F;
      piece_.footprint = {{-half.x, piece_.bounds.min.y, -half.y}, {half.x, piece_.bounds.max.y, half.y}};
    }
    if (root_.openingM) piece_.openingM = root_.openingM->within(scope, 0.01F, 100);
    piece_.seeThroughToM = root_.seeThroughToM ? (*root_.seeThroughToM)(scope) : piece_.bounds.max.y;
    return std::move(piece_);
  }

 private:
  /// What a part takes from those that it hangs from.
  struct Context {
    const Recipe* recipe = nullptr;
    std::map<std::string, const MaterialRecipe*> replaced;  ///< By whoever uses this recipe.
    const MaterialRecipe* material = nullptr;
    int limb = 0;
    Mat4 inLimb{1};
    bool isLoose = false;
  };

  Scope scopeOf(const Recipe& recipe, const Values& params, Dice dice) {
    Scope scope = gridScope(dice, &piece_.isSeeded);
    for (const Param& param : recipe.params) {
      const auto given = params.find(param.name);
      scope.set(param.name, given == params.end() ? param.fallback : given->second);
    }
    for (const auto& [name, formula] : recipe.lets) scope.set(name, formula(scope));
    return scope;
  }

  int addLimb(const std::string& joint, int parent, const Mat4& frame) {
    piece_.limbs.push_back({joint, parent, frame, nullptr});
    limbFrames_.push_back(parent < 0 ? frame : limbFrames_[parent] * frame);
    meshes_.emplace_back();
    return static_cast<int>(meshes_.size()) - 1;
  }

  void spend() {
    if (++spent_ > kMostParts)
      root_.source.fail(fmt::format("makes more than {} parts, which is the limit", kMostParts));
  }

  void addRecipe(const Context& context, const Scope& scope) {
    scene::addCredits(piece_.credits, context.recipe->credits);
    addParts(context.recipe->parts, context, scope);
    for (const SocketRecipe& socket : context.recipe->sockets) {
      socket.copies.forEach(
          scope, [&] { spend(); },
          [&](const Mat4& place, const Scope& inner) {
            addSocket(socket, limbFrames_[context.limb] * context.inLimb * place, inner);
          });
    }
  }

  void addPilasters(const Scope& scope) {
    if (root_.pilaster.empty()) return;
    const Bounds bounds = piece_.bounds;
    const size_t covered = piece_.cover.size();
    for (const float x : spec_.pilastersM.value_or(pilasterLines(bounds, 0, surface::kPitchM)))
      addParts(root_.pilaster, {.recipe = &root_, .inLimb = placement({x, 0, 0})}, scope);
    piece_.bounds = bounds;
    piece_.cover.resize(covered);
  }

  void addParts(const std::vector<Part>& parts, const Context& outer, const Scope& scope) {
    for (size_t index = 0; index < parts.size(); ++index) {
      parts[index].copies.forEach(
          scope.inner(scope.dice()[index]), [&] { spend(); },
          [&](const Mat4& place, const Scope& inner) { addCopy(parts[index], outer, place, inner); });
    }
  }

  void addCopy(const Part& part, Context context, const Mat4& place, const Scope& scope) {
    context.inLimb *= place;
    context.isLoose |= part.isLoose;
    if (!part.materials.empty()) {
      const Dice dice = part.materials.size() > 1 ? scope.chance() : scope.dice();
      context.material = materialNamed(dice["material"].pick(part.materials), context);
    }
    if (!part.joint.empty()) {
      // The limb's frame stays rigid: any scale or mirroring is left to its mesh.
      const auto pose = spec_.poseDeg.find(part.joint);
      const Vec3 up = glm::normalize(Vec3(context.inLimb[1]));
      const Vec3 front = glm::normalize(glm::cross(Vec3(context.inLimb[0]), up));
      const Mat4 rest(Vec4(glm::cross(up, front), 0), Vec4(up, 0), Vec4(front, 0), context.inLimb[3]);
      Vec3 turnDeg(0);
      turnDeg[part.jointAxis] = pose == spec_.poseDeg.end() ? 0 : pose->second;
      context.limb = addLimb(part.joint, context.limb, rest * placement(Vec3(0), turnDeg));
      context.inLimb = inverseOf(rest) * context.inLimb;
    }
    if (part.shape) addShape(part, context, scope);
    if (!part.use.empty()) addUse(part, context, scope);
    addParts(part.parts, context, scope);
  }

  static const MaterialRecipe* materialNamed(const std::string& name, const Context& context) {
    if (const auto found = context.replaced.find(name); found != context.replaced.end()) return found->second;
    return &std::ranges::find(context.recipe->materials, name, [](const auto& m) { return m.first; })->second;
  }

  void addUse(const Part& part, const Context& context, const Scope& scope) {
    const Recipe& used = book_.at(part.use);
    Values params;
    for (const auto& [name, formula] : part.useParams) params[name] = formula(scope);
    requireParams(used, params, part.source);
    Context inner{&used, {}, context.material, context.limb, context.inLimb, context.isLoose};
    for (const auto& [theirs, ours] : part.useMaterials) {
      const Names known = keysOf(used.materials);
      if (!contains(known, theirs)) part.source["materials"].failUnknown("material in " + part.use, theirs, known);
      inner.replaced[theirs] = materialNamed(ours, context);
    }
    addRecipe(inner, scopeOf(used, params, scope.dice()["use"]));
  }

  uint16_t slotOf(const MaterialRecipe* material, const std::string& image) {
    const auto [slot, isNew] = slots_.try_emplace({material, image}, piece_.materials.size());
    if (isNew) {
      piece_.materials.push_back(withMaps(material != nullptr ? *material : MaterialRecipe(), image, pictures_));
    }
    return slot->second;
  }

  void addShape(const Part& part, const Context& context, const Scope& scope) {
    Mesh mesh = part.shape({scope, spec_.label.empty() ? root_.label : spec_.label, assets_});
    if (mesh.faces.empty()) return;
    const Mat4 centring = placement(part.centred ? -geometry::boundsOf(mesh).middle() : Vec3(0));
    mesh = geometry::transformed(mesh, context.inLimb * centring);
    const Bounds bounds = geometry::boundsOf(mesh);
    if (!(largest(glm::max(-bounds.min, bounds.max)) < 1e4F))
      part.source.fail("reaches more than 10 km from the piece");

    if (context.material == nullptr && part.image.empty() && part.slots.empty())
      part.source.fail(R"(needs a "material")");
    const MaterialRecipe* material = part.image.empty() || !part.materials.empty() ? context.material : nullptr;
    std::vector<uint16_t> slots;
    for (const std::string& name : part.slots) slots.push_back(slotOf(materialNamed(name, context), ""));
    if (slots.empty()) slots.push_back(slotOf(material, part.image));

    const bool needsUvs =
        std::ranges::any_of(slots, [&](uint16_t slot) { return !piece_.materials[slot].finish.maps.empty(); });
    const auto grainAxis = static_cast<uint8_t>(part.grainAxis.value_or(largestAxis(bounds.size())));
    const bool isFirst = meshes_[context.limb].faces.empty();
    const auto dressed = [&](Mesh rest) {
      if (needsUvs && rest.uvs.empty()) rest = withBoxUvs(rest);
      for (geometry::Face& face : rest.faces) {
        face = {face.corners, slots[std::min<size_t>(face.slot, slots.size() - 1)], grainAxis,
                static_cast<uint8_t>(scope.dice().bits())};
      }
      return rest;
    };
    for (Mesh& rest : cutRoundOpenings(std::move(mesh), bounds, part)) keep(dressed(std::move(rest)), part, context);

    std::vector<scene::Lod>& lods = piece_.limbs[context.limb].lods;
    if (part.lods.empty() || !isFirst) return;
    lods.push_back({geometry::share(meshes_[context.limb])});
    for (const auto& [asset, belowScreenHeight] : part.lods) {
      lods.back().minScreenHeight = belowScreenHeight;
      const Mesh coarse = geometry::transformed(geometry::thaw(assets_(asset), asset), context.inLimb * centring);
      lods.push_back({geometry::share(dressed(coarse))});
    }
  }

  /// A box is rebuilt as the boxes round each opening that it meets; any other part that meets one is left out.
  [[nodiscard]] std::vector<Mesh> cutRoundOpenings(Mesh mesh, const Bounds& bounds, const Part& part) const {
    std::vector<Bounds> boxes{bounds};
    for (const Bounds& opening : spec_.openings) {
      for (const Bounds& box : std::exchange(boxes, {}))
        std::ranges::copy(around(box, opening), std::back_inserter(boxes));
    }
    std::vector<Mesh> meshes;
    if (boxes.size() == 1 && boxes[0].size() == bounds.size()) {
      meshes.push_back(std::move(mesh));
    } else if (part.isBox && geometry::volumeOf(mesh) > 0.8F * bounds.volume()) {
      for (const Bounds& box : boxes)
        meshes.push_back(geometry::transformed(geometry::box(box.size(), 0), placement(box.base())));
    }
    return meshes;
  }

  void keep(const Mesh& mesh, const Part& part, const Context& context) {
    const int limb = context.limb;
    triangles_ += mesh.faces.size();
    if (triangles_ > kMostTriangles) root_.source.fail("makes more than a million triangles, which is the limit");
    geometry::append(meshes_[limb], mesh);
    const scene::Material& finish = piece_.materials[mesh.faces[0].slot].finish;
    if (finish.inputs.backlight > 0) piece_.leafTriangles += mesh.faces.size();
    const bool isLight = root_.madeOfLight || finish.isBeam;
    for (const Bounds& box : geometry::coverOf(limb == 0 ? mesh : geometry::transformed(mesh, limbFrames_[limb]))) {
      if (!isLight) piece_.cover.push_back(box);
      if (!isLight || root_.madeOfLight) piece_.bounds.add(box);
    }
    if (solids_ == nullptr || isLight) return;
    Mesh placed = geometry::transformed(mesh, limbFrames_[limb]);
    const Bounds bounds = geometry::boundsOf(placed);
    solids_->push_back({part.source, std::move(placed), bounds, context.isLoose});
  }

  void addSocket(const SocketRecipe& recipe, const Mat4& place, const Scope& scope) {
    if (piece_.sockets.size() == kMostSockets) root_.source.fail(fmt::format("has more than {} sockets", kMostSockets));
    const Mat4 frame = place * placement(Vec3(0), {0, recipe.yawDeg(scope), 0});
    const float scale = glm::length(Vec3(frame[0]));
    scene::Socket& socket = piece_.sockets.emplace_back(scene::Socket{recipe.kind,
                                                                      recipe.role,
                                                                      frame[3],
                                                                      yawOf(frame[2]),
                                                                      scale * recipe.radiusM(scope),
                                                                      scale * recipe.sizeM(scope),
                                                                      {}});
    const auto addApproach = [&](Vec3 offset) {
      socket.approaches.push_back(transformPoint(frame, offset) * Vec3(1, 0, 1) + Vec3(0, offset.y, 0));
    };
    for (const Formulas<3>& approach : recipe.approaches) addApproach(approach(scope));
    if (recipe.approaches.empty() && recipe.kind == scene::SocketKind::Use) addApproach(Vec3(0));
    if (recipe.approaches.empty() && recipe.kind == scene::SocketKind::Sit) {
      for (const float yawDeg : {0.0F, 90.0F, -90.0F, 180.0F}) addApproach(0.6F * heading(yawDeg));
    }
    if (socket.isLight()) {
      piece_.lamps.push_back({socket.positionM, unitOr(transformDirection(frame, recipe.aim(scope)), {0, -1, 0}),
                              recipe.color, recipe.intensity.within(scope, 0, 1e4F), std::max(socket.radiusM, 0.02F),
                              recipe.coneDeg.within(scope, 0, 179), recipe.softness, recipe.flicker});
    }
  }

  const PieceSpec& spec_;
  const RecipeBook& book_;
  const AssetSource& assets_;
  Pictures pictures_;
  const Recipe& root_;
  std::vector<Solid>* solids_;

  Piece piece_;
  std::vector<Mesh> meshes_;      ///< By limb.
  std::vector<Mat4> limbFrames_;  ///< By limb, in the piece's frame.
  std::map<std::pair<const MaterialRecipe*, std::string>, uint16_t> slots_;
  int spent_ = 0;
  size_t triangles_ = 0;
};

}  // namespace

size_t Piece::triangleCount() const {
  size_t count = 0;
  for (const Limb& limb : limbs) count += limb.mesh->faces.size();
  return count;
}

Mat4 Piece::frameOf(const Limb& limb) const {
  return limb.parent < 0 ? limb.frame : frameOf(limbs[limb.parent]) * limb.frame;
}

Piece buildPiece(const PieceSpec& spec, const RecipeBook& book, const AssetSource& assets, std::vector<Solid>* solids) {
  return Builder(spec, book, assets, solids).build();
}

std::vector<float> pilasterLines(const Bounds& wall, float lineM, float stepM) {
  constexpr float kCornerM = 0.55F;  // A wall runs on behind its neighbour, which may have a pilaster of its own.
  std::vector<float> lines;
  const int last = floorToInt((wall.max.x - kCornerM - lineM) / stepM);
  for (int i = ceilToInt((wall.min.x + kCornerM - lineM) / stepM); i <= last; ++i)
    lines.push_back(lineM + stepM * static_cast<float>(i));
  return lines;
}

void requireParams(const Recipe& recipe, const Values& params, const Field& asker) {
  for (const auto& [name, value] : params) {
    const Param* param = recipe.param(name);
    if (param == nullptr) {
      Names known;
      for (const Param& other : recipe.params) known.push_back(other.name);
      asker["params"].fail(fmt::format("{} has no param \"{}\"{}", recipe.ref, name, suggestion(name, known)));
    } else if (value < param->least - 1e-4F || value > param->most + 1e-4F) {
      asker["params"][name].fail(
          fmt::format("is {}, and {} takes {} to {}", value, recipe.ref, param->least, param->most));
    }
  }
}

}  // namespace backlot::kit
