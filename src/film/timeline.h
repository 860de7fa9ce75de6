// One way of delivering a film: its size, its rate and its sound.
#pragma once

#include "film/clock.h"

namespace backlot::film {

struct Track {
  Path file;
  double atS = 0;      ///< Where in the film it starts,
  double skipS = 0;    ///< and how far into the file.
  double seconds = 0;  ///< Unless it is given, to the end of the film.
  float gainDb = 0;
  double fadeInS = 0;
  double fadeOutS = 0;
};

enum class BurnIn { Scene, Shot, Lens, Timecode, Dialogue };
inline constexpr std::array<Named<BurnIn>, 5> kBurnIns{{{"scene", BurnIn::Scene},
                                                        {"shot", BurnIn::Shot},
                                                        {"lens", BurnIn::Lens},
                                                        {"timecode", BurnIn::Timecode},
                                                        {"dialogue", BurnIn::Dialogue}}};

struct Timeline {
  std::string id = "main";
  glm::ivec2 size{1280, 720};
  int frames = 24;  ///< So many frames in so many `seconds`, as 24000 in 1001.
  int seconds = 1;
  Field style;
  std::optional<int> samples;  ///< For a master.
  int steadyFrames = 3;        ///< To each side, that a real master is steadied against.
  float shutterDeg = 180;      ///< 360 is open for the whole of a frame.
  Field rendering;             ///< Which light is traced, in a scene that does not say.
  std::vector<BurnIn> burnIns;
  std::vector<Track> tracks;

  [[nodiscard]] double fps() const { return static_cast<double>(frames) / seconds; }
  [[nodiscard]] double timeOf(int frame) const { return static_cast<double>(frame) * seconds / frames; }
  [[nodiscard]] int frameNearest(double timeS) const { return static_cast<int>(std::lround(timeS * fps())); }
};

/// The one with that id or, for no id, the first. It is absent when the film has none.
Field timelineIn(const Field& film, const Field& id);

/// All but its tracks.
Timeline readTimeline(const Field& field);

/// Their files are in `assets`. `clock` is the whole film's.
std::vector<Track> readTracks(const Field& list, const Clock& clock, const Path& assets);

}  // namespace backlot::film
