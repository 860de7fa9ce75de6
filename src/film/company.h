// The mannequins of a scene, and what each does when.
#pragma once

#include <deque>

#include "film/clock.h"
#include "film/venue.h"

namespace backlot::film {

class Player {
 public:
  Player(std::string name, Figure build, const Clock& time)
      : id(std::move(name)), figure(std::move(build)), clock(time) {}
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player() = default;

  /// None while it is not in the scene.
  [[nodiscard]] std::optional<Pose> poseAt(double timeS) const;

  const std::string id;
  const Figure figure;
  const Clock clock;

  std::vector<Span> actions;  ///< When each of those that were planned starts and is over.

  // As it is once it has done all that it has been told so far:
  double freeS = 0;
  bool isThere = false;
  Vec3 feetM{0};
  float yawDeg = 0;
  std::optional<Pose> rest;
  std::vector<Vec3> approaches;  ///< Of where it rests.
  [[nodiscard]] Pose pose() const { return rest.value_or(figure.standing(feetM, yawDeg)); }

 private:
  friend class Company;
  /// From the share of its span. Empty for leaving the scene.
  using Movement = std::function<Pose(float)>;

  void add(double seconds, Movement movement);
  /// From the pose `before` to the one that it now has.
  void settle(const Pose& before, double seconds);

  std::vector<std::pair<Span, Movement>> steps_;
};

class Company {
 public:
  explicit Company(Stock& stock) : stock_(stock) {}

  /// From a node's `heightM`. `plan` will read its `start`, `yawDeg`, `pose`, `face` and `actions`.
  Player& add(const Field& node, const Clock& clock);

  /// Null for none.
  [[nodiscard]] Player* find(const std::string& id);

  /// Puts each where it starts, and has them do their actions in order of time, so that they walk round each other.
  void plan(Venue& venue);
  /// The first step of that, for one who is there from the start.
  void start(Player& player, const Field& node, const Venue& venue);
  /// One more action, at its `at` or as soon after that as the player is free. False, with nothing done, when there is
  /// no way to where it goes and `mayCheat` is not set.
  bool perform(Player& player, const Field& action, Venue& venue, bool mayCheat = true);
  /// Where the others are, or are bound.
  [[nodiscard]] std::vector<Vec3> othersThan(const Player& player) const;

 private:
  [[nodiscard]] Goal goalOf(const Player& player, const Field& place, const Field& action, const Venue& venue);
  static void appear(Player& player, const Goal& goal);
  bool go(Player& player, const Goal& goal, const Field& action, Venue& venue, bool mayCheat);

  Stock& stock_;
  std::deque<Player> players_;
  std::vector<Field> nodes_;  ///< By player.
};

}  // namespace backlot::film
