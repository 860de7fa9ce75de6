#include "tools/open_package.h"

#include <fmt/ranges.h>

#include "base/fence.h"
#include "base/hash.h"
#include "tools/open_set.h"

namespace backlot::tools {
namespace {

/// The files that only an option asks for, as the package that is in the folder recorded them. One that cannot be read
/// has none, since files of those names might then be someone's own.
Names optionalFilesIn(const Path& folder) try {
  const Field preparation = Field::load(folder / prop::kPreparationFile);
  const prop::Outputs outputs = prop::readOutputs(preparation["options"]);
  const size_t levels = outputs.hasLodFiles ? preparation["lods"].items(0, prop::kMostLods).size() : 0;
  Names names;
  for (size_t level = 0; level < levels; ++level) names.push_back(fmt::format("lod{}.glb", level));
  if (outputs.hasUnreal) names.emplace_back("unreal.glb");
  return names;
} catch (const Error&) {
  return {};
}

}  // namespace

Path packageFolder(const Field& field) {
  Path folder = field.text();
  if (folder.filename() == prop::kDefinitionFile) folder = folder.has_parent_path() ? folder.parent_path() : ".";
  if (prop::isAPackage(folder)) return folder;
  throw Error("prop.not_found", fmt::format("{}: has no {}; `backlot prop prepare` makes a package", folder.string(),
                                            prop::kDefinitionFile));
}

std::vector<Path> pathsUnder(const Path& folder, bool (*isWanted)(const Path&)) {
  namespace fs = std::filesystem;
  Fence::requireMayRead(folder);
  std::vector<Path> paths;
  for (auto entry = fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied);
       entry != fs::end(entry); ++entry) {
    const bool isHidden = entry->path().filename().string().starts_with('.');
    if (isHidden || prop::isAPackage(entry->path())) entry.disable_recursion_pending();
    if (!isHidden && isWanted(entry->path())) paths.push_back(entry->path());
  }
  std::ranges::sort(paths);
  return paths;
}

std::string definitionBytes(const Path& folder, const Field& hash) {
  if (!prop::isAPackage(folder)) return "";
  const Path path = folder / prop::kDefinitionFile;
  std::string bytes = readFile(path);
  requireHash({path, digestOf(bytes)}, hash);
  return bytes;
}

std::string massInWords(float massKg) {
  if (massKg < 9999) return fmt::format("{:.4g} kg", massKg);
  return fmt::format("{:.0f} t", massKg / 1000);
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
  Names spare = optionalFilesIn(folder);
  std::erase_if(spare,
                [&](const std::string& name) { return files.contains(name) || !is_regular_file(folder / name); });
  for (const std::string& name : spare) answer.change.remove(folder / name);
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
      fmt::format("{}: {} triangles, {}, {}, {}, {}", folder.string(), fmt::join(triangles, " / "),
                  counted(definition.colliders.size(), "collider"), counted(definition.sockets.size(), "socket"),
                  massInWords(definition.physics.massKg), definition.isPrepared ? "prepared" : "a draft");
  answer.data["removed"] = spare;
  if (!spare.empty()) answer.summary += "\n  removed: " + joined(spare);
}

}  // namespace backlot::tools
