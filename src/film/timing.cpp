#include "film/timing.h"

#include <fmt/core.h>

#include <algorithm>

#include "film/midi.h"

namespace backlot::film {
namespace {

/// With no end given, it lasts no time.
Span spanOf(const Field& field, const Clock& clock) {
  const double atS = clock.time(field["at"]);
  return clock.span(field, {atS, atS});
}

Cue readCue(const Field& field, const Clock& clock) {
  field.allowOnly("id at until seconds label note");
  const std::string id = field["id"].slug();
  if (contains(Names{"start", "end", "bar"}, id) || std::isdigit(static_cast<unsigned char>(id[0])) != 0)
    field["id"].fail(R"(would be read as a time; it cannot be "start", "end" or "bar", or begin with a digit)");
  const Span span = spanOf(field, clock);
  return {id, span.atS, span.untilS, field["label"].text(""), field["note"].text("")};
}

/// The film's, with the timeline's in place of those with the same ids, and then its others.
std::vector<Field> cuesOf(const Field& film, const Field& timeline) {
  constexpr size_t kMostCues = 5000;
  Names ids;
  std::vector<Field> cues;
  for (const Field& list : {film["cues"], timeline["cues"]}) {
    const std::vector<Field> items = list ? list.items(0, kMostCues) : std::vector<Field>();
    const Names own = idsOf(list);
    for (size_t i = 0; i < items.size(); ++i) {
      const size_t place = std::ranges::find(ids, own[i]) - ids.begin();
      if (place == ids.size()) ids.push_back(own[i]);
      (place == cues.size() ? cues.emplace_back() : cues[place]) = items[i];
    }
  }
  return cues;
}

/// A note may be just its time.
Note readNote(const Field& field, const Clock& clock) {
  if (!field.isObject()) return {clock.time(field)};
  field.allowOnly("at until seconds pitch velocity");
  const Span span = spanOf(field, clock);
  return {span.atS, span.seconds(), field["pitch"].wholeIn(0, 127, 60), field["velocity"].numberIn(0, 1, 1)};
}

/// Adds `more` to the count, for what `field` holds.
void countNotes(size_t& count, size_t more, const Field& field) {
  constexpr size_t kMostNotes = 200'000;
  if (count += more; count > kMostNotes)
    field.fail(fmt::format("brings the score to more than {} notes, which is the limit", kMostNotes));
}

}  // namespace

Timing readTiming(const Field& film, const Field& timeline, const AssetSource& assets) {
  Timing timing{readGrid((timeline["tempo"] ? timeline : film)["tempo"])};
  const Field score = (timeline["score"] ? timeline : film)["score"];
  score.allowOnly("midi start parts");
  size_t count = 0;
  if (const Field file = score["midi"]) {
    Music music = readMidi(assets(file.text()), file.text(), score["start"] ? exactNumber(score["start"]) : 0);
    for (const auto& [part, notes] : music.score) countNotes(count, notes.size(), file);
    timing.score = std::move(music.score);
    if (timing.grid.tempos.empty()) timing.grid = std::move(music.grid);
  }
  const Clock clock(timing, {0, kLongestFilmS});
  for (const Field& cue : cuesOf(film, timeline)) timing.cues.push_back(readCue(cue, clock));
  for (const auto& [part, notes] : score["parts"].members()) {
    countNotes(count, notes.items().size(), notes);
    timing.score[part] = notes.each([&](const Field& note) { return readNote(note, clock); });
    std::ranges::stable_sort(timing.score[part], {}, &Note::atS);
  }
  return timing;
}

}  // namespace backlot::film
