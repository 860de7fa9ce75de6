// Studio's door to the registry, over HTTP on this machine alone. docs/studio.md is the guide.
#pragma once

#include <functional>
#include <string>

namespace backlot::studio {

struct Options {
  int port = 5190;  ///< At 0, any that is free.
  bool isReadOnly = false;
};

/// Serves the project in the current folder until the process ends, and from then on nothing outside it can be read or
/// written. If Studio is running there already, it only announces that one's address.
void serve(const Options& options, const std::function<void(const std::string& address, bool wasRunning)>& announce);

}  // namespace backlot::studio
