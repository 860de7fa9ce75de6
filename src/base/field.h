// A value in a JSON document that knows its own place, so that reading it wrongly says where.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"

namespace backlot {

/// The newest `version` of a document that this build reads and the one that it writes.
constexpr int kFormatVersion = 1;

/// A field may be absent. Getters without a fallback then fail; lists and objects read as empty.
class Field {
 public:
  Field() = default;
  /// The root of `document`. `source` names it in errors.
  Field(Json document, std::string source);
  static Field parse(std::string_view text, const std::string& source);
  static Field load(const Path& path) { return parse(readFile(path), path.string()); }

  explicit operator bool() const { return value_ != nullptr; }
  Field operator[](std::string_view key) const;

  [[nodiscard]] bool isText() const;
  [[nodiscard]] bool isList() const;
  [[nodiscard]] bool isObject() const;
  [[nodiscard]] bool isFlag() const;

  [[nodiscard]] std::vector<Field> items() const;
  [[nodiscard]] std::vector<Field> items(size_t least, size_t most) const;
  /// A list's items, or the value alone.
  [[nodiscard]] std::vector<Field> oneOrMore() const;
  [[nodiscard]] std::vector<std::pair<std::string, Field>> members() const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string text(const std::string& fallback) const { return *this ? text() : fallback; }
  /// Text that is safe as an id and as part of a file's name.
  [[nodiscard]] std::string slug() const;
  [[nodiscard]] Names texts() const;
  [[nodiscard]] float number() const;
  [[nodiscard]] float number(float fallback) const { return *this ? number() : fallback; }
  [[nodiscard]] float numberIn(float least, float most, std::optional<float> fallback = {}) const;
  [[nodiscard]] int wholeIn(int least, int most, std::optional<int> fallback = {}) const;
  [[nodiscard]] bool flag(bool fallback = false) const;
  [[nodiscard]] Vec3 vec3() const;
  [[nodiscard]] const Json& json() const;

  /// The value that `table`, a list of (name, value) pairs, gives for this field's text.
  template <class Table>
  [[nodiscard]] auto choice(const Table& table) const {
    const std::string name = text();
    for (const auto& [key, value] : table) {
      if (key == name) return value;
    }
    failUnknown("choice", name, keysOf(table));
  }
  template <class Table, class Value>
  [[nodiscard]] Value choice(const Table& table, Value fallback) const {
    return *this ? choice(table) : fallback;
  }

  /// Reads each item of a list with `read`.
  template <class Read>
  [[nodiscard]] auto each(Read read) const {
    std::vector<decltype(read(*this))> values;
    for (const Field& item : items()) values.push_back(read(item));
    return values;
  }

  /// Fails unless this is an object whose keys are all among `keys`, which are separated by spaces.
  void allowOnly(std::string_view keys) const;
  /// Fails unless the document's `version` is one that this build reads.
  void requireVersion() const;

  /// `kits/home.kit.json: /pieces/3/name`
  [[nodiscard]] std::string where() const;
  [[noreturn]] void fail(const std::string& message) const;
  [[noreturn]] void failUnknown(std::string_view what, std::string_view name, const Names& known) const;

 private:
  struct Document;
  [[nodiscard]] Field child(const Json* value, std::string_view step) const;
  void require(bool holds, std::string_view expected) const;

  std::shared_ptr<const Document> document_;
  const Json* value_ = nullptr;
  std::string pointer_;
};

/// The `id` of each of a list's items. An Error unless they all differ.
Names idsOf(const Field& list);

/// The name that `table`, a list of (name, value) pairs, has for `value`.
template <class Table, class Value>
std::string nameIn(const Table& table, Value value) {
  for (const auto& [name, entry] : table) {
    if (entry == value) return std::string(name);
  }
  return "";
}

/// A row of a table of names for `Field::choice`.
template <class Value>
using Named = std::pair<std::string_view, Value>;

}  // namespace backlot
