// A project for tests to call tools on.
#pragma once

#include "support/support.h"
#include "tools/registry.h"

namespace backlot::tools {

class ToolBench : public testing::Test {
 protected:
  ToolBench() { call(toolNamed("init_project"), ".", {{"folder", scratch_.root().string()}}); }

  Answer run(const std::string& tool, const std::string& arguments = "") {
    return call(toolNamed(tool), scratch_.root(), json("{" + arguments + "}").json());
  }

  /// The error, having checked that no file was touched.
  std::string refusal(const std::string& tool, const std::string& arguments) {
    const auto before = scratch_.snapshot();
    std::string error = errorOf([&] { run(tool, arguments); });
    EXPECT_EQ(scratch_.snapshot(), before);
    return error;
  }

  Scratch scratch_;
};

}  // namespace backlot::tools
