#include "film/clock.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <sstream>

namespace backlot::film {
namespace {

using Words = std::span<const std::string>;

/// A sign is a word of its own, and so is a unit.
Names wordsOf(const Field& field) {
  constexpr size_t kLongest = 200;
  const std::string text = field.text();
  if (text.size() > kLongest) field.fail("is too long to be a time");
  std::string spaced;
  for (const unsigned char c : text)
    spaced += c == '+' || c == '-' ? std::string{' ', static_cast<char>(c), ' '}
                                   : std::string(1, static_cast<char>(std::tolower(c)));
  std::istringstream stream(spaced);
  Names words;
  for (std::string word; stream >> word;) {
    const bool endsInSeconds =
        word.size() > 1 && word.find_first_not_of("0123456789.") == word.size() - 1 && word.back() == 's';
    words.push_back(word.substr(0, word.size() - (endsInSeconds ? 1 : 0)));
  }
  return words;
}

[[noreturn]] void refuse(const Field& field) {
  field.fail(fmt::format(R"("{}" is not a time; write one like 2.5, "bar 3 beat 2", "drop + 2 beats" or "end - 1")",
                         field.text()));
}

bool takes(Words& words, std::initializer_list<std::string_view> spellings) {
  const bool isNext = !words.empty() && std::ranges::count(spellings, words.front()) > 0;
  words = words.subspan(isNext ? 1 : 0);
  return isNext;
}

std::optional<double> numberIn(const std::string& word) {
  double number = 0;
  const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), number, std::chars_format::fixed);
  return failure == std::errc() && end == word.data() + word.size() && number < 1e9 ? std::optional(number)
                                                                                    : std::nullopt;
}

double takeNumber(Words& words, const Field& field) {
  const std::optional<double> number = words.empty() ? std::nullopt : numberIn(words.front());
  if (!number) refuse(field);
  words = words.subspan(1);
  return *number;
}

double inRange(double timeS, const Field& field) {
  if (std::abs(timeS) > kLongestFilmS) field.fail("is past six hours, which is the limit for a film");
  return timeS;
}

}  // namespace

float Span::shareAt(double timeS) const {
  return timeS >= untilS ? 1 : (timeS <= atS ? 0 : static_cast<float>((timeS - atS) / seconds()));
}

const Grid& Clock::gridFor(const Field& field) const {
  if (timing_->grid.tempos.empty()) field.fail(R"(counts bars or beats, and the film has no "tempo")");
  return timing_->grid;
}

const Cue* Clock::cue(const std::string& id) const {
  const auto found = std::ranges::find(timing_->cues, id, &Cue::id);
  (found == timing_->cues.end() ? timing_->cuesLacked : timing_->cuesRead).insert(id);
  return found == timing_->cues.end() ? nullptr : &*found;
}

double Clock::after(double fromS, double sign, Words& words, const Field& field) const {
  const double count = sign * takeNumber(words, field);
  if (takes(words, {"beat", "beats"})) return gridFor(field).timeOfBeat(gridFor(field).beatAt(fromS) + count);
  if (takes(words, {"bar", "bars"})) return gridFor(field).timeOfBar(gridFor(field).barAt(fromS) + count);
  takes(words, {"s", "second", "seconds"});
  return fromS + count;
}

double Clock::origin(Words& words, const Field& field) const {
  if (words.empty()) refuse(field);
  if (words.front() == "-" || takes(words, {"start"})) return span_.atS;
  if (takes(words, {"end"})) return span_.untilS;
  if (numberIn(words.front())) return after(span_.atS, 1, words, field);
  if (takes(words, {"bar"})) {
    const double bar = takeNumber(words, field) - 1;
    const double beat = takes(words, {"beat"}) ? takeNumber(words, field) - 1 : 0;
    return gridFor(field).timeOfBeat(gridFor(field).beatOfBar(bar) + beat);
  }
  const bool isItsEnd = words.front().ends_with(".end");
  const std::string id = words.front().substr(0, words.front().size() - (isItsEnd ? 4 : 0));
  words = words.subspan(1);
  if (id != slugOf(id)) refuse(field);
  if (const Cue* found = cue(id)) return isItsEnd ? found->untilS : found->atS;
  Names known;
  for (const Cue& one : timing_->cues) known.push_back(one.id);
  throw Error("film.no_cue", fmt::format("{}: no cue \"{}\"{}", field.where(), id, suggestion(id, known)));
}

double Clock::time(const Field& field, std::optional<double> fallback) const {
  if (!field && fallback) return *fallback;
  if (field.isObject()) {
    field.allowOnly("cue fallback");
    const Names words = wordsOf(field["cue"]);
    const bool isLacked = field["fallback"] && !words.empty() && cue(words[0].substr(0, words[0].find('.'))) == nullptr;
    return time(field[isLacked ? "fallback" : "cue"]);
  }
  if (!field.isText()) return inRange(exactNumber(field), field);
  const Names all = wordsOf(field);
  Words words = all;
  double timeS = origin(words, field);
  while (!words.empty()) {
    const bool isLater = takes(words, {"+"});
    if (!isLater && !takes(words, {"-"})) refuse(field);
    timeS = after(timeS, isLater ? 1 : -1, words, field);
  }
  return inRange(snapped(timeS - span_.atS), field);
}

double Clock::length(const Field& field, double fromS, std::optional<double> fallback) const {
  if (!field && fallback) return *fallback;
  const Names all = field.isText() ? wordsOf(field) : Names();
  Words words = all;
  const double seconds =
      field.isText() ? snapped(after(span_.atS + fromS, 1, words, field) - span_.atS - fromS) : exactNumber(field);
  if (!words.empty() || seconds < 0) field.fail(R"(must be a length, like 1.5, "3 beats" or "2 bars")");
  return inRange(seconds, field);
}

Span Clock::span(const Field& field, Span usual) const {
  if (field["seconds"] && field["until"]) field["until"].fail(R"(and "seconds" both say when it ends; keep one)");
  const double atS = time(field["at"], usual.atS);
  const double untilS = time(field["until"], atS + length(field["seconds"], atS, usual.seconds()));
  if (untilS < atS) field["until"].fail(fmt::format("is at {:g} s, before its start at {:g} s", untilS, atS));
  return {atS, untilS};
}

}  // namespace backlot::film
