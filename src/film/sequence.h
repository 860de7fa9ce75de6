// A film's scenes and shots, each with its stretch of frames.
#pragma once

#include "film/timeline.h"

namespace backlot::film {

/// A whip of the camera, half before a cut and half after.
struct Swish {
  double seconds = 0;
  Vec2 toward{0};  ///< Right and up.
};

struct Line {
  Span span;  ///< In its scene's time.
  std::string speaker;
  std::string by;  ///< The id of the mannequin that says it.
  std::string text;
};

struct Scene {
  Field source;
  std::string id;
  std::string name;
  Span span;
  double crossS = 0;  ///< How long the light of the scene before takes to become its own, about its start.
  std::vector<Line> lines;
  double swishOutS = 0;  ///< For how long, at its end, the camera whips away to the next.
};

struct Shot {
  Field source;  ///< Absent in a scene that lists no shots.
  std::string id;
  int scene = 0;
  int first = 0;
  int end = 0;  ///< The frame after its last.
  Span span;
  Swish swish;  ///< Into it.
};

/// Every cut is on a frame, so that no frame is of two shots.
struct Sequence {
  std::vector<Scene> scenes;
  std::vector<Shot> shots;

  [[nodiscard]] int frameCount() const { return shots.back().end; }
  [[nodiscard]] double seconds() const { return shots.back().span.untilS; }
  [[nodiscard]] const Shot& shotAt(double timeS) const;
  /// `opening/wide`
  [[nodiscard]] std::string nameOf(const Shot& shot) const { return scenes[shot.scene].id + "/" + shot.id; }
};

/// `chosen` lists the ids of the scenes to play, in their order. When it is absent, all play.
Sequence readSequence(const Field& scenes, const Field& chosen, const Timeline& timeline, Timing& timing,
                      Warnings& warnings);

}  // namespace backlot::film
