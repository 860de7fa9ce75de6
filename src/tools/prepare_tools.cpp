// The tool that makes prop packages, of one model or of a folder of them.
#include <fmt/core.h>

#include <regex>

#include "tools/bringing.h"
#include "tools/naming.h"
#include "tools/open_package.h"
#include "tools/prop_source.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

namespace fs = std::filesystem;

constexpr const char* kIndexFile = "index.json";

/// The package that is in the folder, if it is of the same thing. With `refit`, one that no longer opens is passed
/// over.
std::optional<prop::Earlier> earlierIn(Context& context, const Path& folder, const std::string& bytes,
                                       const Origin& origin, const Field& arguments, Warnings& warnings) {
  if (bytes.empty()) return std::nullopt;
  const bool keepsTuning = !arguments["refit"].flag();
  try {
    const Field preparation = Field::load(folder / prop::kPreparationFile);
    preparation.requireVersion();
    const Origin old = originIn(folder, preparation);
    if (old.piece == origin.piece && nameOf(context, old) == nameOf(context, origin)) {
      prop::Definition definition = prop::readDefinition(Field::parse(bytes, folder / prop::kDefinitionFile));
      return prop::Earlier{std::move(definition), preparation, keepsTuning};
    }
  } catch (const Error& error) {
    if (keepsTuning || error.code() == "document.too_new") throw;
  }
  warnings.push_back(
      {"prop.replaced", folder.string(),
       fmt::format("{} held another prop, whose {} is kept in .history", folder.string(), prop::kDefinitionFile)});
  return std::nullopt;
}

/// What was typed is a tuning too, and stays when it is prepared again.
prop::Definition withStatedPhysics(const prop::Definition& definition, const Field& arguments) {
  Json physics = Json::object();
  if (arguments["mass"]) physics["massKg"] = arguments["mass"].json();
  if (arguments["motion"]) physics["motion"] = arguments["motion"].json();
  return prop::tuned(definition, {Json{{"physics", physics}}, arguments.where()});
}

Answer prepareOne(Context& context, const Origin& origin, const Path& folder, const Field& arguments) {
  requireWritable(folder / prop::kDefinitionFile);
  std::error_code ignored;
  const bool isNamedAsAnOutput =
      std::regex_match(origin.file.filename().string(), std::regex(R"((model|unreal|lod\d)\.glb)"));
  if (isNamedAsAnOutput && fs::equivalent(origin.file, folder / origin.file.filename(), ignored))
    throw Error("prop.over_source",
                origin.file.string() + ": the package would be written over it; give another folder");
  Answer answer;
  const std::string bytes = definitionBytes(folder);
  const std::optional<prop::Earlier> earlier = earlierIn(context, folder, bytes, origin, arguments, answer.warnings);
  const prop::Options options =
      prop::readOptions(arguments, earlier ? prop::readOptions(earlier->preparation["options"]) : prop::Options());
  Json naming = arguments.json();
  if (earlier && !arguments["name"]) naming["name"] = earlier->definition.name;
  prop::Source source =
      sourceOf(context, origin, options.framing, {naming, arguments.where()}, folder, answer.warnings);
  source.id = idAskedFor(arguments, earlier ? earlier->definition.id : source.id, answer.warnings);
  const std::string title = origin.piece.empty() ? model::titleOf(origin.file) : source.name;
  source.model.credits = creditsFor(title, arguments, earlier ? earlier->definition.credits : source.model.credits);
  if (source.model.credits.front().license.empty())
    answer.warnings.push_back({"prop.no_license", title, title + ": has no licence in its credits; give --license"});

  prop::Prepared result = prop::prepared(std::move(source), options, earlier, answer.warnings, context.progress);
  result.package.definition = withStatedPhysics(result.package.definition, arguments);
  savePackage(answer, folder, result.package, bytes);
  if (earlier && earlier->definition.isPrepared && !result.package.definition.isPrepared) {
    answer.warnings.push_back(
        {"prop.draft_again", folder.string(),
         folder.string() + ": is no longer what was marked prepared; review it, and mark it again"});
  }
  answer.data["preparation"] = result.package.preparation;
  answer.data["kept"] = result.kept;
  for (const auto& [stage, seconds] : result.seconds) answer.data["seconds"][stage] = toJson(seconds);
  if (!result.kept.empty()) answer.summary += "\n  kept as tuned: " + joined(result.kept);
  return answer;
}

Answer prepareAll(Context& context, const Path& from, const Path& into, const Field& arguments) {
  for (const char* key : {"name", "id"}) {
    if (arguments[key]) arguments[key].fail("is for one model, not a folder of them");
  }
  (void)prop::readOptions(arguments);
  requireWritable(into / kIndexFile);
  const std::vector<Path> paths =
      pathsUnder(from, [](const Path& path) { return model::isAModelFile(path) && !fs::is_directory(path); });
  if (paths.empty()) throw Error("prop.no_models", from.string() + ": has no .gltf, .glb or .obj in it");
  Answer answer;
  Json index{{"version", kFormatVersion}, {"props", Json::array()}, {"failed", Json::array()}};
  Names ids;
  Context each(context.project.root(), ignoreProgress);
  for (const Path& path : paths) {
    const std::string file = path.lexically_relative(from);
    context.progress(file, ratio(static_cast<int>(ids.size()), static_cast<int>(paths.size())));
    // Its folders are in its name, so a model that is added later never takes another's package.
    const std::string stem = (Path(file).parent_path() / model::titleOf(path)).string();
    const bool isNamedForItsFolder =
        Path(file).has_parent_path() && model::titleOf(path) == path.parent_path().filename();
    std::string id = idFor(isNamedForItsFolder ? Path(file).parent_path().string() : stem, "prop", 80);
    for (int n = 2; contains(ids, id); ++n) id = fmt::format("{}_{}", idFor(stem, "prop", 80), n);
    ids.push_back(id);
    try {
      Answer one = prepareOne(each, {path}, into / id, arguments);
      const Json& prop = one.data["prop"];
      Json& entry = index["props"].emplace_back(Json{{"folder", id}, {"source", file}});
      for (const char* key : {"name", "stage", "sizeM"}) entry[key] = prop[key];
      for (const Json& lod : prop["lods"]) entry["triangles"].push_back(lod["triangles"]);
      entry.update({{"colliders", prop["colliders"].size()},
                    {"sockets", prop["sockets"].size()},
                    {"massKg", prop["physics"]["massKg"]}});
      std::ranges::move(one.warnings, std::back_inserter(answer.warnings));
      answer.change.add(std::move(one.change));
      answer.summary += one.summary + "\n";
    } catch (const Error& error) {
      index["failed"].push_back({{"source", file}, {"code", error.code()}, {"message", error.what()}});
      answer.warnings.push_back({"prop.failed", file, error.what()});
    }
  }
  if (index["props"].empty()) answer.failedGate = Error("prop.failed", "none of the models could be prepared");
  answer.change.store(into / kIndexFile, formatJson(index));
  answer.data = {{"index", (into / kIndexFile).string()}, {"props", index["props"]}, {"failed", index["failed"]}};
  answer.summary +=
      fmt::format("Prepared {} of {}; see {}", index["props"].size(), paths.size(), (into / kIndexFile).string());
  return answer;
}

Answer prepareProp(Context& context, const Field& arguments) {
  const Path source = arguments["source"].text();
  if (prop::isAPackage(source)) {
    return prepareOne(context, originIn(source, Field::load(source / prop::kPreparationFile)),
                      arguments["out"].text(source), arguments);
  }
  if (arguments["out"].text("").empty()) arguments["out"].fail("is missing. Give -o DIR, the folder to write");
  std::error_code ignored;
  if (fs::is_directory(source, ignored) && !context.library.catalog().find(source))
    return prepareAll(context, source, arguments["out"].text(), arguments);
  return prepareOne(context, originOf(context, arguments["source"], arguments["params"]), arguments["out"].text(),
                    arguments);
}

}  // namespace

std::vector<Tool> prepareTools() {
  return {{"prepare_prop",
           "Make a game-ready package of a model, a piece or a folder of models: LODs, colliders, sockets and mass",
           joinedArguments(
               {{{"source", Type::Text,
                  "A .gltf, .glb or .obj, a piece, a folder of models, or a package to prepare again", true},
                 {"out", Type::Text, "The folder to write"},
                 {"license", Type::Text, "Its licence, which goes into the credits"},
                 kAuthorArgument,
                 {"name", Type::Text,
                  "What it is, such as \"chair\", which decides its sockets; from its file's name by default"},
                 {"id", Type::Text, "What engines know it by; by default from `name`, or else from its source"},
                 {"params", Type::Object, "Values for a piece's params"}},
                framingArguments(),
                {{"budget", Type::Whole, "The most triangles in LOD0, from 100 to 20,000; 2,500 by default"},
                 {"lods", Type::Whole, "How many levels, from 3 (the default) to 5"},
                 {"lodTargets", Type::List, "The triangles of each level after the first"},
                 {"method", Type::Text, "auto (the default), direct or remesh"},
                 {"voxel", Type::Number, "The side of a voxel for remeshing, in metres"},
                 {"resolution", Type::Whole, "The side of LOD0's baked pictures; 1024 by default, or 512 under 0.3 m"},
                 {"shell", Type::Flag, "Make the last level of the colliders"},
                 {"colliders", Type::Text, "shapes (the default: boxes, cylinders and spheres) or hulls"},
                 {"motion", Type::Text, "static or dynamic; by what it is, by default"},
                 {"mass", Type::Number, "In kilograms; estimated by default"},
                 {"refit", Type::Flag, "Propose colliders, sockets and physics anew, even where they were tuned"},
                 {"compress", Type::Flag, "Write model.glb with meshopt and WebP"},
                 {"unreal", Type::Flag, "Also write unreal.glb, with Unreal's names for collision and sockets"},
                 {"lodFiles", Type::Flag, "Also write lod0.glb and on, a file for each level"}}}),
           prepareProp, Effect::Edits}};
}

}  // namespace backlot::tools
