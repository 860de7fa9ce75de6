// How Backlot tells a user what went wrong or what it left out.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace backlot {

/// A user's mistake or a refusal. The message says where, what, and what to do; the code is stable for programs.
class Error : public std::runtime_error {
 public:
  Error(std::string code, const std::string& message) : std::runtime_error(message), code_(std::move(code)) {}
  [[nodiscard]] const std::string& code() const { return code_; }

 private:
  std::string code_;
};

struct Warning {
  std::string code;
  std::string subject;  ///< The user's own words, or the file or element that it is about.
  std::string message;
};

using Warnings = std::vector<Warning>;

}  // namespace backlot
