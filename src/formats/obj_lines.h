// The statements of a Wavefront OBJ or MTL file, one at a time.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace backlot::formats {

class ObjLines {
 public:
  /// It borrows the text. `source` names it in errors.
  ObjLines(std::string_view text, std::string source);

  /// Moves to the next statement, past comments and over a backslash at a line's end. False when there is none.
  bool next();

  /// The keyword comes first.
  [[nodiscard]] const std::vector<std::string_view>& words() const { return words_; }
  /// From that word to the end, for a name with spaces in it.
  [[nodiscard]] std::string from(size_t word) const;
  [[nodiscard]] std::optional<float> numberIfAny(size_t word) const;
  [[nodiscard]] float number(size_t word) const;

  /// `chair.obj:12`
  [[nodiscard]] std::string where() const;
  [[noreturn]] void fail(const std::string& message) const;

 private:
  std::string_view text_;
  std::string source_;
  size_t line_ = 0;
  std::vector<std::string_view> words_;
};

}  // namespace backlot::formats
