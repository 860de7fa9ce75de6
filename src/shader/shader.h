// A user's GLSL, compiled for one use, with the values that it is to run with.
#pragma once

#include <memory>
#include <span>

#include "image/texture.h"
#include "shader/glsl.h"
#include "shader/program.h"

namespace backlot::shader {

/// What a source is asked for. docs/shaders.md gives the functions that each must define, and may call.
enum class Use {
  Effect,     ///< The colour at a point of a flat picture.
  Pass,       ///< The same for a whole frame, which it can read.
  Surface,    ///< What a point of a mesh is like.
  Distance,   ///< How far a point is from a solid.
  SolidSkin,  ///< What a point of that solid is like.
};

/// What a sampler reads: a texture, or the one of the renderer's buffers that has this name.
struct Picture {
  image::SharedTexture texture;
  std::string buffer;
};

struct Shader {
  Shader(const Source& source, Use use, const Finder& find);

  /// Each of these does nothing for a uniform that is not there, or that no output depends on.
  void set(std::string_view uniform, std::span<const float> numbers);
  void set(std::string_view uniform, std::initializer_list<float> numbers) { set(uniform, std::span(numbers)); }
  void set(std::string_view sampler, Picture picture);
  [[nodiscard]] bool reads(std::string_view buffer) const;
  /// Of a surface: whether it can change the alpha, or discard.
  [[nodiscard]] bool cutsOut() const;
  /// Two with one key give the same outputs, from the same buffers.
  [[nodiscard]] uint64_t key() const;

  std::shared_ptr<const Program> program;
  std::vector<std::vector<float>> values;  ///< By uniform, as are the next two.
  std::vector<Picture> pictures;
  std::vector<uint64_t> pictureKeys;
};

using SharedShader = std::shared_ptr<const Shader>;

/// Whether the uniform is one that Backlot declares, and not one of the source's own.
bool isBuiltIn(std::string_view uniform);

}  // namespace backlot::shader
