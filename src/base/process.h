// Another program, run with a list of arguments and never through a shell.
#pragma once

#include <chrono>
#include <cstdio>
#include <memory>
#include <optional>

#include "base/files.h"
#include "base/text.h"

namespace backlot {

/// The file that a command of that name would run. Empty when there is none.
Path findProgram(const std::string& name);

class Process {
 public:
  /// The first argument is looked for on PATH. A std::system_error when it cannot be started.
  /// It is joined to us at each of its descriptors in `joined`.
  explicit Process(const Names& arguments, const std::vector<int>& joined = {0});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  /// Kills it, unless it has finished.
  ~Process();

  /// False once it no longer reads.
  [[nodiscard]] bool write(std::string_view bytes) const;

  /// Some of what it has written to us: empty once it has gone, and none when nothing comes in time.
  [[nodiscard]] std::optional<std::string> read(std::chrono::milliseconds patience) const;
  void stop() const;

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

}  // namespace backlot
