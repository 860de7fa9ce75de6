// After the MIDI Manufacturers Association's "Standard MIDI Files 1.0".
#include "film/midi.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "base/error.h"

namespace backlot::film {
namespace {

constexpr size_t kMostBytes = size_t{8} << 20U;
constexpr unsigned kDrumChannel = 9;

class Bytes {
 public:
  Bytes(std::string_view bytes, const std::string& source) : rest_(bytes), source_(source) {}

  [[nodiscard]] size_t size() const { return rest_.size(); }
  [[nodiscard]] std::string_view text() const { return rest_; }
  [[nodiscard]] unsigned peek() const { return Bytes(*this).number(1); }

  Bytes take(size_t count) {
    if (count > rest_.size()) fail("is cut short");
    return {std::exchange(rest_, rest_.substr(count)).substr(0, count), source_};
  }

  unsigned number(size_t count) {
    unsigned value = 0;
    for (const unsigned char byte : take(count).rest_) value = value << 8U | byte;
    return value;
  }

  /// Seven bits a byte, for as long as the top bit is set.
  unsigned quantity() {
    for (unsigned value = 0, count = 0; count < 4; ++count) {
      const unsigned byte = number(1);
      value = value << 7U | (byte & 0x7fU);
      if (byte < 0x80) return value;
    }
    fail("is damaged: it holds a number of more than four bytes");
  }

  [[noreturn]] void fail(std::string_view what) const {
    throw Error("midi.invalid", fmt::format("{}: {}", source_, what));
  }

 private:
  std::string_view rest_;
  const std::string& source_;
};

/// Of the tempo or the metre; the other is 0.
struct Change {
  double tick;
  double quarterS = 0;
  double beatsABar = 0;
  double quartersABeat = 0;
};

/// Its notes are timed in ticks.
struct Track {
  std::string name;
  std::map<unsigned, std::vector<Note>> channels;
};

void readMeta(Bytes& bytes, double tick, Track& track, std::vector<Change>& changes) {
  enum Type : unsigned { kName = 0x03, kEnd = 0x2f, kTempo = 0x51, kMetre = 0x58 };
  const unsigned type = bytes.number(1);
  Bytes data = bytes.take(bytes.quantity());
  if (type == kName && track.name.empty()) track.name = slugOf(data.text().substr(0, 60));
  if (type == kEnd) bytes.take(bytes.size());
  if (type == kTempo) changes.push_back({tick, std::max(data.number(3), 1000U) * 1e-6});
  if (type == kMetre) {
    const unsigned beats = std::max(data.number(1), 1U);
    changes.push_back({tick, 0, static_cast<double>(beats), 4.0 / (1U << std::min(data.number(1), 6U))});
  }
}

Track readTrack(Bytes bytes, std::vector<Change>& changes) {
  enum Message : unsigned { kOff = 0x8, kOn = 0x9, kProgram = 0xc, kPressure = 0xd };
  Track track;
  std::map<std::pair<unsigned, unsigned>, std::deque<size_t>> sounding;
  unsigned running = 0;
  for (double tick = 0; bytes.size() > 0;) {
    tick += bytes.quantity();
    const unsigned status = bytes.peek() >= 0x80 ? bytes.number(1) : running;
    if (status == 0) bytes.fail("is damaged: an event has no status");
    if (status >= 0xf0) {
      status == 0xff ? readMeta(bytes, tick, track, changes) : void(bytes.take(bytes.quantity()));
      continue;
    }
    running = status;
    const unsigned message = status >> 4U;
    const unsigned pitch = bytes.number(1) & 0x7fU;
    const unsigned velocity = message == kProgram || message == kPressure ? 0 : bytes.number(1) & 0x7fU;
    if (message != kOn && message != kOff) continue;
    std::deque<size_t>& held = sounding[{status & 0xfU, pitch}];
    if (message == kOn && velocity > 0) {
      std::vector<Note>& notes = track.channels[status & 0xfU];
      held.push_back(notes.size());
      notes.push_back({tick, 0, static_cast<int>(pitch), static_cast<float>(velocity) / 127});
    } else if (!held.empty()) {
      Note& note = track.channels[status & 0xfU][held.front()];
      note.seconds = tick - note.atS;
      held.pop_front();
    }
  }
  return track;
}

/// The grid, and beside it one whose beats are ticks.
std::pair<Grid, Grid> gridsOf(std::vector<Change> changes, double ticksAQuarter, double startS) {
  std::ranges::stable_sort(changes, {}, &Change::tick);
  Change now{0, 0.5, 4, 1};
  Grid grid{{{startS}}};
  Grid ticks{{{startS, now.quarterS / ticksAQuarter}}};
  for (const Change& change : changes) {
    const double timeS = ticks.timeOfBeat(change.tick);
    Tempo tempo{.startS = timeS, .beat = grid.beatAt(timeS), .bar = grid.barAt(timeS)};
    if (change.quarterS > 0) {
      now.quarterS = change.quarterS;
    } else {
      std::tie(now.beatsABar, now.quartersABeat) = std::pair(change.beatsABar, change.quartersABeat);
      tempo.bar = std::ceil(tempo.bar - 1e-6);
    }
    std::tie(tempo.beatS, tempo.beatsABar) = std::pair(now.quarterS * now.quartersABeat, now.beatsABar);
    const bool replaces = ticks.tempos.back().beat == change.tick;
    (replaces ? grid.tempos.back() : grid.tempos.emplace_back()) = tempo;
    (replaces ? ticks.tempos.back() : ticks.tempos.emplace_back()) =
        Tempo{timeS, now.quarterS / ticksAQuarter, 1, change.tick};
  }
  return {grid, ticks};
}

std::string partOf(const Track& track, unsigned channel) {
  if (!track.name.empty() && track.channels.size() == 1) return track.name;
  return channel == kDrumChannel ? "drums" : fmt::format("channel_{}", channel + 1);
}

}  // namespace

Music readMidi(std::string_view bytes, const std::string& source, double startS) {
  Bytes file(bytes, source);
  if (!bytes.starts_with("MThd")) file.fail("is not a MIDI file");
  if (bytes.size() > kMostBytes) file.fail("is larger than 8 MiB, which is the limit for a MIDI file");
  file.take(4);
  Bytes header = file.take(file.number(4));
  if (header.number(2) > 1) file.fail("holds separate patterns (format 2); save it as format 0 or 1");
  const unsigned trackCount = header.number(2);
  const unsigned ticksAQuarter = header.number(2);
  if (ticksAQuarter == 0 || ticksAQuarter >= 0x8000)
    file.fail("is not timed in beats; save it with ticks to a quarter note");

  std::vector<Change> changes;
  std::vector<Track> tracks;
  while (tracks.size() < trackCount) {
    const bool isATrack = file.take(4).text() == "MTrk";
    const Bytes chunk = file.take(file.number(4));
    if (isATrack) tracks.push_back(readTrack(chunk, changes));
  }
  const auto [grid, ticks] = gridsOf(std::move(changes), ticksAQuarter, startS);
  Music music{.grid = grid};
  for (const Track& track : tracks) {
    for (const auto& [channel, notes] : track.channels) {
      std::vector<Note>& part = music.score[partOf(track, channel)];
      for (const Note& note : notes) {
        const double atS = ticks.timeOfBeat(note.atS);
        part.push_back({atS, ticks.timeOfBeat(note.atS + note.seconds) - atS, note.pitch, note.velocity});
      }
    }
  }
  for (auto& [name, notes] : music.score) std::ranges::stable_sort(notes, {}, &Note::atS);
  return music;
}

}  // namespace backlot::film
