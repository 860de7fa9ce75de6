// GLSL to SPIR-V, by glslang.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace backlot::shader {

struct Source {
  std::string name;  ///< For errors.
  std::string text;
};

/// Gives the file that an `#include` names. It throws an Error when there is none.
using Finder = std::function<Source(const std::string& name)>;

/// Of `before`, the source and `after`, as one fragment shader. An Error names the file and the line of the first
/// fault. A fault in `after` means that the source lacks what that calls, and `lack` is then the message.
std::vector<uint32_t> spirvOf(std::string_view before, const Source& source, std::string_view after,
                              std::string_view lack, const Finder& find);

}  // namespace backlot::shader
