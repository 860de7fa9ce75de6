// Lets a second start of Studio on a project find the first.
#pragma once

#include <optional>
#include <string>
#include <thread>

namespace backlot::studio {

/// A socket in Linux's abstract namespace, which leaves no file and ends with its process. It tells only its own user.
class Beacon {
 public:
  /// Takes the name, unless another process has it.
  explicit Beacon(const std::string& name);
  Beacon(const Beacon&) = delete;
  Beacon& operator=(const Beacon&) = delete;
  ~Beacon();

  /// What that other process tells.
  [[nodiscard]] const std::optional<std::string>& other() const { return other_; }
  /// From now on, to whoever asks.
  void tell(std::string address);

 private:
  int socket_;
  std::optional<std::string> other_;
  std::thread thread_;
};

}  // namespace backlot::studio
