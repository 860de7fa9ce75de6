// How answers, errors and progress are shown.
#pragma once

#include <ostream>

#include "tools/tool.h"

namespace backlot::app {

struct Console {
  std::ostream& out;
  std::ostream& err;
  bool isTerminal = false;  ///< Of `err`, where progress goes.
  bool wantsJson = false;

  void show(const tools::Answer& answer) const;
  void show(const Error& error) const;
};

/// One line that redraws itself on a terminal, and is wiped at the end.
class ProgressBar {
 public:
  explicit ProgressBar(const Console& console) : console_(console) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void update(std::string_view stage, float done);

 private:
  const Console& console_;
  std::string line_;
};

}  // namespace backlot::app
