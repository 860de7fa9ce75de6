// Reads a time as a film may write it: seconds, a bar and a beat, or a cue.
#pragma once

#include <optional>
#include <set>

#include "base/error.h"
#include "film/score.h"
#include "film/tempo.h"

namespace backlot::film {

constexpr double kLongestFilmS = 6 * 3600;

struct Cue {
  std::string id;
  double atS = 0;
  double untilS = 0;  ///< Later than `atS` for a range.
  std::string label;
  std::string note;
};

/// What a film's times are counted by, in the film's own seconds.
struct Timing {
  Grid grid;
  std::vector<Cue> cues;
  Score score;
  std::set<std::string> cuesRead;
  std::set<std::string> cuesLacked;  ///< Those that a fallback stood in for.
};

struct Span {
  double atS = 0;
  double untilS = 0;

  [[nodiscard]] double seconds() const { return untilS - atS; }
  [[nodiscard]] bool holds(double timeS) const { return timeS >= atS && timeS < untilS; }
  /// From 0 before it to 1 after it.
  [[nodiscard]] float shareAt(double timeS) const;
};

/// Counts from the start of a scene, a shot or a life. Bars and cues stay where they are in the film.
class Clock {
 public:
  /// `span` is in the film's seconds. It borrows `timing`, and notes there which cues are read.
  Clock(Timing& timing, Span span) : timing_(&timing), span_(span) {}
  /// The clock of a part of this one's time.
  [[nodiscard]] Clock within(Span part) const { return {*timing_, {span_.atS + part.atS, span_.atS + part.untilS}}; }

  [[nodiscard]] const Timing& timing() const { return *timing_; }
  [[nodiscard]] double originS() const { return span_.atS; }
  [[nodiscard]] double lengthS() const { return span_.seconds(); }

  [[nodiscard]] double time(const Field& field, std::optional<double> fallback = {}) const;
  /// Seconds, or so many beats or bars from `fromS`.
  [[nodiscard]] double length(const Field& field, double fromS, std::optional<double> fallback = {}) const;
  /// From `at`, and `seconds` or `until`. What is left out is from `usual`.
  [[nodiscard]] Span span(const Field& field, Span usual) const;

 private:
  [[nodiscard]] const Grid& gridFor(const Field& field) const;
  [[nodiscard]] const Cue* cue(const std::string& id) const;
  /// These take words off the front of the list, and work in the film's seconds.
  [[nodiscard]] double origin(std::span<const std::string>& words, const Field& field) const;
  [[nodiscard]] double after(double fromS, double sign, std::span<const std::string>& words, const Field& field) const;

  Timing* timing_;
  Span span_;
};

/// To the microsecond, so that a time is the same number wherever in the film its scene comes to lie.
inline double snapped(double timeS) { return std::round(timeS * 1e6) / 1e6; }

}  // namespace backlot::film
