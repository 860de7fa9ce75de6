#include "words/quantities.h"

#include <algorithm>

namespace backlot::words {
namespace {

constexpr double kLargest = 1e9;

std::optional<double> numberAt(Tokens tokens, size_t at, const Lexicon& lexicon) {
  if (at >= tokens.size()) return std::nullopt;
  const int* named = lexicon.numbers.find(tokens[at].base);
  return named != nullptr ? std::optional<double>(*named) : tokens[at].number;
}

std::string wordAt(Tokens tokens, size_t at) { return at < tokens.size() ? tokens[at].word : ""; }

}  // namespace

std::optional<Said<Vec3>> measureAt(Tokens tokens, const Lexicon& lexicon) {
  struct Length {
    double number;
    float unitM = 0;
    int axis = -1;
  };
  std::vector<Length> lengths;
  size_t at = 0;
  for (size_t next = 0; lengths.size() < 3; next = at + 1) {
    const std::optional<double> number = numberAt(tokens, next, lexicon);
    if (!number) break;
    Length& length = lengths.emplace_back(Length{std::min(*number, kLargest)});
    at = next + 1;
    if (const float* unitM = at < tokens.size() ? lexicon.units.find(tokens[at].base) : nullptr) {
      length.unitM = *unitM;
      const auto axis = lexicon.axes.atStart(tokens.subspan(++at));
      if (axis) std::tie(length.axis, at) = std::pair(*axis->value, at + axis->length);
    }
    if (wordAt(tokens, at) != "by" && wordAt(tokens, at) != "x") break;
  }
  if (lengths.empty() || (lengths.size() == 1 && lengths[0].unitM == 0)) return std::nullopt;

  const auto stated = std::find_if(lengths.rbegin(), lengths.rend(), [](const Length& one) { return one.unitM > 0; });
  const float usualM = stated == lengths.rend() ? 1 : stated->unitM;
  Vec3 sizeM(0);
  for (size_t i = 0; i < lengths.size(); ++i) {
    int axis = lengths[i].axis >= 0 ? lengths[i].axis : std::array{0, 2, 1}[i];
    if (sizeM[axis] > 0) axis = 2;  // "5 m long by 4 m wide"
    sizeM[axis] = static_cast<float>(lengths[i].number) * (lengths[i].unitM > 0 ? lengths[i].unitM : usualM);
  }
  if (wordAt(tokens, at - 1) == "square") sizeM.z = sizeM.x;
  return Said<Vec3>{at, sizeM};
}

std::optional<Said<float>> hourAt(Tokens tokens, const Lexicon& lexicon) {
  const std::optional<double> hour = numberAt(tokens, 0, lexicon);
  if (!hour || *hour > 24) return std::nullopt;
  const double minutes = numberAt(tokens, 2, lexicon).value_or(60);
  const bool hasMinutes =
      wordAt(tokens, 1) == ":" && wordAt(tokens, 2).size() == 2 && minutes < 60 && tokens[2].begin == tokens[1].end;
  const size_t digits = hasMinutes ? 3 : 1;
  const auto half = lexicon.clockHalves.atStart(tokens.subspan(digits));
  if (!hasMinutes && !half) return std::nullopt;
  const double whole = half ? std::fmod(*hour, 12) + *half->value : *hour;
  return Said<float>{digits + lengthOf(half),
                     static_cast<float>(std::fmod(whole + (hasMinutes ? minutes / 60 : 0), 24))};
}

std::optional<Said<int>> countAt(Tokens tokens, const Lexicon& lexicon) {
  double count = 0;
  size_t at = 0;
  while (at < tokens.size()) {
    const auto named = lexicon.numbers.atStart(tokens.subspan(at));
    const double value = named ? *named->value : tokens[at].number.value_or(-1);
    // "Twenty-four" adds and "two dozen" multiplies, but "two 6 foot tables" are two.
    const bool multiplies = named && count > 0 && value > count && (value == 12 || value >= 100);
    const bool adds = at == 0 || (named && count >= 20 && value < count);
    if (value < 0 || !(multiplies || adds)) break;
    count = std::min(multiplies ? count * value : count + value, kLargest);
    at += std::max<size_t>(lengthOf(named), 1);
  }
  return at == 0 ? std::nullopt : std::optional(Said<int>{at, static_cast<int>(count)});
}

}  // namespace backlot::words
