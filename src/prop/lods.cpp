#include "prop/lods.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "geometry/samples.h"
#include "geometry/simplifier.h"
#include "prop/bake.h"
#include "prop/remesh.h"

namespace backlot::prop {
namespace {

using geometry::Mesh;
using model::Model;

constexpr float kShredded = 0.015F;  // An error of this share of the diagonal.
constexpr float kCreaseDeg = 48;
constexpr float kBakedCreaseDeg = 62;  // Its normal map holds what is gentler.

/// 1024, or 512 for what is under 0.3 m; halved for each level, and never under 256.
int texturePxFor(const Survey& survey, const LodOptions& options, size_t level) {
  const int first = options.texturePx.value_or(largest(survey.bounds.size()) < 0.3F ? 512 : 1024);
  return std::max(first >> level, 256);
}

/// Collapses move corners outward as often as inward, and nothing may go through the floor.
Mesh keptWithin(Mesh mesh, const Survey& survey) {
  for (int axis = 0; axis < 3; ++axis) {
    if (survey.bounds.size()[axis] < 0.02F * survey.diagonalM) continue;  // The sides of a sheet would meet.
    for (Vec3& p : mesh.positions) p[axis] = std::clamp(p[axis], survey.bounds.min[axis], survey.bounds.max[axis]);
  }
  return mesh;
}

Model facesOf(const Model& model, bool areApart) {
  // One opaque skin cannot stand for glass, leaves or a bulb.
  std::vector<bool> isApart;
  for (const scene::Material& material : model.materials)
    isApart.push_back(model::isSheer(material) || material.translucency > 0);
  return model::tidiedSlots(
      {geometry::facesWhere(model.mesh, [&](uint32_t f) { return isApart[model.mesh.faces[f].slot] == areApart; }),
       model.materials});
}

/// A source, sorted by how its faces are to be treated.
struct Sorted {
  Sorted(const Model& source, bool bakes) : own(bakes ? facesOf(source, true) : source) {
    if (bakes) fine = facesOf(source, false);
    if (fine.mesh.normals.empty()) fine.mesh = geometry::smoothed(fine.mesh, kCreaseDeg, geometry::Weighting::ByAngle);
    tree.emplace(fine.mesh);
  }

  Model own;                               ///< What keeps its own materials.
  Model fine;                              ///< What is baked onto a skin.
  std::optional<geometry::FaceTree> tree;  ///< Of that.
};

/// One way to ever fewer triangles. A copy goes on by itself.
class Route {
 public:
  Route(const Model& source, const Survey& survey, const LodOptions& options, bool remeshes) : survey_(&survey) {
    // A few vertices cannot hold the colours that very many did.
    const bool bakes = remeshes || (!source.mesh.colors.empty() && std::ssize(source.mesh.faces) > 2L * options.budget);
    sorted_ = std::make_shared<Sorted>(source, bakes);
    if (!sorted_->own.mesh.faces.empty()) own_.emplace(sorted_->own.mesh);
    if (sorted_->fine.mesh.faces.empty()) return;
    isRemeshed_ = remeshes;
    const float voxelM = options.voxelM.value_or(voxelFor(survey.bounds, survey.exposedAreaM2));
    skin_.emplace(remeshes ? remeshed(survey.bounds, *sorted_->tree, voxelM) : geometry::bare(sorted_->fine.mesh));
    ownShare_ = std::clamp(geometry::areaOf(sorted_->own.mesh) / survey.areaM2, 0.1F, 0.7F);
  }

  /// Goes on from where it stopped.
  Deviation reduceTo(int triangles) {
    if (own_) {
      own_->reduceTo(std::max(roundToInt(ownShare_ * static_cast<float>(triangles)), 1));
      ownMesh_ = keptWithin(own_->mesh(), *survey_);
    }
    if (skin_) {
      skin_->reduceTo(std::max<ptrdiff_t>(triangles - std::ssize(ownMesh_.faces), 4));
      skinMesh_ = keptWithin(skin_->mesh(), *survey_);
    }
    Mesh both{.positions = ownMesh_.positions, .faces = ownMesh_.faces};
    geometry::append(both, skinMesh_);
    deviation_ = survey_->deviationOf(both);
    if (std::ssize(both.faces) > std::max(triangles, kLeastBudget)) deviation_.errorM = survey_->diagonalM;
    return deviation_;
  }

  /// By a fifth of `from` at least, and on toward `to` for as long as its error stays under that share of the diagonal.
  void reduceWhileWhole(int from, int to, float mostError) {
    constexpr int kFew = 150;  // Below this, so little is saved that less is given up for it.
    const auto next = [&](int triangles) { return std::max(triangles * 4 / 5, to); };
    for (reduceTo(from = next(from)); from > to;) {
      Route further = *this;
      const Deviation deviation = further.reduceTo(from = next(from));
      if (std::max(deviation.errorM, deviation.mostM / 5) > (from < kFew ? 0.6F : 1) * mostError * survey_->diagonalM)
        return;
      *this = std::move(further);
    }
  }

  /// As it stands.
  [[nodiscard]] Level level(int texturePx) const {
    Level level{.method = isRemeshed_ ? "remesh" : "direct", .deviation = deviation_};
    if (skin_) {
      const float reachM = std::max(std::min(deviation_.mostM, 2 * deviation_.errorM), 0.003F * survey_->diagonalM);
      level.model = baked(geometry::smoothed(skinMesh_, kBakedCreaseDeg, geometry::Weighting::ByArea), sorted_->fine,
                          *sorted_->tree, texturePx, reachM);
      level.texturePx = texturePx;
    }
    model::append(level.model,
                  {geometry::smoothed(ownMesh_, kCreaseDeg, geometry::Weighting::ByArea), sorted_->own.materials});
    level.model = model::tidiedSlots(std::move(level.model));
    return level;
  }

 private:
  const Survey* survey_;
  std::shared_ptr<const Sorted> sorted_;
  std::optional<geometry::Simplifier> own_;
  std::optional<geometry::Simplifier> skin_;
  float ownShare_ = 1;  ///< Of the triangles.
  bool isRemeshed_ = false;
  Mesh ownMesh_;
  Mesh skinMesh_;
  Deviation deviation_;
};

class Chooser {
 public:
  Chooser(const Model& source, const Survey& survey, const Diagnosis& diagnosis, const LodOptions& options)
      : source_(source), survey_(survey), options_(options), isMessy_(!diagnosis.faults().empty()) {}

  /// Reduced to the budget. Null when every way shreds it.
  std::unique_ptr<Route> routeFor(int budget) {
    constexpr float kMostLost = 0.12F;
    constexpr ptrdiff_t kMostDrawn = 50'000;  // More triangles than these were not placed by anyone.
    const auto triangles = std::ssize(source_.mesh.faces);
    const bool remeshes =
        options_.method == Method::Auto ? isMessy_ && triangles > budget : options_.method == Method::Remesh;
    auto [route, deviation] = tried(remeshes, budget);
    // A skin leaves out the insides that someone modelled, such as a chest's.
    const bool losesInsides = remeshes && deviation.shareLost > kMostLost && triangles < kMostDrawn;
    if (options_.method != Method::Auto || (route && !losesInsides)) return std::move(route);
    std::unique_ptr<Route> other = tried(!remeshes, budget).first;
    return std::move(other ? other : route);
  }

  /// A round number. Nothing when even the most would not do.
  std::optional<int> budgetThatDoes() {
    constexpr int kStep = 50;
    int fails = options_.budget / kStep;
    int does = fails;
    do {
      if (does * kStep >= kMostBudget) return std::nullopt;
      fails = does;
      does = std::min(2 * does, kMostBudget / kStep);
    } while (!routeFor(does * kStep));
    while (does - fails > std::max(does / 8, 1)) {
      const int between = (fails + does) / 2;
      (routeFor(between * kStep) ? does : fails) = between;
    }
    return does * kStep;
  }

 private:
  std::pair<std::unique_ptr<Route>, Deviation> tried(bool remeshes, int budget) {
    // Every budget starts from one first cut, so a search is quick and its answer holds when it is tried.
    std::unique_ptr<Route>& start = starts_.at(remeshes ? 1 : 0);
    if (!start) {
      start = std::make_unique<Route>(source_, survey_, options_, remeshes);
      start->reduceTo(2 * kMostBudget);
    }
    auto route = std::make_unique<Route>(*start);
    const Deviation deviation = route->reduceTo(budget);
    if (deviation.errorM > kShredded * survey_.diagonalM) route.reset();
    return {std::move(route), deviation};
  }

  const Model& source_;
  const Survey& survey_;
  const LodOptions& options_;
  bool isMessy_;
  std::array<std::unique_ptr<Route>, 2> starts_;
};

}  // namespace

std::vector<Level> levelsOf(const Model& source, const Survey& survey, const Diagnosis& diagnosis,
                            const LodOptions& options, const std::string& name, const Progress& progress) {
  progress("Simplifying", 0);
  Chooser chooser(source, survey, diagnosis, options);
  const std::unique_ptr<Route> route = chooser.routeFor(options.budget);
  if (!route) {
    const std::optional<int> enough = chooser.budgetThatDoes();
    throw Error("prop.budget", fmt::format("{}: {} triangles would shred it; {}", name, options.budget,
                                           enough ? fmt::format("--budget {} would do", *enough)
                                                  : fmt::format("so would {}, the most, so split it into several props",
                                                                kMostBudget)));
  }
  std::vector<Level> levels;
  for (int level = 0; level < options.count; ++level) {
    progress("Making LODs", ratio(level, options.count));
    if (level == 0 && options.method != Method::Remesh && std::ssize(source.mesh.faces) <= options.budget) {
      levels.push_back({source, "kept"});
      Mesh& mesh = levels.back().model.mesh;
      if (mesh.normals.empty()) mesh = geometry::smoothed(mesh, 40, geometry::Weighting::ByArea);
      continue;
    }
    if (level > 0) {
      // Each later level must still have two faces fewer, and the last enough to enclose something.
      const auto before = static_cast<int>(levels.back().model.mesh.faces.size());
      const int usual = std::max(before * 2 / 5, 12 + 2 * (options.count - 1 - level));
      if (level <= std::ssize(options.targets)) {
        route->reduceTo(std::min(options.targets[level - 1], before - 1));
      } else {
        route->reduceWhileWhole(before, std::min(usual, before - 1),
                                kShredded + 0.007F * static_cast<float>(level - 1));
      }
    }
    levels.push_back(route->level(texturePxFor(survey, options, level)));
  }
  return levels;
}

void useShell(std::vector<Level>& levels, const std::vector<scene::Collider>& colliders, const Model& source,
              const Survey& survey, const LodOptions& options) {
  constexpr int kSides = 8;
  Mesh shell;
  for (const scene::Collider& collider : colliders)
    geometry::append(shell, geometry::bare(scene::meshOf(collider, kSides)));
  geometry::Simplifier simplifier(shell);
  simplifier.reduceTo(levels[levels.size() - 2].model.mesh.faces.size() - 1);
  shell = geometry::smoothed(simplifier.mesh(), kCreaseDeg, geometry::Weighting::ByArea);
  const Deviation deviation = survey.deviationOf(shell);
  const int texturePx = texturePxFor(survey, options, levels.size() - 1);
  levels.back() = {baked(shell, source, survey.tree, texturePx, std::max(deviation.mostM, 0.01F * survey.diagonalM)),
                   "shell", deviation, texturePx};
}

std::vector<float> thresholdsOf(const std::vector<Level>& levels, float diagonalM) {
  constexpr float kUnseen = 1.5F / 1080;
  constexpr float kLeastStep = 0.7F;
  std::vector<float> thresholds;
  float most = 0.9F;
  for (size_t next = 1; next < levels.size(); ++next) {
    thresholds.push_back(std::min(most, kUnseen * diagonalM / std::max(levels[next].deviation.errorM, 1e-9F)));
    most = kLeastStep * thresholds.back();
  }
  thresholds.push_back(0);
  return thresholds;
}

}  // namespace backlot::prop
