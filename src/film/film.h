// A film in one of its timelines: a Scene for any time. docs/films.md describes its file.
#pragma once

#include <memory>

#include "film/motion.h"
#include "film/sequence.h"
#include "film/stock.h"
#include "image/view.h"

namespace backlot::film {

class Stage;

struct Moment {
  scene::Scene scene;
  scene::Camera camera;
};

/// What it gives for a time depends on nothing that was asked before. Not for use from two threads at once.
class Film {
 public:
  /// It reads the film's outline, and each scene when that is first wanted. For no id, the timeline is the first.
  Film(const Field& document, const Field& timelineId, Sources sources);
  Film(const Film&) = delete;
  Film& operator=(const Film&) = delete;
  ~Film();

  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  [[nodiscard]] const Sequence& sequence() const { return sequence_; }
  [[nodiscard]] const Timing& timing() const { return timing_; }
  /// So far. A scene that has not been read has given none.
  [[nodiscard]] Warnings warnings() const;
  /// Likewise: what goes by too quickly to follow.
  [[nodiscard]] const Warnings& pacing() const { return stock_.pacing; }
  /// Those that its kind gives a node, an element or the `lighting`.
  [[nodiscard]] std::vector<Channel> channelsOf(int scene, const std::string& node);
  /// When each of a mannequin's actions starts and is over, on its own clock. Empty for any other node.
  [[nodiscard]] std::vector<Span> actionsOf(int scene, const std::string& node);
  /// The whole film's.
  [[nodiscard]] Clock clock() { return {timing_, {0, sequence_.seconds()}}; }
  /// The shape of the frame decides how a subject is framed.
  void resize(glm::ivec2 size);

  /// A time outside the shot is taken to be its start or its end.
  [[nodiscard]] Moment at(const Shot& shot, double timeS);
  [[nodiscard]] Moment at(double timeS) { return at(sequence_.shotAt(timeS), timeS); }
  /// The style's view with the scene's over it.
  [[nodiscard]] image::View viewAt(double timeS, const image::View& base);
  /// How far into a swish the time is: 0 outside one, and 1 at its cut.
  [[nodiscard]] float swishAt(const Shot& shot, double timeS) const;

 private:
  std::shared_ptr<Stage> stageOf(int scene);
  [[nodiscard]] set::Preset lightingAt(const Stage& stage, int scene, double timeS);
  /// Right and up, as shares of a whole swing.
  [[nodiscard]] Vec2 swingAt(const Shot& shot, double timeS) const;

  Stock stock_;
  Timing timing_;
  Timeline timeline_;
  Sequence sequence_;
  Dice dice_;
  std::vector<std::pair<int, std::shared_ptr<Stage>>> stages_;  ///< The last two that were wanted.
};

}  // namespace backlot::film
