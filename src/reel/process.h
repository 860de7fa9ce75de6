// Another program, run with a list of arguments and never through a shell.
#pragma once

#include <cstdio>
#include <memory>

#include "base/text.h"

namespace backlot::reel {

class Process {
 public:
  /// The first argument is looked for on PATH. A std::system_error when it cannot be started.
  explicit Process(const Names& arguments);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  /// Kills it, unless it has finished.
  ~Process();

  /// To its standard input. False once it no longer reads.
  [[nodiscard]] bool write(std::string_view bytes) const;

  struct Result {
    bool succeeded = false;
    std::string output;  ///< The start of all that it printed.
  };
  /// Ends its input, and waits.
  Result finish();

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> output_;
  int input_ = -1;
  int id_ = 0;
};

}  // namespace backlot::reel
