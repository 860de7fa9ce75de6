#include "shader/operations.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <map>
#include <spirv/unified1/spirv.hpp>

#include "shader/lane_math.h"

namespace backlot::shader {
namespace {

using namespace lane;
using Int = int32_t;
using Bits = uint32_t;
using Table = std::map<uint32_t, Operation>;

float stored(float x) { return x; }
float stored(Int x) { return std::bit_cast<float>(x); }
float stored(Bits x) { return std::bit_cast<float>(x); }
float stored(bool x) { return stored(x ? ~0U : 0U); }

template <class Function, class Result, class... Arguments>
void applyToLanes(Result (Function::* /*call*/)(Arguments...) const, Row& to, std::array<const float*, 3> from) {
  [&]<size_t... I>(std::index_sequence<I...>) {
#ifdef __clang__
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#pragma GCC unroll 8
#endif
    for (int i = 0; i < kLanes; ++i) to[i] = stored(Function()(std::bit_cast<Arguments>(from[I][i])...));
  }
  (std::index_sequence_for<Arguments...>());
}

template <class Function>
[[gnu::flatten]] void plainly(Row& to, const Row& a, const Row& b, const Row& c) {
  applyToLanes(&Function::operator(), to, {a.data(), b.data(), c.data()});
}

#ifdef __x86_64__
template <class Function>
[[gnu::flatten, gnu::target("avx2")]] void withAvx2(Row& to, const Row& a, const Row& b, const Row& c) {
  applyToLanes(&Function::operator(), to, {a.data(), b.data(), c.data()});
}
#endif

/// The operation that does to each lane what a lambda does to its arguments.
template <class Function>
Operation each(Function /*function*/) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return withAvx2<Function>;
#endif
  return plainly<Function>;
}

template <unsigned Bit>
void derivative(Row& to, const Row& a, const Row& active, const Row& /*c*/) {
  Row result;
  for (unsigned i = 0; i < kLanes; ++i) {
    const bool isKnown = (std::bit_cast<Bits>(active[i | Bit]) & std::bit_cast<Bits>(active[i & ~Bit])) != 0;
    result[i] = isKnown ? a[i | Bit] - a[i & ~Bit] : 0;
  }
  to = result;
}

/// Doubles hold every 32-bit quotient exactly, and can be divided in vectors. A division by zero gives zero.
Int quotient(Int a, Int b) {
  return b == 0 || b == -1 ? static_cast<Int>(a * static_cast<Bits>(b)) : Int(double(a) / b);
}
Bits leftOver(Int a, Int b) { return a - static_cast<Bits>(quotient(a, b)) * b; }

Table arithmetic() {
  using namespace spv;
  return {
      {OpFNegate, each([](float a) { return -a; })},
      {OpFAdd, each([](float a, float b) { return a + b; })},
      {OpFSub, each([](float a, float b) { return a - b; })},
      {OpFMul, each([](float a, float b) { return a * b; })},
      {OpFDiv, each([](float a, float b) { return a / b; })},
      {OpFMod, each([](float a, float b) { return a - b * floored(a / b); })},
      {OpSNegate, each([](Bits a) { return -a; })},
      {OpIAdd, each([](Bits a, Bits b) { return a + b; })},
      {OpISub, each([](Bits a, Bits b) { return a - b; })},
      {OpIMul, each([](Bits a, Bits b) { return a * b; })},
      {OpSDiv, each([](Int a, Int b) { return quotient(a, b); })},
      {OpSMod, each([](Int a, Int b) { return leftOver(a, b) + (leftOver(a, b) != 0 && (a ^ b) < 0 ? b : 0); })},
      {OpUDiv, each([](Bits a, Bits b) { return b == 0 ? 0 : a / b; })},
      {OpUMod, each([](Bits a, Bits b) { return b == 0 ? 0 : a % b; })},
      {OpConvertFToS, each([](float a) { return toInt(a); })},
      {OpConvertFToU,
       each([](float a) { return a < 0x1p31F ? Bits(toInt(a)) : Bits(toInt(a - 0x1p31F)) + (1U << 31U); })},
      {OpConvertSToF, each([](Int a) { return static_cast<float>(a); })},
      {OpConvertUToF, each([](Bits a) { return static_cast<float>(a); })},
      {kMultiplyAdd, each([](float a, float b, float c) { return a * b + c; })},
      {kCopy, each([](Bits a) { return a; })},
      {kAcross, derivative<1>},
      {kUp, derivative<2>},
  };
}

Table logic() {
  using namespace spv;
  Table table{
      {OpBitwiseAnd, each([](Bits a, Bits b) { return a & b; })},
      {OpBitwiseOr, each([](Bits a, Bits b) { return a | b; })},
      {OpBitwiseXor, each([](Bits a, Bits b) { return a ^ b; })},
      {OpNot, each([](Bits a) { return ~a; })},
      {OpShiftLeftLogical, each([](Bits a, Bits b) { return a << (b & 31U); })},
      {OpShiftRightLogical, each([](Bits a, Bits b) { return a >> (b & 31U); })},
      {OpShiftRightArithmetic, each([](Int a, Bits b) { return a >> (b & 31U); })},
      {OpSelect, each([](Bits is, Bits a, Bits b) { return (is & a) | (~is & b); })},
      {kJoinIf, each([](Bits a, Bits b, Bits c) { return a | (b & c); })},
      {kJoinUnless, each([](Bits a, Bits b, Bits c) { return a | (b & ~c); })},
      {OpIEqual, each([](Bits a, Bits b) { return a == b; })},
      {OpINotEqual, each([](Bits a, Bits b) { return a != b; })},
      {OpSLessThan, each([](Int a, Int b) { return a < b; })},
      {OpSLessThanEqual, each([](Int a, Int b) { return a <= b; })},
      {OpSGreaterThan, each([](Int a, Int b) { return a > b; })},
      {OpSGreaterThanEqual, each([](Int a, Int b) { return a >= b; })},
      {OpULessThan, each([](Bits a, Bits b) { return a < b; })},
      {OpULessThanEqual, each([](Bits a, Bits b) { return a <= b; })},
      {OpUGreaterThan, each([](Bits a, Bits b) { return a > b; })},
      {OpUGreaterThanEqual, each([](Bits a, Bits b) { return a >= b; })},
      {OpFOrdEqual, each([](float a, float b) { return a == b; })},
      {OpFUnordNotEqual, each([](float a, float b) { return a != b; })},
      {OpFOrdLessThan, each([](float a, float b) { return a < b; })},
      {OpFOrdLessThanEqual, each([](float a, float b) { return a <= b; })},
      {OpFOrdGreaterThan, each([](float a, float b) { return a > b; })},
      {OpFOrdGreaterThanEqual, each([](float a, float b) { return a >= b; })},
      {OpIsNan, each([](float a) { return std::isnan(a); })},
      {OpIsInf, each([](float a) { return std::abs(a) == INFINITY; })},
  };
  for (const auto& [truth, bits] : {std::pair(OpLogicalAnd, OpBitwiseAnd),
                                    {OpLogicalOr, OpBitwiseOr},
                                    {OpLogicalNot, OpNot},
                                    {OpLogicalEqual, OpIEqual},
                                    {OpLogicalNotEqual, OpINotEqual}})
    table[truth] = table[bits];
  return table;
}

Table common() {
  return {
      {GLSLstd450FAbs, each([](float a) { return std::abs(a); })},
      {GLSLstd450SAbs, each([](Int a) { return a < 0 ? -Bits(a) : Bits(a); })},
      {GLSLstd450FSign, each([](float a) { return a == 0 ? 0 : std::copysign(1.0F, a); })},
      {GLSLstd450SSign, each([](Int a) { return Int(a > 0) - Int(a < 0); })},
      {GLSLstd450Floor, each([](float a) { return floored(a); })},
      {GLSLstd450Ceil, each([](float a) { return -floored(-a); })},
      {GLSLstd450Trunc, each([](float a) { return std::copysign(floored(std::abs(a)), a); })},
      {GLSLstd450Round, each([](float a) { return rounded(a); })},
      {GLSLstd450RoundEven, each([](float a) { return rounded(a); })},
      {GLSLstd450Fract, each([](float a) { return a - floored(a); })},
      {GLSLstd450FMin, each([](float a, float b) { return least(a, b); })},
      {GLSLstd450FMax, each([](float a, float b) { return most(a, b); })},
      {GLSLstd450FClamp, each([](float a, float low, float high) { return held(a, low, high); })},
      {GLSLstd450SMin, each([](Int a, Int b) { return std::min(a, b); })},
      {GLSLstd450SMax, each([](Int a, Int b) { return std::max(a, b); })},
      {GLSLstd450SClamp, each([](Int a, Int low, Int high) { return std::min(std::max(a, low), high); })},
      {GLSLstd450UMin, each([](Bits a, Bits b) { return std::min(a, b); })},
      {GLSLstd450UMax, each([](Bits a, Bits b) { return std::max(a, b); })},
      {GLSLstd450UClamp, each([](Bits a, Bits low, Bits high) { return std::min(std::max(a, low), high); })},
      {GLSLstd450FMix, each([](float a, float b, float share) { return a * (1 - share) + b * share; })},
      {GLSLstd450Step, each([](float edge, float a) { return a < edge ? 0.0F : 1.0F; })},
      {GLSLstd450SmoothStep, each([](float from, float to, float a) {
         const float share = held((a - from) / (to - from), 0, 1);
         return share * share * (3 - 2 * share);
       })},
  };
}

Table elementary() {
  return {
      {GLSLstd450Radians, each([](float a) { return a * (kHalfPi / 90); })},
      {GLSLstd450Degrees, each([](float a) { return a * (90 / kHalfPi); })},
      {GLSLstd450Sqrt, each([](float a) { return std::sqrt(a); })},
      {GLSLstd450InverseSqrt, each([](float a) { return 1 / std::sqrt(a); })},
      {GLSLstd450Sin, each([](float a) { return sine(a); })},
      {GLSLstd450Cos, each([](float a) { return cosine(a); })},
      {GLSLstd450Tan, each([](float a) { return sine(a) / cosine(a); })},
      {GLSLstd450Asin, each([](float a) { return angleOf(a, otherSide(a)); })},
      {GLSLstd450Acos, each([](float a) { return angleOf(otherSide(a), a); })},
      {GLSLstd450Atan, each([](float a) { return angleOf(a, 1); })},
      {GLSLstd450Atan2, each([](float y, float x) { return angleOf(y, x); })},
      {GLSLstd450Pow, each([](float a, float b) { return power(a, b); })},
      {GLSLstd450Exp, each([](float a) { return lane::exp(a); })},
      {GLSLstd450Exp2, each([](float a) { return lane::exp2(a); })},
      {GLSLstd450Log, each([](float a) { return lane::log(a); })},
      {GLSLstd450Log2, each([](float a) { return lane::log2(a); })},
      {GLSLstd450Sinh, each([](float a) { return (lane::exp(a) - lane::exp(-a)) / 2; })},
      {GLSLstd450Cosh, each([](float a) { return (lane::exp(a) + lane::exp(-a)) / 2; })},
      {GLSLstd450Tanh, each([](float a) { return 1 - 2 / (lane::exp(2 * a) + 1); })},
      {GLSLstd450Asinh, each([](float a) { return std::copysign(lane::log(std::abs(a) + std::sqrt(a * a + 1)), a); })},
      {GLSLstd450Acosh, each([](float a) { return lane::log(a + std::sqrt(a * a - 1)); })},
      {GLSLstd450Atanh, each([](float a) { return lane::log((1 + a) / (1 - a)) / 2; })},
  };
}

}  // namespace

Operation operationFor(uint32_t code) {
  static const Table kAll = [] {
    Table all = arithmetic();
    all.merge(logic());
    for (const Table& table : {common(), elementary()}) {
      for (const auto& [number, operation] : table) all[kExtended + number] = operation;
    }
    return all;
  }();
  const auto found = kAll.find(code);
  return found == kAll.end() ? nullptr : found->second;
}

}  // namespace backlot::shader
