// The motions of a camera, a thing or a view as an editor shows them, and the keys and moves that it adds.
#pragma once

#include <nlohmann/json.hpp>

#include "film/film.h"
#include "film/motion.h"

namespace backlot::film {

/// Whatever has channels, in the scene and the shot of one moment.
class Target {
 public:
  /// `name` is "camera", "view", "lighting", a node, one of its copies (`birds.3`) or an element of `set`, which may be
  /// null. `document` is the film's own, without its overrides. It borrows the film's timing.
  Target(const Field& document, Film& film, double timeS, const Field& name, const set::Set* set,
         const image::View& view);

  /// Each channel with its value, and its keys and moves in the film's seconds, with their JSON Pointers.
  [[nodiscard]] Json lanes() const;

  /// With no keys it has one value throughout; else, or `asAKey`, it has this one at the moment. A value that is left
  /// out is the one that it has, and `by` is added.
  void set(const Field& channel, const Field& value, const Field& by, bool asAKey);
  /// A move that starts at the moment.
  void addMove(const Field& channel, const Field& value, const Field& by, double seconds);
  void note(const std::string& text);

  [[nodiscard]] const Json& document() const { return document_; }

 private:
  void findCamera(const Shot& shot, const set::Set* set);
  void findThing(const Field& name, const set::Set* set, Film& film, int scene);
  /// The value there, made null if it is missing.
  Json& made(const Json::json_pointer& pointer);
  /// The channel's motion as a stack, made one if it is not.
  Json& stackOf(const Channel& channel);
  [[nodiscard]] Json::json_pointer pointerTo(const Channel& channel) const;
  /// What holds its note.
  [[nodiscard]] Json::json_pointer noted() const;
  [[nodiscard]] const Channel& channel(const Field& name) const;
  [[nodiscard]] Field fieldAt(const Json::json_pointer& pointer) const;
  /// Where the channel's keys are or would go: in its offset, when it has a value that keys would wipe out.
  [[nodiscard]] Json::json_pointer spotOf(const Channel& channel) const;
  [[nodiscard]] Vec3 valueOf(const Channel& channel) const;
  [[nodiscard]] Json wanted(const Channel& channel, const Field& value, const Field& by) const;
  /// A key or a move, from times on the target's clock.
  [[nodiscard]] Json markOf(const Json::json_pointer& pointer, double atS, std::optional<double> untilS = {}) const;
  void addMarks(Json& lane, const Json::json_pointer& motion) const;
  void addMoves(Json& lane, const Json::json_pointer& list) const;
  /// A mannequin's actions, looks and holds, which have times but no values.
  void addDeeds(Json& lanes) const;

  Json document_;  ///< With a node for the element, or a list for the shot, if it had none.
  Clock clock_;
  double nowS_ = 0;  ///< On that clock.
  Json::json_pointer owner_;
  std::vector<Channel> channels_;
  std::vector<Span> actions_;
  enum class Kind { Camera, View, Node, Copy } kind_ = Kind::Node;
};

}  // namespace backlot::film
