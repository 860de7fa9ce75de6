#include "formats/mtl_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/limits.h"
#include "formats/obj_lines.h"

namespace backlot::formats {
namespace {

using scene::Input;

constexpr std::array<Named<Input>, 4> kMaps{
    {{"map_kd", Input::BaseColor}, {"map_ke", Input::Emission}, {"norm", Input::Normal}, {"map_kn", Input::Normal}}};

class Reader {
 public:
  Reader(std::string_view text, const std::string& name, const AssetSource& beside, Warnings& warnings)
      : lines_(text, name), folder_(Path(name).parent_path()), beside_(beside), warnings_(warnings) {}

  std::map<std::string, scene::Material> read(const std::set<std::string>& wanted) {
    std::map<std::string, scene::Material> materials;
    scene::Material* material = nullptr;
    while (lines_.next()) {
      const std::string keyword = slugOf(lines_.words().front());
      if (keyword == "newmtl") {
        const std::string name = lines_.from(1);
        material = wanted.contains(name) ? &(materials[name] = plainGrey()) : nullptr;
        if (material != nullptr) material->name = name;
        said_.clear();
      } else if (material != nullptr) {
        take(keyword, *material);
        said_.insert(keyword);
      }
    }
    return materials;
  }

 private:
  [[nodiscard]] Vec3 color() const {
    const float red = lines_.numberIfAny(1).value_or(1);
    return glm::max(Vec3(red, lines_.numberIfAny(2).value_or(red), lines_.numberIfAny(3).value_or(red)), 0.0F);
  }

  void take(const std::string& keyword, scene::Material& material) {
    surface::Principled& inputs = material.inputs;
    const std::optional<float> number = lines_.numberIfAny(1);
    // Exporters write any colour at all beside a picture, which stands in its place.
    if (keyword == "kd" && std::ranges::count(material.maps, Input::BaseColor, &scene::Map::input) == 0)
      inputs.baseColor = glm::min(color(), 1.0F);
    if (keyword == "ke" && largest(color()) > 0) {
      inputs.emissionStrength = largest(color());
      inputs.emissionColor = color() / largest(color());
    }
    // Blender's exporter writes 1000 (1 - roughness)^2.
    if (keyword == "ns" && number && !said_.contains("pr")) inputs.roughness = 1 - std::sqrt(saturate(*number / 1000));
    if (keyword == "pr" && number) inputs.roughness = saturate(*number);
    if (keyword == "pm" && number) inputs.metallic = saturate(*number);
    if (keyword == "d" && number) inputs.alpha = saturate(*number);
    // Some write "Tr 1" for what is solid, and nobody exports what cannot be seen.
    if (keyword == "tr" && number && *number < 1 && !said_.contains("d")) inputs.alpha = saturate(1 - *number);
    if (material.alphaMode != scene::AlphaMode::Mask)
      material.alphaMode = inputs.alpha < 1 ? scene::AlphaMode::Blend : scene::AlphaMode::Opaque;
    for (const auto& [key, input] : kMaps) {
      if (key == keyword && !said_.contains(keyword)) addMap(input, material);
    }
  }

  /// Reads the options before a map's file, and gives the word that its name starts at.
  size_t readOptions(scene::Map& map) const {
    const std::vector<std::string_view>& words = lines_.words();
    Vec2 scale(1);
    Vec2 offset(0);
    size_t at = 1;
    while (at + 2 < words.size() && words[at].starts_with('-')) {
      const Vec2 pair(lines_.numberIfAny(at + 1).value_or(0),
                      lines_.numberIfAny(at + 2).value_or(words[at] == "-s" ? 1 : 0));
      if (words[at] == "-s") scale = pair;
      if (words[at] == "-o") offset = pair;
      if (words[at] == "-clamp" && words[at + 1] == "on") map.wrapU = map.wrapV = image::Wrap::Clamp;
      for (at += 2; at + 1 < words.size() && lines_.numberIfAny(at);) ++at;
    }
    // The file's V runs up the picture, and ours down.
    map.transform = {scale.x, 0, 0, 0, scale.y, 0, offset.x, 1 - scale.y - offset.y, 1};
    return at;
  }

  /// A path from another machine is also looked for by its last part.
  [[nodiscard]] std::string fetch(const std::string& name) const {
    try {
      return beside_(folder_ / name);
    } catch (const Error& first) {
      try {
        return beside_(folder_ / name.substr(name.find_last_of("/\\") + 1));
      } catch (const Error&) {
        throw first;
      }
    }
  }

  void addMap(Input input, scene::Material& material) {
    scene::Map map{.input = input};
    const std::string name = lines_.from(readOptions(map));
    const image::Encoding encoding = input == Input::Normal ? image::Encoding::Linear : image::Encoding::Srgb;
    const auto [known, isNew] = textures_.try_emplace({name, encoding});
    if (texels_ > kMostTexels) lines_.fail(fmt::format("its textures have over {} pixels in all", kMostTexels));
    try {
      if (isNew) known->second = std::make_shared<image::Texture>(fetch(name), name, encoding);
    } catch (const Error& error) {
      if (error.code() == "picture.too_large") throw;
      warnings_.push_back({"obj.texture", name, fmt::format("{}: is left out: {}", lines_.where(), error.what())});
    }
    map.texture = known->second;
    if (!map.texture) return;
    if (isNew) texels_ += int64_t{map.texture->texels().width} * map.texture->texels().height;
    if (input == Input::BaseColor) material.inputs.baseColor = Vec3(1);
    if (input == Input::Emission) material.inputs.emissionStrength = std::max(material.inputs.emissionStrength, 1.0F);
    material.maps.push_back(std::move(map));
  }

  ObjLines lines_;
  Path folder_;
  const AssetSource& beside_;
  Warnings& warnings_;
  std::set<std::string> said_;  ///< The keywords of this material so far.
  std::map<std::pair<std::string, image::Encoding>, image::SharedTexture> textures_;
  int64_t texels_ = 0;
};

}  // namespace

scene::Material plainGrey() { return {.name = "plain", .inputs = {.baseColor = Vec3(0.5F), .roughness = 0.85F}}; }

std::map<std::string, scene::Material> readMtl(std::string_view text, const std::string& name, const Names& wanted,
                                               const AssetSource& beside, Warnings& warnings) {
  return Reader(text, name, beside, warnings).read({wanted.begin(), wanted.end()});
}

}  // namespace backlot::formats
