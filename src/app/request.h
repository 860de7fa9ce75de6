// What a command line comes to, once it is parsed.
#pragma once

#include "tools/tool.h"

namespace backlot::app {

struct Request {
  std::string project = ".";
  int threads = 0;
  std::function<tools::Answer(const Progress&)> run;
  std::function<void()> serve;  ///< In place of `run`, for a command that is a door of its own.
};

}  // namespace backlot::app
