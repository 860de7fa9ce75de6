// A shader as steps over rows of numbers, one number for each point of a batch.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace backlot::shader {

/// The points of a batch. Each four are a square of two by two, for derivatives.
constexpr int kLanes = 64;

/// Integers and truths are kept as the bits of floats. True is all ones.
struct alignas(64) Row : std::array<float, kLanes> {};

/// The index of a row.
using Value = uint32_t;

/// It reads as many rows as it needs, any of which may be the one that it writes.
using Operation = void (*)(Row& to, const Row& a, const Row& b, const Row& c);

struct Step {
  enum Kind : uint8_t {
    kApply,
    kEnter,    ///< Moves the lanes that wait in `a` to `to`, and jumps when there are none.
    kRepeat,   ///< Jumps back while lanes wait in `a`.
    kGather,   ///< Each lane of `to` takes the row of `list` that `a` says.
    kScatter,  ///< In the lanes of `c`, the row of `list` that `a` says takes `b`.
    kSample,   ///< In the lanes of `c`, the four of `list` take the picture `to` at (`a`, `b`), from level `list[4]`.
    kFetch,    ///< The same for one texel.
    kMeasure,  ///< The two of `list` take the size of the picture `to`.
  };
  Kind kind = kApply;
  Operation operation = nullptr;
  Value to = 0;
  Value a = 0;
  Value b = 0;
  Value c = 0;
  std::vector<Value> list;
  uint32_t jump = 0;
  uint32_t loop = 0;  ///< Of a kRepeat.
};

enum class Scalar : uint8_t { Float, Int, Bool, Picture };

/// A variable that the host writes or reads.
struct Port {
  std::string name;
  Scalar scalar = Scalar::Float;
  std::vector<Value> rows;
  std::vector<float> usual;  ///< Of a uniform, as numbers: what it is declared with, or zeros.
  bool isUsed = false;       ///< An output depends on it.
};

struct Program {
  /// Row 0 holds zeros, and row 1 the lanes that are in use.
  static constexpr Value kZero = 0;
  static constexpr Value kActive = 1;

  uint64_t key = 0;  ///< A hash of what it does.
  Value rowCount = 0;
  std::vector<std::pair<Value, float>> constants;
  std::vector<Step> setup;  ///< Those that depend on uniforms alone.
  std::vector<Step> steps;
  std::vector<Port> uniforms;
  std::vector<Port> inputs;
  std::vector<Port> outputs;       ///< Among them `discarded`, a float.
  std::vector<std::string> loops;  ///< Where each is, as `file:line`.
  bool takesDerivatives = false;
};

/// Null when there is none of that name.
inline const Port* portIn(const std::vector<Port>& ports, std::string_view name) {
  for (const Port& port : ports) {
    if (port.name == name) return &port;
  }
  return nullptr;
}

}  // namespace backlot::shader
