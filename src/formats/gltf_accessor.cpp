#include "formats/gltf_accessor.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <limits>

#include "formats/gltf_terms.h"

namespace backlot::formats {
namespace {

/// Elements that lie in a buffer view.
struct Run {
  Field place;  ///< Has the view and the offset.
  Field componentType;
  size_t count = 0;
  bool isNormalized = false;
};

template <class Value, class Stored>
std::vector<Value> converted(GltfFile& file, const Run& run) {
  using Number = std::conditional_t<std::is_integral_v<Value>, Value, float>;
  constexpr size_t kComponents = sizeof(Value) / 4;
  constexpr int kElementBytes = kComponents * sizeof(Stored);
  constexpr int kLongestStride = 252;
  const Field view = run.place["bufferView"];
  const std::string_view bytes = file.view(view);
  const size_t stride =
      file.item("bufferViews", view)["byteStride"].wholeIn(kElementBytes, kLongestStride, kElementBytes);
  const size_t start = sizeIn(run.place["byteOffset"], 0);
  const size_t end = run.count == 0 ? 0 : start + (run.count - 1) * stride + kElementBytes;
  if (end > bytes.size()) {
    run.place.fail(
        fmt::format("its {} elements end at byte {}, and its buffer view has only {}", run.count, end, bytes.size()));
  }
  std::vector<Value> values(run.count);
  for (size_t i = 0; i < run.count; ++i) {
    std::array<Stored, kComponents> stored;
    std::array<Number, kComponents> numbers;
    std::memcpy(stored.data(), &bytes[start + i * stride], kElementBytes);
    std::copy(stored.begin(), stored.end(), numbers.begin());
    if constexpr (std::is_integral_v<Stored> && !std::is_integral_v<Value>) {
      constexpr auto kOne = static_cast<float>(std::numeric_limits<Stored>::max());
      for (float& number : numbers) number = run.isNormalized ? std::max(number / kOne, -1.0F) : number;
    }
    values[i] = std::bit_cast<Value>(numbers);
  }
  return values;
}

template <class Value>
std::vector<Value> valuesOf(GltfFile& file, const Run& run) {
  const size_t type = sizeIn(run.componentType);
  if (type == kUnsignedByte) return converted<Value, uint8_t>(file, run);
  if (type == kUnsignedShort) return converted<Value, uint16_t>(file, run);
  if (type == kUnsignedInt) return converted<Value, uint32_t>(file, run);
  if constexpr (std::is_integral_v<Value>) {
    run.componentType.fail(fmt::format("must be 5121, 5123 or 5125 for indices, not {}", type));
  } else {
    if (type == kByte) return converted<Value, int8_t>(file, run);
    if (type == kShort) return converted<Value, int16_t>(file, run);
    if (type == kFloat) return converted<Value, float>(file, run);
    run.componentType.fail(fmt::format("must be 5120, 5121, 5122, 5123, 5125 or 5126, not {}", type));
  }
}

template <class Value>
void applySparse(GltfFile& file, const Field& sparse, const Run& dense, std::vector<Value>& values) {
  const size_t count = sparse["count"].wholeIn(0, static_cast<int>(values.size()));
  const auto places = valuesOf<uint32_t>(file, {sparse["indices"], sparse["indices"]["componentType"], count});
  const auto others = valuesOf<Value>(file, {sparse["values"], dense.componentType, count, dense.isNormalized});
  for (size_t i = 0; i < count; ++i) {
    if (places[i] >= values.size())
      sparse["indices"].fail(fmt::format("names element {}, and there are {}", places[i], values.size()));
    values[places[i]] = others[i];
  }
}

}  // namespace

size_t countOf(GltfFile& file, const Field& index) { return sizeIn(file.item("accessors", index)["count"]); }

template <class Value>
std::vector<Value> readAccessor(GltfFile& file, const Field& index, std::optional<size_t> count) {
  // An accessor with no view is all zeros, so no bytes vouch for its count.
  constexpr size_t kMostUnbacked = 1'000'000;
  const Field& accessor = file.item("accessors", index);
  const Run run{accessor, accessor["componentType"], countOf(file, index), accessor["normalized"].flag()};
  if (const char* type = accessorType(sizeof(Value) / 4); accessor["type"].text() != type)
    accessor["type"].fail(fmt::format("must be {} for the use that is made of it", type));
  if (count && run.count != *count)
    accessor["count"].fail(fmt::format("must be {}, as for the accessors that go with it, not {}", *count, run.count));
  if (!accessor["bufferView"] && !count && run.count > kMostUnbacked)
    accessor["count"].fail(fmt::format("must be at most {} with no buffer view, not {}", kMostUnbacked, run.count));
  std::vector<Value> values =
      accessor["bufferView"] ? valuesOf<Value>(file, run) : std::vector<Value>(run.count, Value(0));
  if (accessor["sparse"]) applySparse(file, accessor["sparse"], run, values);
  return values;
}

template std::vector<uint32_t> readAccessor(GltfFile&, const Field&, std::optional<size_t>);
template std::vector<Vec2> readAccessor(GltfFile&, const Field&, std::optional<size_t>);
template std::vector<Vec3> readAccessor(GltfFile&, const Field&, std::optional<size_t>);
template std::vector<Vec4> readAccessor(GltfFile&, const Field&, std::optional<size_t>);
template std::vector<Mat4> readAccessor(GltfFile&, const Field&, std::optional<size_t>);

}  // namespace backlot::formats
