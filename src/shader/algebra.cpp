#include "shader/algebra.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <cmath>

namespace backlot::shader {
namespace {

using namespace spv;

class Algebra {
 public:
  explicit Algebra(Coder& coder) : coder_(coder) {}

  /// Component by component. A scalar stands for as many as are needed.
  Values each(uint32_t code, const Values& a, const Values& b = {0}, const Values& c = {0}) {
    Values result(std::max({a.size(), b.size(), c.size()}));
    for (size_t i = 0; i < result.size(); ++i)
      result[i] = coder_.apply(code, a[i % a.size()], b[i % b.size()], c[i % c.size()]);
    return result;
  }

  Values folded(uint32_t code, const Values& a) {
    Value result = a[0];
    for (size_t i = 1; i < a.size(); ++i) result = coder_.apply(code, result, a[i]);
    return {result};
  }

  /// Of two matrices that have `inner` columns and rows.
  Values product(const Values& a, const Values& b, size_t inner) {
    const size_t rows = a.size() / inner;
    Values result(rows * b.size() / inner);
    for (size_t i = 0; i < result.size(); ++i) {
      const size_t column = i / rows * inner;
      result[i] = coder_.apply(OpFMul, a[i % rows], b[column]);
      for (size_t k = 1; k < inner; ++k)
        result[i] = coder_.apply(kMultiplyAdd, a[k * rows + i % rows], b[column + k], result[i]);
    }
    return result;
  }

  Values dot(const Values& a, const Values& b) { return product(a, b, a.size()); }
  Values length(const Values& a) {
    return a.size() == 1 ? each(kExtended + GLSLstd450FAbs, a) : each(kExtended + GLSLstd450Sqrt, dot(a, a));
  }
  Values number(float x) { return {coder_.constant(x)}; }

  Values cross(const Values& a, const Values& b) {
    return each(OpFSub, each(OpFMul, {a[1], a[2], a[0]}, {b[2], b[0], b[1]}),
                each(OpFMul, {a[2], a[0], a[1]}, {b[1], b[2], b[0]}));
  }

  Values refracted(const Values& ray, const Values& normal, const Values& eta) {
    const Values cosine = dot(normal, ray);
    const Values sineSquared = each(OpFSub, number(1), each(OpFMul, cosine, cosine));
    const Values k = each(OpFSub, number(1), each(OpFMul, each(OpFMul, eta, eta), sineSquared));
    const Values along = each(kMultiplyAdd, eta, cosine, each(kExtended + GLSLstd450Sqrt, k));
    return each(OpSelect, each(OpFOrdLessThan, k, number(0)), number(0),
                each(OpFSub, each(OpFMul, eta, ray), each(OpFMul, along, normal)));
  }

  Values determinant(const Values& matrix) {
    if (matrix.size() == 1) return matrix;
    Values cofactors(sideOf(matrix));
    for (size_t row = 0; row < cofactors.size(); ++row) cofactors[row] = cofactor(matrix, 0, row);
    return dot({matrix.begin(), matrix.begin() + std::ssize(cofactors)}, cofactors);
  }

  Values inverse(const Values& matrix) {
    Values adjugate(matrix.size());
    for (size_t i = 0; i < adjugate.size(); ++i) adjugate[i] = cofactor(matrix, i % sideOf(matrix), i / sideOf(matrix));
    return each(OpFDiv, adjugate, determinant(matrix));
  }

  /// Of the instructions that mix components.
  std::optional<Values> mixed(uint32_t code, const std::vector<Values>& of, size_t size) {
    switch (code) {
      case OpBitcast:
      case OpCopyObject:
      case OpImage: return of[0];
      case OpVectorTimesScalar:
      case OpMatrixTimesScalar: return each(OpFMul, of[0], of[1]);
      case OpDot:
      case OpVectorTimesMatrix: return product(of[0], of[1], of[0].size());
      case OpMatrixTimesVector: return product(of[0], of[1], of[1].size());
      case OpMatrixTimesMatrix:
        return product(of[0], of[1], std::lround(std::sqrt(of[0].size() * of[1].size() / size)));
      case OpOuterProduct: return product(of[0], of[1], 1);
      case OpAny: return folded(OpBitwiseOr, of[0]);
      case OpAll: return folded(OpBitwiseAnd, of[0]);
      case kExtended + GLSLstd450Length: return length(of[0]);
      case kExtended + GLSLstd450Distance: return length(each(OpFSub, of[0], of[1]));
      case kExtended + GLSLstd450Cross: return cross(of[0], of[1]);
      case kExtended + GLSLstd450Normalize:
        return each(OpFMul, of[0], each(kExtended + GLSLstd450InverseSqrt, dot(of[0], of[0])));
      case kExtended + GLSLstd450FaceForward:
        return each(OpSelect, each(OpFOrdLessThan, dot(of[2], of[1]), number(0)), of[0], each(OpFNegate, of[0]));
      case kExtended + GLSLstd450Reflect:
        return each(kMultiplyAdd, each(OpFMul, number(-2), dot(of[1], of[0])), of[1], of[0]);
      case kExtended + GLSLstd450Refract: return refracted(of[0], of[1], of[2]);
      case kExtended + GLSLstd450Determinant: return determinant(of[0]);
      case kExtended + GLSLstd450MatrixInverse: return inverse(of[0]);
      default: return std::nullopt;
    }
  }

 private:
  static size_t sideOf(const Values& matrix) { return std::lround(std::sqrt(matrix.size())); }

  Value cofactor(const Values& matrix, size_t column, size_t row) {
    Values rest;
    for (size_t i = 0; i < matrix.size(); ++i) {
      if (i / sideOf(matrix) != column && i % sideOf(matrix) != row) rest.push_back(matrix[i]);
    }
    return ((column + row) % 2 == 0 ? determinant(rest) : each(OpFNegate, determinant(rest)))[0];
  }

  Coder& coder_;
};

/// Of those that only rearrange scalars.
std::optional<Values> rearranged(const Instruction& instruction, const Module& module,
                                 const std::function<const Values&(Id)>& valueOf, const std::function<Id(Id)>& typeOf) {
  const std::span<const uint32_t> operands = instruction.operands;
  const Type& type = module.types.at(instruction.type);
  const auto offsetIn = [&](Id whole, std::span<const uint32_t> indices) {
    uint32_t offset = 0;
    for (const uint32_t index : indices) whole = partOf(module, whole, index, offset);
    return offset;
  };
  Values result;
  const auto append = [&](Id id) { std::ranges::copy(valueOf(id), std::back_inserter(result)); };
  switch (instruction.code) {
    case OpConstantComposite:
    case OpCompositeConstruct: std::ranges::for_each(operands, append); return result;
    case OpCompositeExtract: {
      const auto first = valueOf(operands[0]).begin() + offsetIn(typeOf(operands[0]), operands.subspan(1));
      return Values(first, first + type.size);
    }
    case OpCompositeInsert:
      append(operands[1]);
      std::ranges::copy(valueOf(operands[0]), result.begin() + offsetIn(instruction.type, operands.subspan(2)));
      return result;
    case OpVectorShuffle: {
      std::ranges::for_each(operands.first(2), append);
      Values picked(type.size);
      std::ranges::transform(operands.subspan(2), picked.begin(), [&](uint32_t index) { return result.at(index); });
      return picked;
    }
    case OpTranspose:
      for (size_t i = 0, rows = type.size / type.length; i < type.size; ++i)
        result.push_back(valueOf(operands[0])[i % rows * type.length + i / rows]);
      return result;
    default: return std::nullopt;
  }
}

}  // namespace

Id partOf(const Module& module, Id type, uint32_t index, uint32_t& offset) {
  const Type& whole = module.types.at(type);
  if (whole.members.empty()) {
    offset += std::min(index, whole.length - 1) * module.types.at(whole.element).size;
    return whole.element;
  }
  for (const Id member : std::span(whole.members).first(index)) offset += module.types.at(member).size;
  return whole.members[index];
}

std::optional<Values> workedOut(const Instruction& instruction, const Module& module, Coder& coder,
                                const std::function<const Values&(Id)>& valueOf, const std::function<Id(Id)>& typeOf) {
  if (instruction.type == 0) return std::nullopt;
  if (std::optional<Values> result = rearranged(instruction, module, valueOf, typeOf)) return result;
  std::vector<Values> of(std::max<size_t>(instruction.operands.size(), 3), {Program::kZero});
  std::ranges::transform(instruction.operands, of.begin(), valueOf);
  Algebra algebra(coder);
  if (operationFor(instruction.code) != nullptr) return algebra.each(instruction.code, of[0], of[1], of[2]);
  if (instruction.code != OpVectorExtractDynamic)
    return algebra.mixed(instruction.code, of, module.types.at(instruction.type).size);
  const Value picked = coder.fresh();
  coder.add({.kind = Step::kGather, .to = picked, .a = of[1][0], .list = of[0]});
  return Values{picked};
}

}  // namespace backlot::shader
