// The tools that read, tune and use a package that is already made.
#include <fmt/core.h>

#include "base/hash.h"
#include "prop/aisle.h"
#include "prop/mass.h"
#include "prop/water.h"
#include "tools/bringing.h"
#include "tools/naming.h"
#include "tools/open_package.h"
#include "tools/open_set.h"
#include "tools/prop_source.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

Answer readProp(Context& /*context*/, const Field& arguments) {
  const Path folder = packageFolder(arguments["package"]);
  const std::string bytes = definitionBytes(folder);
  const Json json = prop::toJson(prop::readPackage(folder).definition);
  return {{{"package", folder.string()}, {"hash", digestOf(bytes)}, {"prop", json}},
          formatJson(json) + "hash: " + digestOf(bytes)};
}

Answer tuneProp(Context& /*context*/, const Field& arguments) {
  const Path folder = packageFolder(arguments["package"]);
  const std::string bytes = definitionBytes(folder, arguments["hash"]);
  prop::Package package = prop::readPackage(folder);
  if (arguments["tuning"]) package.definition = prop::tuned(package.definition, arguments["tuning"]);
  if (arguments["stage"])
    package.definition = prop::tuned(package.definition, {Json{{"stage", arguments["stage"].json()}}, "stage"});
  Answer answer;
  savePackage(answer, folder, package, bytes);
  return answer;
}

Answer shiftAisle(Context& /*context*/, const Field& arguments) {
  const Path folder = packageFolder(arguments["package"]);
  const std::string bytes = definitionBytes(folder, arguments["hash"]);
  prop::Package package = prop::readPackage(folder);
  prop::shift(package, {arguments["plane"].numberIn(-100, 100), arguments["dz"].numberIn(-10, 10)});
  package.definition = prop::readDefinition({prop::toJson(package.definition), "the shifted prop"});
  Answer answer;
  savePackage(answer, folder, package, bytes);
  return answer;
}

Answer floatProp(Context& /*context*/, const Field& arguments) {
  const prop::Definition definition =
      prop::readDefinition(Field::load(packageFolder(arguments["package"]) / prop::kDefinitionFile));
  scene::Physics physics = definition.physics;
  physics.massKg = arguments["mass"].numberIn(prop::kLeastMassKg, prop::kMostMassKg, physics.massKg);
  physics.displacementScale = arguments["displacement"].numberIn(0, 10, physics.displacementScale);
  const scene::Body body = prop::bodyOf(definition.colliders, physics);
  const prop::Floating result = prop::floated(body, tankOf(arguments));

  const Mat4& last = result.poses.back();
  Answer answer{{{"floats", result.floats},
                 {"submergedFraction", toJson(result.submergedFraction)},
                 {"tiltDeg", toJson(result.tiltDeg)},
                 {"aground", result.isAground},
                 {"massKg", toJson(physics.massKg)},
                 {"mostLoadKg", toJson(result.mostLoadKg)},
                 {"waterHeightM", toJson(result.waterHeightM)},
                 {"positionM", toJson(Vec3(last[3]))},
                 {"rotationDeg", toJson(prop::rotationDegOf(last))},
                 {"steps", result.poses.size() - 1}}};
  const char* verdict = result.floats ? "floats" : (physics.massKg < result.mostLoadKg ? "runs aground" : "sinks");
  answer.summary = fmt::format("At {}, the {} {}: {:.0f}% under, tilted {:.0f}°. It is awash at {}.",
                               massInWords(physics.massKg), definition.name, verdict, 100 * result.submergedFraction,
                               result.tiltDeg, massInWords(result.mostLoadKg));
  return answer;
}

Answer addProp(Context& context, const Field& arguments) {
  context.project.requireExists();
  const Path folder = packageFolder(arguments["package"]);
  const prop::Package package = prop::readPackage(folder);
  const prop::Definition& definition = package.definition;
  const Field preparation(package.preparation, folder / prop::kPreparationFile);
  const Field as = preparation["piece"];
  const std::string source = (std::filesystem::absolute(folder) / "").lexically_normal().parent_path().filename();
  // A package does not hold its folder's name, so that it is the same wherever it is written. But someone chose that
  // name, and nobody chose an id that only follows the source's.
  const bool hasItsOwnId = !preparation["source"] || definition.id != idOf(originIn(folder, preparation));
  const std::string id = hasItsOwnId ? definition.id : idFor(source, definition.id);
  Warnings warnings;
  const model::Identity identity = identityFor(
      context, arguments,
      {id, definition.name, as["role"].text("furniture"), {}, as["on"].text("floor"), source, definition.credits},
      warnings);
  model::FrozenPiece piece = prop::pieceOf(package, identity);
  piece.freezeSources({{prop::kDefinitionFile, definitionBytes(folder)},
                       {prop::kPreparationFile, readFile(folder / prop::kPreparationFile)}});
  if (arguments["fills"]) piece.recipe["fills"] = arguments["fills"].texts();
  return keepPiece(context, arguments, piece, std::move(warnings));
}

}  // namespace

std::vector<Tool> packageTools() {
  return {
      {"read_prop",
       "Check a package, and give its definition with the hash to tune it by",
       {kPackageArgument},
       readProp},
      {"tune_prop",
       "Save colliders, sockets, physics, LOD thresholds or the stage. With none, bring model.glb up to date with "
       "prop.json",
       {kPackageArgument,
        {"tuning", Type::Object, "Any of colliders, sockets, physics, lods and stage, as in prop.json"},
        {"stage", Type::Text, "draft, or prepared once it has been reviewed"},
        kHashArgument},
       tuneProp,
       Effect::Edits},
      {"shift_aisle",
       "Move the rear piece of a two-piece prop back, with its colliders and sockets",
       {kPackageArgument,
        {"plane", Type::Number, "A z in the gap between the pieces", true},
        {"dz", Type::Number, "How far back, in metres", true},
        kHashArgument},
       shiftAisle,
       Effect::Edits},
      {"float_prop",
       "Let a package go in water, and say how it comes to lie. Nothing is saved",
       {kPackageArgument,
        {"mass", Type::Number, "In kilograms; its own by default"},
        {"displacement", Type::Number, "The share of its colliders' volume that keeps water out; its own by default"},
        {"seconds", Type::Number, "How long, up to 120; 10 by default"},
        {"start", Type::Text, "dropped (the default), tipped by 65 degrees, or submerged"},
        {"waterHeight", Type::Number, "Over the tank's floor, in metres; deep by default"},
        {"density", Type::Number, "Of the water; 1000 kg a cubic metre by default"},
        {"gravity", Type::Number, "9.81 by default"},
        {"waves", Type::Number, "Their height from trough to crest, in metres"},
        {"wavePeriod", Type::Number, "In seconds; 3 by default"},
        {"current", Type::Number, "Along +X, in metres a second"}},
       floatProp},
      {"add_prop", "Make a package a piece of the project, with its LODs, colliders and sockets",
       joinedArguments(
           {{kPackageArgument,
             {"fills", Type::Texts, "Pieces or tags, such as chair, whose place it takes in patterns when it fits"},
             {"on", Type::Text, "Where it goes: floor, surface, wall or ceiling"}},
            pieceArguments()}),
       addProp, Effect::Edits},
  };
}

}  // namespace backlot::tools
