#include "tools/open_package.h"

#include <fmt/ranges.h>

#include "base/hash.h"
#include "tools/open_set.h"

namespace backlot::tools {
namespace {

/// A change cannot remove a file. So that no engine loads an old shape, a level's file past the last is made the same
/// as the last, and all that the package no longer has are named.
void mindLeftovers(std::map<std::string, std::string>& files, const Path& folder, Warnings& warnings) {
  Names leftovers;
  const auto isLeftOver = [&](const std::string& name) {
    std::error_code ignored;
    return !files.contains(name) && std::filesystem::exists(folder / name, ignored);
  };
  if (isLeftOver("unreal.glb")) leftovers.emplace_back("unreal.glb");
  std::string last;
  for (size_t level = 0; level < prop::kMostLods; ++level) {
    const std::string name = fmt::format("lod{}.glb", level);
    if (files.contains(name)) last = name;
    if (!isLeftOver(name)) continue;
    leftovers.push_back(name);
    if (!last.empty()) files[name] = files.at(last);
  }
  if (leftovers.empty()) return;
  warnings.push_back(
      {"prop.left_over", folder.string(),
       fmt::format("{}: the package no longer needs {}, which can be deleted", folder.string(), joined(leftovers))});
}

}  // namespace

Path packageFolder(const Field& field) {
  Path folder = field.text();
  if (folder.filename() == prop::kDefinitionFile) folder = folder.has_parent_path() ? folder.parent_path() : ".";
  if (prop::isAPackage(folder)) return folder;
  throw Error("prop.not_found", fmt::format("{}: has no {}; `backlot prop prepare` makes a package", folder.string(),
                                            prop::kDefinitionFile));
}

std::string definitionBytes(const Path& folder, const Field& hash) {
  if (!prop::isAPackage(folder)) return "";
  const Path path = folder / prop::kDefinitionFile;
  std::string bytes = readFile(path);
  requireHash({path, digestOf(bytes)}, hash);
  return bytes;
}

prop::Tank tankOf(const Field& arguments) {
  prop::Tank tank;
  if (arguments["waterHeight"]) tank.waterHeightM = arguments["waterHeight"].numberIn(0, 1000);
  tank.densityKgM3 = arguments["density"].numberIn(1, 20'000, tank.densityKgM3);
  tank.gravityMps2 = arguments["gravity"].numberIn(0.1F, 30, tank.gravityMps2);
  tank.waveHeightM = arguments["waves"].numberIn(0, 10, 0);
  tank.wavePeriodS = arguments["wavePeriod"].numberIn(0.5F, 20, tank.wavePeriodS);
  tank.currentMps = arguments["current"].numberIn(-10, 10, 0);
  tank.start = arguments["start"].choice(prop::kStarts, tank.start);
  tank.seconds = arguments["seconds"].numberIn(1.0F / prop::kStepsASecond, 120, tank.seconds);
  return tank;
}

void savePackage(Answer& answer, const Path& folder, const prop::Package& package, const std::string& bytesRead) {
  std::map<std::string, std::string> files = prop::filesOf(package);
  const std::string bytes = std::move(files.extract(prop::kDefinitionFile).mapped());
  mindLeftovers(files, folder, answer.warnings);
  const prop::Definition& definition = package.definition;
  answer.data.update(
      {{"package", folder.string()}, {"hash", digestOf(bytes)}, {"prop", parseJson(bytes, prop::kDefinitionFile)}});
  if (!bytesRead.empty() && bytesRead != bytes) {
    Path kept;
    for (int number = 1; kept.empty() || std::filesystem::exists(kept); ++number)
      kept = folder / ".history" / fmt::format("prop.{}.json", number);
    answer.change.replace(kept, bytesRead, "");
    answer.data["previous"] = kept.string();
  }
  for (auto& [name, content] : files) answer.change.store(folder / name, std::move(content));
  answer.change.replace(folder / prop::kDefinitionFile, bytes, prop::isAPackage(folder) ? digestOf(bytesRead) : "");

  std::vector<int> triangles;
  triangles.reserve(definition.lods.size());
  for (const prop::LodEntry& lod : definition.lods) triangles.push_back(lod.triangles);
  answer.summary =
      fmt::format("{}: {} triangles, {}, {}, {:.4g} kg, {}", folder.string(), fmt::join(triangles, " / "),
                  counted(definition.colliders.size(), "collider"), counted(definition.sockets.size(), "socket"),
                  definition.physics.massKg, definition.isPrepared ? "prepared" : "a draft");
}

}  // namespace backlot::tools
