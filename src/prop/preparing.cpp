#include "prop/preparing.h"

#include <fmt/core.h>

#include <chrono>

#include "base/hash.h"
#include "prop/aisle.h"
#include "prop/fitting.h"
#include "prop/hulls.h"
#include "prop/mass.h"

namespace backlot::prop {
namespace {

using backlot::toJson;

constexpr std::array kTunable{"colliders", "sockets", "physics", "lods"};

/// Of what a tuning can change in one part of a definition.
std::string fingerprintOf(const Json& definition, const std::string& part) {
  Json json = definition[part];
  if (part == "physics") {
    for (const char* derived : {"volumeM3", "centerOfMassM", "inertiaKgM2", "inertiaRotationDeg"}) json.erase(derived);
  }
  if (part == "lods") {
    for (Json& lod : json) lod = Json(lod["minScreenHeight"]);
  }
  return digestOf(json.dump()).substr(0, 16);
}

/// As it will be once it is written and read.
Definition rounded(const Definition& definition) { return readDefinition({toJson(definition), kDefinitionFile}); }

/// The parts that are no longer what was proposed, whether a tool or an editor changed them.
Names tunedIn(const Earlier& earlier) {
  Names parts;
  const Json json = toJson(earlier.definition);
  for (const char* part : kTunable) {
    if (earlier.keepsTuning && earlier.preparation["proposed"][part].text("") != fingerprintOf(json, part))
      parts.emplace_back(part);
  }
  return parts;
}

/// From the earlier package's frame to that of the mesh, which is not yet shifted. None when they are one.
std::optional<Mat4> reframingOf(const Earlier& earlier, const Options& options, const geometry::Mesh& mesh) {
  const float turnDeg = options.framing.yawDeg - earlier.preparation["options"]["yaw"].number(0);
  const Mat4 turn = placement(Vec3(0), {0, turnDeg, 0});
  // Each is centred by its bounds, and those have another middle after any but a quarter turn.
  geometry::Bounds unturned;
  for (const Vec3 position : mesh.positions) unturned.add(position * Mat3(turn));
  const float oldHeightM = earlier.definition.sizeM.y;
  const float ratio = oldHeightM > 1e-3F ? unturned.size().y / oldHeightM : 1;
  const float scale = std::abs(ratio - 1) < 1e-3F ? 1 : ratio;
  if (scale == 1 && turnDeg == 0) return std::nullopt;
  return turn * placement(unturned.base(), Vec3(0), Vec3(scale));
}

/// The earlier definition, turned and sized as the model now is.
Definition carriedOver(Definition old, const std::optional<Mat4>& frame, const geometry::Bounds& bounds) {
  if (!frame) return old;
  for (Collider& collider : old.colliders) collider = moved(collider, *frame);
  for (scene::Socket& socket : old.sockets) socket = scene::moved(socket, *frame);
  if (glm::length(Vec3((*frame)[0])) < 0.9999F) old.sockets = fitForAPackage(old.sockets, bounds);
  return old;
}

/// Makes the earlier package's shifts again, and gives their record in the new frame.
Json repeatShifts(Source& source, const Earlier& earlier, const std::optional<Mat4>& frame, Warnings& warnings) {
  Json record = Json::array();
  try {
    for (const AisleShift recorded : aisleShiftsIn(earlier.preparation)) {
      const AisleShift by = frame ? moved(recorded, *frame) : recorded;
      const geometry::Mesh before = source.model.mesh;
      shift(source.model.mesh, by, source.name);
      shift(source.parts, source.sockets, before, by);
      record.push_back(toJson(by));
    }
  } catch (const Error& error) {
    if (error.code() != "prop.aisle") throw;
    const std::string fault = source.name + ": has no gap where its aisle was widened";
    if (earlier.keepsTuning) throw Error("prop.aisle", fault + "; give --refit to prepare it without that shift");
    warnings.push_back({"prop.aisle", source.name, fault + ", so that shift is dropped"});
  }
  return record;
}

Sockets socketsOf(const Source& source, const Survey& survey, const Use& use) {
  Sockets sockets = source.sockets;
  if (sockets.empty()) sockets = proposedSockets(source.model, survey, use);
  if (!source.sockets.empty() && source.isARecipe && use.isTheHead)
    sockets = completed(sockets, proposedSockets(source.model, survey, use));
  return fitForAPackage(sockets, survey.bounds, use.on == "wall");
}

/// Whether it is still what someone marked as prepared. Its name, its credits and the forms it is written in may
/// differ.
bool isAsReviewed(const Package& package, const Earlier& earlier, const Options& options) {
  const Json now = toJson(package.definition);
  const Json then = toJson(earlier.definition);
  const Field record(package.preparation, kPreparationFile);
  const auto isSame = [](const Field& a, const Field& b) { return a && b ? a.json() == b.json() : !a && !b; };
  return std::ranges::all_of(kTunable, [&](const char* part) { return now[part] == then[part]; }) &&
         isSame(record["lods"], earlier.preparation["lods"]) &&
         isSame(record["source"]["hash"], earlier.preparation["source"]["hash"]) &&
         isSame(record["source"]["params"], earlier.preparation["source"]["params"]) &&
         model::toJson(options.framing) == model::toJson(model::readFraming(earlier.preparation["options"]));
}

scene::Physics physicsOf(const Colliders& colliders, const Survey& survey, const Use& use) {
  // Unless it is known to be solid, a thing weighs what its boards would, and no more than a block of light wood.
  constexpr float kBoardsKgM2 = 5;
  constexpr float kWoodKgM3 = 450;
  const float volumeM3 = volumeOf(parcelsOf(colliders));
  const float massKg = use.densityKgM3
                           ? *use.densityKgM3 * volumeM3
                           : std::min(kWoodKgM3 * volumeM3,
                                      kBoardsKgM2 * survey.exposedAreaM2 * std::sqrt(std::max(survey.diagonalM, 1.0F)));
  const scene::Physics usual;
  return {use.isDynamic, std::clamp(std::stof(fmt::format("{:.3g}", massKg)), kLeastMassKg, kMostMassKg),
          use.friction.value_or(usual.friction), use.restitution.value_or(usual.restitution)};
}

Json recordOf(const std::vector<Level>& levels) {
  Json list = Json::array();
  for (const Level& level : levels) {
    const auto inMm = [](float metres) { return toJson(std::round(metres * 1e6F) / 1e3F); };
    Json& json = list.emplace_back(Json{{"node", fmt::format("LOD{}", list.size())},
                                        {"triangles", level.model.mesh.faces.size()},
                                        {"method", level.method},
                                        {"meanErrorMm", inMm(level.deviation.meanM)},
                                        {"errorMm", inMm(level.deviation.errorM)},
                                        {"mostErrorMm", inMm(level.deviation.mostM)}});
    if (level.texturePx > 0) json["texturePx"] = level.texturePx;
  }
  return list;
}

class Laps {
 public:
  explicit Laps(Prepared& result) : result_(result) {}
  void end(std::string name) {
    const auto now = std::chrono::steady_clock::now();
    result_.seconds.emplace_back(std::move(name),
                                 std::chrono::duration<float>(now - std::exchange(start_, now)).count());
  }

 private:
  Prepared& result_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace

Prepared prepared(Source source, const Options& options, const std::optional<Earlier>& earlier, Warnings& warnings,
                  const Progress& progress) {
  Prepared result;
  Laps laps(result);
  model::Model& model = source.model;
  const std::optional<Mat4> reframing = earlier ? reframingOf(*earlier, options, model.mesh) : std::nullopt;
  const Json shifts = earlier ? repeatShifts(source, *earlier, reframing, warnings) : Json();
  const Survey survey(model.mesh);
  const Diagnosis diagnosis = diagnosisOf(model.mesh, survey);
  // A recipe's parts cross each other by design, and each is clean.
  std::vector<Level> levels =
      levelsOf(model, survey, source.isARecipe ? Diagnosis() : diagnosis, options.lods, source.name, progress);
  laps.end("lods");

  progress("Fitting colliders", 0);
  Use use = source.use.name.empty() ? guessedUse(model.mesh, survey) : source.use;
  if (source.isARecipe) std::tie(use.role, use.on) = std::pair(source.use.role, source.use.on);
  const geometry::Mesh nearest = geometry::bare(levels.front().model.mesh);
  Definition definition{source.id, source.name, false, model.credits, survey.bounds.size()};
  definition.colliders = options.hasHulls ? hullsOf(nearest) : fitted(nearest, {source.parts, use.isOneBlock});
  laps.end("colliders");
  definition.sockets = socketsOf(source, survey, use);
  definition.physics = physicsOf(definition.colliders, survey, use);

  result.kept = earlier ? tunedIn(*earlier) : Names();
  const Definition old = earlier ? carriedOver(earlier->definition, reframing, survey.bounds) : Definition();
  if (old.lods.size() != levels.size()) std::erase(result.kept, "lods");
  const auto keeps = [&](const char* part) { return contains(result.kept, part); };
  if (options.hasShell)
    useShell(levels, keeps("colliders") ? old.colliders : definition.colliders, model, survey, options.lods);
  const std::vector<float> thresholds = thresholdsOf(levels, survey.diagonalM);
  for (size_t level = 0; level < levels.size(); ++level) {
    definition.lods.push_back(
        {fmt::format("LOD{}", level), static_cast<int>(levels[level].model.mesh.faces.size()), thresholds[level]});
  }

  definition = rounded(definition);
  Json proposed;
  const Json proposal = toJson(definition);
  for (const char* part : kTunable) proposed[part] = fingerprintOf(proposal, part);
  if (keeps("colliders")) definition.colliders = old.colliders;
  if (keeps("sockets")) definition.sockets = old.sockets;
  if (keeps("physics")) definition.physics = old.physics;
  for (size_t level = 0; keeps("lods") && level < levels.size(); ++level)
    definition.lods[level].minScreenHeight = old.lods[level].minScreenHeight;

  const Fit fit = fitOf(definition.colliders, nearest);
  if (fit.cover < 0.95F) {
    warnings.push_back(
        {"prop.colliders", source.name,
         fmt::format("{}: the colliders cover {:.0f}% of it; see `prop review`", source.name, 100 * fit.cover)});
  }
  Package& package = result.package;
  package.definition = rounded(definition);
  package.preparation = {
      {"version", kFormatVersion}, {"generator", "Backlot"}, {"source", source.origin}, {"options", toJson(options)}};
  if (!shifts.empty()) package.preparation["aisleShifts"] = shifts;
  package.preparation["piece"] = {{"role", use.role}, {"on", use.on.empty() ? "floor" : use.on}};
  package.preparation["diagnosis"] = toJson(diagnosis);
  package.preparation["lods"] = recordOf(levels);
  package.preparation["fit"] = {{"cover", toJson(fit.cover)}, {"tightness", toJson(fit.tightness)}};
  package.preparation["proposed"] = std::move(proposed);
  package.definition.isPrepared =
      earlier && earlier->keepsTuning && old.isPrepared && isAsReviewed(package, *earlier, options);
  for (Level& level : levels) package.lods.push_back(std::move(level.model));
  laps.end("rest");
  return result;
}

}  // namespace backlot::prop
