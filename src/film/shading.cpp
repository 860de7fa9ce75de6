#include "film/shading.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace backlot::film {
namespace {

using shader::Port;
using shader::Scalar;

Names ownUniforms(const shader::Program& program, bool arePictures) {
  Names names;
  for (const Port& uniform : program.uniforms) {
    if ((uniform.scalar == Scalar::Picture) == arePictures &&
        (!shader::isBuiltIn(uniform.name) || (arePictures && uniform.name.starts_with("iChannel"))))
      names.push_back(uniform.name);
  }
  return names;
}

shader::Shader compiled(const shader::Source& source, shader::Use use, Stock& stock) {
  const std::string key = fmt::format("{} {}", static_cast<int>(use), source.name);
  if (!stock.shaders.contains(key))
    stock.shaders.try_emplace(key, source, use, [&](const std::string& name) {
      return shaderNamed({name, ""}, stock.sources);
    });
  return stock.shaders.at(key);
}

}  // namespace

shader::Source shaderNamed(const Field& name, const Sources& sources) {
  const std::string file = name.text() + (Path(name.text()).has_extension() ? "" : ".glsl");
  Names known;
  for (const Path& folder : {sources.root / "shaders", sources.library / "shaders"}) {
    std::error_code ignored;
    if (std::filesystem::exists(folder / file, ignored)) {
      const Path path = pathIn(folder, {file, name.where()}).lexically_normal();
      return {path, readFile(path)};
    }
    for (const Path& path : filesIn(folder, ".glsl")) known.push_back(path.stem());
  }
  name.failUnknown("shader", name.text(), known);
}

Shading::Shading(const Field& node, const shader::Source& source, shader::Use use, bool isEncoded, Stock& stock,
                 const Reader& reader, bool shared)
    : plain(compiled(source, use, stock)), isEncoded_(isEncoded), fps_(stock.screen.fps) {
  const Names known = ownUniforms(*plain.program, false);
  for (const auto& [name, value] : node["params"].members()) {
    if (!shared && !contains(known, name)) value.failUnknown("param", name, known);
  }
  for (const std::string& name : known)
    readParam(*portIn(plain.program->uniforms, name), node["params"][name], reader["params"][name]);
  plain.set("iFrameRate", {static_cast<float>(fps_)});
  plain.set("iTimeDelta", {static_cast<float>(1 / fps_)});
  plain.set("iResolution", {stock.screen.sizePx.x, stock.screen.sizePx.y, 1});
  readTextures(node["textures"], use, stock);
}

bool Shading::hasParam(const std::string& name) const { return contains(ownUniforms(*plain.program, false), name); }

void Shading::readParam(const Port& uniform, const Field& field, const Reader& reader) {
  const std::vector<float>& usual = uniform.usual;
  const std::string name = slugOf(uniform.name);
  const bool isNamedAsAColor = name.ends_with("color") || name.ends_with("colour") || name.ends_with("tint");
  Param param{uniform.name, usual, {}, usual.size() == 3 && (field ? holdsAColor(field) : isNamedAsAColor)};
  const std::string path = "params/" + uniform.name;
  if (usual.size() == 3) {
    const Vec3 own(usual[0], usual[1], usual[2]);
    const Sort sort = param.isAColor ? Sort::Color : (field && field.json().is_number() ? Sort::Triple : Sort::Point);
    param.motions = {{field, sort, reader}};
    channels.push_back({path, sort, param.isAColor && isEncoded_ ? image::decoded(own) : own});
  } else if (usual.size() == 1) {
    param.motions = {{field.isFlag() ? Field(field.flag() ? 1 : 0, "") : field, Sort::Number, reader}};
    channels.push_back({path, Sort::Number, Vec3(usual[0])});
  } else {
    for (const Field& one : field ? field.items(usual.size(), usual.size()) : std::vector<Field>()) {
      channels.push_back({fmt::format("{}/{}", path, param.motions.size()), Sort::Number});
      param.motions.emplace_back(one, Sort::Number, Reader{reader.clock, reader.dice[param.motions.size()]});
    }
  }
  if (field) params_.push_back(std::move(param));
}

void Shading::readTextures(const Field& field, shader::Use use, const Stock& stock) {
  const bool isAPass = use == shader::Use::Pass;
  const Names known = ownUniforms(*plain.program, true);
  for (const auto& [sampler, buffer] : {std::pair("iChannel0", scene::kFrameBuffer),
                                        {"iPicture", scene::kFrameBuffer},
                                        {"iSurfaces", scene::kSurfacesBuffer},
                                        {"iLights", scene::kLightsBuffer}}) {
    if (isAPass) plain.set(sampler, {nullptr, std::string(buffer)});
  }
  std::vector<float> sizes;
  for (int channel = 0; channel < 4; ++channel)
    sizes.insert(sizes.end(), {stock.screen.sizePx.x, stock.screen.sizePx.y, 1});
  for (const auto& [name, value] : field.members()) {
    if (!contains(known, name)) value.failUnknown("sampler", name, known);
    if (isAPass && !Path(value.text()).has_extension()) {
      plain.set(name, {nullptr, value.text()});
      continue;
    }
    const Path path = pathIn(stock.sources.root / "assets", value);
    const auto texture = std::make_shared<image::Texture>(readFile(path), path,
                                                          isEncoded_ ? image::Encoding::Linear : image::Encoding::Srgb);
    plain.set(name, {texture});
    if (!shader::isBuiltIn(name)) continue;
    const size_t at = 3L * (name.back() - '0');
    std::tie(sizes[at], sizes[at + 1]) = std::pair(texture->texels().width, texture->texels().height);
  }
  plain.set("iChannelResolution", sizes);
  for (const std::string& name : known) {
    if (portIn(plain.program->uniforms, name)->isUsed && !field[name] && !(isAPass && name == "iChannel0"))
      field[name].fail("is missing; the shader reads that sampler, so give it a picture");
  }
}

shader::SharedShader Shading::at(const Take& take, const Body& body, const Now& now) const {
  const Now held = take.held(now);
  auto shader = std::make_shared<shader::Shader>(plain);
  const float* copy = now.copy != nullptr ? now.copy->find("i") : nullptr;
  const Mat4 place = worldOf(take.scene, body.root);
  shader->set("iTime", {static_cast<float>(held.timeS)});
  shader->set("iFrame", {static_cast<float>(held.timeS * fps_)});
  shader->set("iCopy", {copy != nullptr ? *copy : 0});
  shader->set("iPlace", std::span(reinterpret_cast<const float*>(&place), sizeof(place) / sizeof(float)));
  for (const Param& param : params_) {
    std::vector<float> numbers = param.usual;
    if (numbers.size() == 3) {
      const bool converts = param.isAColor && isEncoded_;
      const Vec3 own(numbers[0], numbers[1], numbers[2]);
      const Vec3 value = param.motions[0].at(held, converts ? image::decoded(own) : own);
      const Vec3 given = converts ? image::encoded(glm::max(value, 0.0F)) : value;
      numbers = {given.x, given.y, given.z};
    }
    for (size_t i = 0; numbers.size() != 3 && i < numbers.size(); ++i)
      numbers[i] = param.motions[i].number(held, numbers[i]);
    shader->set(param.name, numbers);
  }
  return shader;
}

}  // namespace backlot::film
