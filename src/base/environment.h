// The variables that the program was started with.
#pragma once

#include <cstdlib>
#include <string>

namespace backlot {

/// `fallback` when it is not set, or is empty.
inline std::string environmentVariable(const char* name, const std::string& fallback = "") {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): Backlot never sets one.
  return value != nullptr && *value != '\0' ? value : fallback;
}

}  // namespace backlot
