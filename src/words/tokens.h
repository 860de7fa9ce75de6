// Text cut into words, numbers and the marks between clauses.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace backlot::words {

struct Token {
  std::string word;  ///< Lower-case ASCII, without "'s". For a mark, one of `. , ; : -`.
  std::string base;  ///< The same in the singular.
  size_t begin = 0;  ///< Where it lies in the text, in bytes.
  size_t end = 0;
  std::optional<double> number;
  bool isMark = false;
  bool isOwner = false;    ///< It was written with "'s".
  bool joinsNext = false;  ///< By a hyphen or an underscore.
  bool isCapital = false;

  [[nodiscard]] bool isPlural() const { return word != base; }
};

using Tokens = std::span<const Token>;

constexpr size_t kLongestWords = 4000;  ///< In bytes, of what someone types: a description, an edit or a search.

/// An Error when the text is longer than that.
void requireWithinLimit(std::string_view text);

/// An Error unless `text` is UTF-8.
std::vector<Token> tokenize(std::string_view text);

/// Lower-case, with accents and ligatures spelled in ASCII.
std::string asciiOf(std::string_view text);

/// It need not be a real word: "cookie" and "cookies" have only to meet.
std::string singular(const std::string& word);

/// The bases with spaces between: what names are looked up by.
std::string keyOf(Tokens tokens);
inline std::string keyOf(std::string_view name) { return keyOf(tokenize(name)); }

/// Whether the key's last words are all of `ending`.
bool endsWithWords(std::string_view key, std::string_view ending);

}  // namespace backlot::words
