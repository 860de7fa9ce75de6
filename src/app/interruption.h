// Ctrl+C as a request to stop, so that work can clear up after itself.
#pragma once

#include <array>
#include <csignal>

#include "app/console.h"

namespace backlot::app {

/// While it lives, the first SIGINT or SIGTERM is only noted. A second ends the process, and so does work that takes
/// five seconds to come to a `check`.
class Interruption {
 public:
  explicit Interruption(const Console& console);
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  /// The signal that came, or 0.
  static int signal();
  /// An Error once one has.
  static void check();

 private:
  std::array<struct sigaction, 2> before_{};
};

}  // namespace backlot::app
