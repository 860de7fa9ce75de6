// A project, and a folder beside it in which packages are made.
#pragma once

#include <fmt/core.h>

#include "formats/gltf_sketch.h"
#include "support/models.h"
#include "support/tool_bench.h"

namespace backlot::tools {

class PropBench : public ToolBench {
 protected:
  /// From `NAME.obj` into the folder `NAME`.
  Answer prepare(const std::string& name, const geometry::Mesh& mesh, const std::string& more = "") {
    writeFile(scratch_ / (name + ".obj"), objOf(mesh));
    return run("prepare_prop", fmt::format(R"("source": "{0}.obj", "out": "{0}", "license": "CC0-1.0"{1}{2})",
                                           (scratch_ / name).string(), more.empty() ? "" : ", ", more));
  }

  /// The arguments for a tool that takes that package.
  std::string on(const std::string& name, const std::string& more = "", const char* key = "package") {
    return fmt::format(R"("{}": "{}"{}{})", key, (scratch_ / name).string(), more.empty() ? "" : ", ", more);
  }

  Json glb(const std::string& path) { return formats::documentOf(readFile(scratch_ / path)); }

  static Json nodeNamed(const Json& document, const std::string& name) {
    for (const Json& node : document["nodes"]) {
      if (node["name"] == name) return node;
    }
    return nullptr;
  }
};

}  // namespace backlot::tools
