// A shader that a node names, with its params as motions.
#pragma once

#include "film/role.h"

namespace backlot::film {

/// The project's `shaders/NAME.glsl`, or else the library's.
shader::Source shaderNamed(const Field& name, const Sources& sources);

class Shading {
 public:
  /// From `params` and `textures` of `node`. Its colours and pictures are in sRGB if it `isEncoded`, and else linear.
  /// Unless `params` are `shared` with something else, one that the shader lacks is an Error.
  Shading(const Field& node, const shader::Source& source, shader::Use use, bool isEncoded, Stock& stock,
          const Reader& reader, bool shared = false);

  /// Its time and params are those of the frame's start, for the whole of the frame.
  [[nodiscard]] shader::SharedShader at(const Take& take, const Body& body, const Now& now) const;
  [[nodiscard]] bool hasParam(const std::string& name) const;

  shader::Shader plain;
  std::vector<Channel> channels;

 private:
  struct Param {
    std::string name;
    std::vector<float> usual;
    std::vector<Motion> motions;  ///< One for each number, or one for the first three.
    bool isAColor = false;
  };

  void readArray(std::span<const shader::Port> items, const Field& field, const std::string& path,
                 const Reader& reader);
  void readParam(const shader::Port& uniform, const Field& field, const std::string& path, const Reader& reader);
  /// One motion for each number of the uniform, from that place on in a list.
  void readNumbers(const shader::Port& uniform, std::span<const Field> list, size_t first, const std::string& path,
                   const Reader& reader);
  void readTextures(const Field& field, shader::Use use, const Stock& stock);

  bool isEncoded_;
  double fps_;
  std::vector<Param> params_;
};

}  // namespace backlot::film
