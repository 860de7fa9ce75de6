#include "model/model_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "formats/gltf_reader.h"
#include "formats/obj_reader.h"

namespace backlot::model {

bool isAModelFile(const Path& path) { return contains(Names{"gltf", "glb", "obj"}, slugOf(path.extension().string())); }

ModelFile readModelFile(const Path& path, const std::vector<Path>& allowed, Warnings& warnings) {
  if (!isAModelFile(path))
    throw Error("model.format", fmt::format("{}: is not a .gltf, .glb or .obj; export it as one", path.string()));
  ModelFile file;
  const std::string& bytes = file.files[path.filename()] = readFile(path);
  const AssetSource fromFolder = filesBeside(path.parent_path(), allowed);
  const AssetSource beside = [&](const std::string& name) {
    return file.files.try_emplace(name, fromFolder(name)).first->second;
  };
  const bool isObj = slugOf(path.extension().string()) == "obj";
  file.model = flattened(isObj ? formats::readObj(bytes, path, beside, warnings)
                               : formats::readGltf(bytes, path, beside, warnings, {.isAModel = true}),
                         path);
  return file;
}

std::string titleOf(const Path& path) {
  Path stem = path.stem();
  if (isAModelFile(stem)) stem = stem.stem();
  const Path folder = std::filesystem::absolute(path).lexically_normal().parent_path().filename();
  const bool saysNothing = contains(Names{"scene", "model", "mesh", "untitled", "textured"}, slugOf(stem.string()));
  return saysNothing && !folder.empty() ? folder : stem;
}

std::string nameFrom(const std::string& title) {
  static const std::regex kHump("([a-z])([A-Z])");
  static const std::regex kNoise(
      R"(\b(\d+k?|[a-z]|v\d+|lod\d*|sm|textured|lowpoly|highpoly|final|copy|scan|mesh|model)\b|\d+\b)");
  std::string spaced = std::regex_replace(title, kHump, "$1 $2");
  for (char& c : spaced) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x80) c = std::isalnum(byte) != 0 ? static_cast<char>(std::tolower(byte)) : ' ';
  }
  const bool isAscii = std::ranges::all_of(spaced, [](unsigned char c) { return c < 0x80; });
  const auto closedUp = [](const std::string& text) {
    return std::regex_replace(std::regex_replace(text, std::regex(" +"), " "), std::regex("^ | $"), "");
  };
  const std::string name = closedUp(isAscii ? std::regex_replace(spaced, kNoise, "") : spaced);
  return name.empty() ? closedUp(spaced) : name;
}

}  // namespace backlot::model
