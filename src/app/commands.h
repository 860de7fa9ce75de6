// Which tool each command is.
#pragma once

#include <string_view>
#include <vector>

namespace backlot::app {

/// The tool's other arguments become options: `noDenoise` is `--no-denoise`.
struct Command {
  std::string_view group;  ///< `set` of `set build`; empty at the top.
  std::string_view name;
  std::string_view tool;
  std::vector<std::string_view> positionals;
  std::vector<std::string_view> examples;
};

const std::vector<Command>& commands();

struct Group {
  std::string_view name;
  std::string_view description;
};

const std::vector<Group>& groups();

}  // namespace backlot::app
