#include "film/shading.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace backlot::film {
namespace {

using shader::Port;
using shader::Scalar;

/// That of its array, if it is in one.
std::string nameOf(const Port& uniform) { return uniform.name.substr(0, uniform.name.find('[')); }

Names ownUniforms(const shader::Program& program, bool arePictures) {
  Names names;
  for (const Port& uniform : program.uniforms) {
    const std::string name = nameOf(uniform);
    if ((uniform.scalar == Scalar::Picture) != arePictures || (!names.empty() && names.back() == name)) continue;
    if (!shader::isBuiltIn(name) || (arePictures && name.starts_with("iChannel"))) names.push_back(name);
  }
  return names;
}

/// One, or those of an array.
std::span<const Port> portsOf(const shader::Program& program, const std::string& name) {
  return {std::ranges::find(program.uniforms, name, nameOf),
          static_cast<size_t>(std::ranges::count(program.uniforms, name, nameOf))};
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
  for (const std::string& name : known) {
    const std::span<const Port> ports = portsOf(*plain.program, name);
    const Field field = node["params"][name];
    const bool isAListOfOne = field.isList() && field.items().size() == 1;
    if (ports.size() > 1 || (ports[0].name != name && isAListOfOne)) {
      readArray(ports, field, "params/" + name, reader["params"][name]);
    } else {
      readParam(ports[0], field, "params/" + name, reader["params"][name]);
    }
  }
  plain.set("iFrameRate", {static_cast<float>(fps_)});
  plain.set("iTimeDelta", {static_cast<float>(1 / fps_)});
  plain.set("iResolution", {stock.screen.sizePx.x, stock.screen.sizePx.y, 1});
  readTextures(node["textures"], use, stock);
}

bool Shading::hasParam(const std::string& name) const { return contains(ownUniforms(*plain.program, false), name); }

void Shading::readArray(std::span<const Port> items, const Field& field, const std::string& path,
                        const Reader& reader) {
  if (!field) return;
  const std::vector<Field> list = field.items();
  const size_t width = items[0].usual.size();
  if (list.size() != items.size() && list.size() != items.size() * width)
    field.fail(fmt::format("has {} items; the shader's array takes {}, or its {} numbers in one list", list.size(),
                           items.size(), items.size() * width));
  for (size_t i = 0; i < items.size(); ++i) {
    if (list.size() == items.size()) {
      readParam(items[i], list[i], fmt::format("{}/{}", path, i), {reader.clock, reader.dice[i]});
    } else {
      readNumbers(items[i], list, i * width, path, reader);
    }
  }
}

void Shading::readParam(const Port& uniform, const Field& field, const std::string& path, const Reader& reader) {
  const std::vector<float>& usual = uniform.usual;
  const std::string name = slugOf(uniform.name);
  const bool isNamedAsAColor = name.ends_with("color") || name.ends_with("colour") || name.ends_with("tint");
  Param param{uniform.name, usual, {}, field ? holdsAColor(field) : isNamedAsAColor};
  if (usual.size() == 3 || (usual.size() == 4 && field && param.isAColor)) {
    const Vec3 own(usual[0], usual[1], usual[2]);
    const Sort sort = param.isAColor ? Sort::Color : (field && field.json().is_number() ? Sort::Triple : Sort::Point);
    param.motions = {{field, sort, reader}};
    channels.push_back({path, sort, param.isAColor && isEncoded_ ? image::decoded(own) : own});
  } else if (usual.size() == 1) {
    param.motions = {{field.isFlag() ? Field(field.flag() ? 1 : 0, "") : field, Sort::Number, reader}};
    channels.push_back({path, Sort::Number, Vec3(usual[0])});
  } else if (field) {
    return readNumbers(uniform, field.items(usual.size(), usual.size()), 0, path, reader);
  }
  if (field) params_.push_back(std::move(param));
}

void Shading::readNumbers(const Port& uniform, std::span<const Field> list, size_t first, const std::string& path,
                          const Reader& reader) {
  Param& param = params_.emplace_back(Param{uniform.name, uniform.usual});
  for (size_t i = first; i < first + uniform.usual.size(); ++i) {
    channels.push_back({fmt::format("{}/{}", path, i), Sort::Number});
    param.motions.emplace_back(list[i], Sort::Number, Reader{reader.clock, reader.dice[i]});
  }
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
  const auto setSize = [&](char channel, Vec2 size) {
    plain.set(fmt::format("iChannelResolution[{}]", channel), {size.x, size.y, 1});
  };
  for (const char channel : {'0', '1', '2', '3'}) setSize(channel, stock.screen.sizePx);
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
    if (shader::isBuiltIn(name)) setSize(name.back(), Vec2(texture->texels().width, texture->texels().height));
  }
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
    if (param.motions.size() == numbers.size()) {
      for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = param.motions[i].number(held, numbers[i]);
    } else {
      const bool converts = param.isAColor && isEncoded_;
      const Vec3 own(numbers[0], numbers[1], numbers[2]);
      const Vec3 value = param.motions[0].at(held, converts ? image::decoded(own) : own);
      const Vec3 given = converts ? image::encoded(glm::max(value, 0.0F)) : value;
      numbers = {given.x, given.y, given.z, 1};
    }
    shader->set(param.name, numbers);
  }
  return shader;
}

}  // namespace backlot::film
