#include "words/tokens.h"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>

#include "base/error.h"
#include "base/field.h"

namespace backlot::words {
namespace {

class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  std::vector<Token> scan() {
    while (at_ < text_.size()) {
      const size_t begin = at_;
      if (g_ascii_isdigit(text_[at_])) {
        scanNumber(begin);
      } else if (isLetter(peek(at_)) || peek(at_) == U'×') {
        scanWord(begin);
      } else {
        scanMark(begin);
      }
    }
    return std::move(tokens_);
  }

 private:
  static bool isLetter(gunichar c) { return g_unichar_isalpha(c) != 0 || g_unichar_ismark(c) != 0; }
  static bool isApostrophe(gunichar c) { return c == '\'' || c == U'’'; }
  [[nodiscard]] gunichar peek(size_t at) const { return at < text_.size() ? g_utf8_get_char(&text_[at]) : 0; }
  [[nodiscard]] size_t after(size_t at) const {
    return at < text_.size() ? g_utf8_next_char(&text_[at]) - text_.data() : at;
  }
  [[nodiscard]] bool isLoneS(size_t at) const {
    return g_unichar_tolower(peek(at)) == 's' && !isLetter(peek(after(at)));
  }

  Token& add(const std::string& word, size_t begin) {
    return tokens_.emplace_back(Token{word, singular(word), begin, at_});
  }

  void scanNumber(size_t begin) {
    std::string digits;
    const auto digitsAt = [&](size_t at) {
      return std::min(text_.find_first_not_of("0123456789", at), text_.size()) - at;
    };
    for (; g_unichar_isdigit(peek(at_)) != 0 && peek(at_) < 128; ++at_) {
      digits += text_[at_];
      const gunichar next = peek(at_ + 1);
      if ((next != '.' && next != ',') || digitsAt(at_ + 2) == 0) continue;
      if (next == '.' || digitsAt(at_ + 2) != 3) digits += '.';  // "2,5 m" has a decimal comma, and "1,000" has not.
      ++at_;
    }
    if (const size_t s = isApostrophe(peek(at_)) ? after(at_) : at_; isLoneS(s)) {
      at_ = s + 1;
      add(digits + "s", begin);
      return;
    }
    double value = std::numeric_limits<double>::max();
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    add(digits, begin).number = value;
    if (isApostrophe(peek(at_))) add("ft", std::exchange(at_, after(at_)));
  }

  void scanWord(size_t begin) {
    do {
      at_ = after(at_);
    } while (isLetter(peek(at_)));
    Token& token = add(peek(begin) == U'×' ? "x" : asciiOf(text_.substr(begin, at_ - begin)), begin);
    token.isCapital = g_unichar_isupper(peek(begin)) != 0;
    if (!isApostrophe(peek(at_))) return;
    token.isOwner = isLoneS(after(at_)) || (token.word.ends_with('s') && !isLetter(peek(after(at_))));
    if (isLoneS(after(at_))) token.end = at_ = after(at_) + 1;
  }

  void scanMark(size_t begin) {
    const gunichar c = peek(at_);
    at_ = after(at_);
    const bool joinsWords =
        c != U'—' && !tokens_.empty() && tokens_.back().end == begin && g_unichar_isalnum(peek(at_)) != 0;
    const auto isAnyOf = [&](std::u32string_view marks) { return marks.find(c) != std::u32string_view::npos; };
    const bool isADash = g_unichar_type(c) == G_UNICODE_DASH_PUNCTUATION || c == U'−';
    if (c == '&' || c == '+') {
      add("and", begin);
    } else if ((isADash || c == '_') && joinsWords) {
      tokens_.back().joinsNext = true;
    } else if (isADash) {
      add("-", begin).isMark = true;
    } else if (isAnyOf(U".!?…,()\n;:")) {
      add(isAnyOf(U".!?…") ? "." : (isAnyOf(U";:") ? std::string(1, static_cast<char>(c)) : ","), begin).isMark = true;
    }
  }

  std::string_view text_;
  size_t at_ = 0;
  std::vector<Token> tokens_;
};

}  // namespace

std::string singular(const std::string& word) {
  static constexpr std::array<Named<std::string_view>, 19> kEndings{{
      {"shelves", "shelf"}, {"knives", "knife"},   {"leaves", "leaf"}, {"loaves", "loaf"}, {"cacti", "cactus"},
      {"fungi", "fungus"},  {"children", "child"}, {"feet", "foot"},   {"buses", "bus"},   {"atoes", "ato"},
      {"sses", "ss"},       {"ches", "ch"},        {"shes", "sh"},     {"xes", "x"},       {"ies", "y"},
      {"ss", "ss"},         {"us", "us"},          {"is", "is"},       {"s", ""},
  }};
  if (word == "pies" || word == "ties") return word.substr(0, 3);
  if (word.size() <= 2 || word == "its" || word == "gas" || word == "canvas" || g_ascii_isdigit(word[0])) return word;
  for (const auto& [plural, one] : kEndings) {
    if (word.ends_with(plural)) return word.substr(0, word.size() - plural.size()).append(one);
  }
  return word;
}

std::string asciiOf(std::string_view text) {
  std::string word(text);
  if (std::ranges::any_of(word, [](unsigned char c) { return c > 127; })) {
    using Owned = std::unique_ptr<char, decltype(&g_free)>;
    const Owned composed(
        g_utf8_normalize(Owned(g_utf8_make_valid(word.c_str(), -1), g_free).get(), -1, G_NORMALIZE_ALL_COMPOSE),
        g_free);
    word = Owned(g_str_to_ascii(composed.get(), "C"), g_free).get();
  }
  std::ranges::transform(word, word.begin(), g_ascii_tolower);
  return word;
}

void requireWithinLimit(std::string_view text) {
  if (text.size() > kLongestWords) {
    throw Error("words.too_long",
                fmt::format("the words are {} bytes long, and the limit is {}", text.size(), kLongestWords));
  }
}

std::vector<Token> tokenize(std::string_view text) {
  if (!text.empty() && g_utf8_validate_len(text.data(), text.size(), nullptr) == 0) {
    throw Error("words.not_text", "the words are not UTF-8 text");
  }
  return Scanner(text).scan();
}

std::string keyOf(Tokens tokens) {
  std::string key;
  for (const Token& token : tokens) key.append(key.empty() ? "" : " ").append(token.base);
  return key;
}

bool endsWithWords(std::string_view key, std::string_view ending) {
  return key.ends_with(ending) && (key.size() == ending.size() || key[key.size() - ending.size() - 1] == ' ');
}

}  // namespace backlot::words
