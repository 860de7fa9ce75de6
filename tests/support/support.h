// What tests of every layer share.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "project/library.h"
#include "set/solver.h"

namespace backlot {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// "code: message" of the Error that `action` throws.
std::string errorOf(const std::function<void()>& action);

inline Field json(const std::string& text) { return Field::parse(text, "test.json"); }

MATCHER_P2(IsNear, expected, within, "") {
  return glm::distance(arg, std::remove_cvref_t<decltype(arg)>(expected)) <= within;
}

/// A folder that goes when the test ends.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  Path operator/(const Path& name) const { return root_ / name; }
  [[nodiscard]] const Path& root() const { return root_; }
  /// Every file and folder under it, with the files' bytes.
  [[nodiscard]] std::map<Path, std::string> snapshot() const;

 private:
  Path root_;
};

/// The shipped library alone.
project::Library& shipped();

set::Solved solveWords(const std::string& words, int seed = 0);
/// From a brief's fields, in a bare plain room of 6 by 5 m unless they say otherwise.
set::Solved solveBrief(const std::string& fields, int seed = 0);

/// The elements whose piece has this id.
std::vector<set::Element> elementsOf(const set::Set& set, const std::string& piece);
Names messagesOf(const Warnings& warnings);
Names faultsIn(const set::Set& set);

}  // namespace backlot
