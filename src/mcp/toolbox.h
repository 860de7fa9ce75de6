// The registry's tools as an agent is offered them, with those that page answers and follow jobs.
#pragma once

#include "tools/desk.h"
#include "tools/jobs.h"

namespace backlot::mcp {

/// Any number of threads may call it at once.
class Toolbox {
 public:
  explicit Toolbox(const Path& root) : desk_(root) {}

  /// For `tools/list`.
  static Json listing();
  /// Null when there is none.
  static const tools::Tool* find(const std::string& name);

  /// The result of `tools/call`. What goes wrong is in it, for the model to read.
  Json call(const tools::Tool& tool, Json arguments, const std::string& by, const Progress& progress);

 private:
  Json shown(const Json& envelope, Json pictures);
  Json readMore(const Field& arguments);
  Json jobStatus(const Field& arguments, const Progress& progress);

  tools::Desk desk_;
  std::mutex mutex_;
  std::map<int, Json> longAnswers_;
  int lastAnswer_ = 0;
  tools::Jobs jobs_;
};

}  // namespace backlot::mcp
