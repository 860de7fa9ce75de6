#include "formats/obj_lines.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/error.h"

namespace backlot::formats {

ObjLines::ObjLines(std::string_view text, std::string source) : text_(text), source_(std::move(source)) {
  if (text_.starts_with("\xEF\xBB\xBF")) text_.remove_prefix(3);
  if (text_.starts_with("\xFF\xFE") || text_.starts_with("\xFE\xFF"))
    throw Error("obj.invalid", source_ + ": is saved as UTF-16; save it as UTF-8");
}

bool ObjLines::next() {
  const auto isBlank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
  words_.clear();
  for (bool goesOn = true; goesOn && !text_.empty();) {
    const auto* end = std::find_if(text_.begin(), text_.end(), [](char c) { return c == '\n' || c == '\r'; });
    for (const auto* at = text_.begin(); (at = std::find_if_not(at, end, isBlank)) != end && *at != '#';) {
      words_.emplace_back(at, std::find_if(at, end, isBlank));
      at = words_.back().end();
    }
    text_.remove_prefix(end - text_.begin());
    text_.remove_prefix(text_.starts_with("\r\n") ? 2 : std::min<size_t>(text_.size(), 1));
    ++line_;
    goesOn = words_.empty() || words_.back() == "\\";
    if (goesOn && !words_.empty()) words_.pop_back();
  }
  return !words_.empty();
}

std::string ObjLines::from(size_t word) const {
  if (word >= words_.size()) return "";
  std::string_view rest(words_[word].begin(), words_.back().end());
  if (rest.size() > 2 && rest.starts_with('"') && rest.ends_with('"')) rest = rest.substr(1, rest.size() - 2);
  return std::string(rest);
}

std::optional<float> ObjLines::numberIfAny(size_t word) const {
  constexpr double kLargest = 1e9;
  if (word >= words_.size()) return std::nullopt;
  const std::string_view digits = words_[word].substr(words_[word].starts_with('+') ? 1 : 0);
  double value = 0;
  const auto [end, failure] = std::from_chars(digits.begin(), digits.end(), value);
  if (failure != std::errc() || end != digits.end() || !(std::abs(value) < kLargest)) return std::nullopt;
  return static_cast<float>(value);
}

float ObjLines::number(size_t word) const {
  if (const std::optional<float> value = numberIfAny(word)) return *value;
  if (word >= words_.size()) fail(fmt::format("\"{}\" has too few numbers; is the file cut short?", words_[0]));
  const bool hasAComma = words_[word].find(',') != std::string_view::npos;
  fail(fmt::format("\"{:.20}\" is not a number under a billion{}", words_[word],
                   hasAComma ? "; export it with decimal points, not commas" : ""));
}

std::string ObjLines::where() const { return fmt::format("{}:{}", source_, line_); }

void ObjLines::fail(const std::string& message) const { throw Error("obj.invalid", where() + ": " + message); }

}  // namespace backlot::formats
