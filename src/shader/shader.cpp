#include "shader/shader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/hash.h"
#include "shader/lowering.h"
#include "shader/wrappings.h"

namespace backlot::shader {
namespace {

/// -1 for none.
ptrdiff_t placeOfUsed(const Program& program, std::string_view uniform) {
  const Port* port = portIn(program.uniforms, uniform);
  return port != nullptr && port->isUsed ? port - program.uniforms.data() : -1;
}

}  // namespace

Shader::Shader(const Source& source, Use use, const Finder& find) {
  const Wrapping wrapping = wrappingFor(use, source.text);
  const std::vector<uint32_t> words = spirvOf(wrapping.before, source, wrapping.after, wrapping.lack, find);
  Program made = lowered(Module(words, source.name));
  made.key = hashOf(std::as_bytes(std::span(words)));
  for (const Port& uniform : made.uniforms) values.push_back(uniform.usual);
  pictures.resize(values.size());
  pictureKeys.resize(values.size());
  program = std::make_shared<Program>(std::move(made));
}

void Shader::set(std::string_view uniform, std::span<const float> numbers) {
  if (const ptrdiff_t place = placeOfUsed(*program, uniform); place >= 0)
    std::copy_n(numbers.begin(), std::min(numbers.size(), values[place].size()), values[place].begin());
}

void Shader::set(std::string_view sampler, Picture picture) {
  const ptrdiff_t place = placeOfUsed(*program, sampler);
  if (place < 0) return;
  pictureKeys[place] = picture.texture ? picture.texture->key() : hashOf(picture.buffer);
  pictures[place] = std::move(picture);
}

bool Shader::reads(std::string_view buffer) const { return std::ranges::count(pictures, buffer, &Picture::buffer) > 0; }

bool Shader::cutsOut() const {
  return portIn(program->outputs, "out_alpha")->rows != portIn(program->inputs, "in_alpha")->rows ||
         portIn(program->outputs, "discarded")->rows[0] != Program::kZero;
}

uint64_t Shader::key() const {
  uint64_t key = hashOf(std::as_bytes(std::span(pictureKeys)), program->key);
  for (const std::vector<float>& numbers : values) key = hashOf(std::as_bytes(std::span(numbers)), key);
  return key;
}

bool isBuiltIn(std::string_view uniform) {
  if (uniform.size() < 2 || uniform[0] != 'i' || std::isupper(uniform[1]) == 0) return false;
  const std::string all = wrappingFor(Use::Pass, "").before;
  return std::ranges::any_of(std::string_view(",;["), [&](char after) {
    return all.find(fmt::format(" {}{}", uniform, after)) != std::string::npos;
  });
}

}  // namespace backlot::shader
