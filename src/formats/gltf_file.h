// An open glTF file: its document and the bytes that the document points to.
#pragma once

#include <array>
#include <bit>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/assets.h"
#include "base/error.h"
#include "base/field.h"

namespace backlot::formats {

/// It borrows its arguments. A buffer is fetched when it is first read.
class GltfFile {
 public:
  GltfFile(std::string_view bytes, const std::string& source, const AssetSource& beside, Warnings& warnings,
           bool isAModel);

  /// As in GltfOptions.
  [[nodiscard]] bool isAModel() const { return isAModel_; }
  [[nodiscard]] const Field& root() const { return root_; }
  /// The items of one of the root's lists.
  const std::vector<Field>& list(const std::string& name);
  /// The item of that list that `index` points to.
  const Field& item(const std::string& name, const Field& index);

  /// The bytes of the buffer view that `index` points to.
  std::string_view view(const Field& index);
  /// The bytes in a data URI, or of the file that a relative one names.
  [[nodiscard]] std::string fetch(const Field& uri) const;

  /// The Error for a file that cannot be read without this extension.
  [[noreturn]] void refuse(std::string_view extension) const;
  /// Says the same thing only once.
  void warn(const std::string& code, const Field& about, const std::string& message);

 private:
  std::string_view buffer(const Field& index);
  /// The part of a buffer that `entry` names.
  std::string_view range(const Field& entry);

  const AssetSource& beside_;
  Warnings& warnings_;
  bool isAModel_;
  Field root_;
  std::string_view binaryChunk_;
  std::map<std::string, std::vector<Field>> lists_;
  std::map<int, std::string_view> buffers_;
  std::deque<std::string> fetched_;
  std::map<size_t, std::string> unpacked_;  ///< By view.
  size_t unpackedBytes_ = 0;
  std::set<std::string> said_;
};

/// The value of `index`, which must point into a list of `count` things called `what`.
int indexIn(const Field& index, size_t count, std::string_view what);

/// A count of bytes or of elements.
size_t sizeIn(const Field& field, std::optional<int> fallback = {});

/// One of an object's `extras`. It is absent when they are not an object, which glTF allows.
Field extra(const Field& owner, std::string_view key);

/// A vector, or a matrix by columns, from the list of its numbers.
template <class Value>
Value numbersIn(const Field& list, Value fallback) {
  constexpr size_t kCount = sizeof(Value) / sizeof(float);
  if (!list) return fallback;
  const std::vector<Field> items = list.items(kCount, kCount);
  std::array<float, kCount> numbers{};
  for (size_t i = 0; i < kCount; ++i) numbers[i] = items[i].number();
  return std::bit_cast<Value>(numbers);
}

/// From 0 to 1. Exporters overshoot by a rounding error, which is forgiven.
float shareIn(const Field& field, float fallback);
Vec3 colorIn(const Field& list, Vec3 fallback);

}  // namespace backlot::formats
