// The elements placed so far, and what can be asked of them.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "set/floor_grid.h"
#include "set/placed.h"
#include "set/walk_map.h"

namespace backlot::set {

class Layout {
 public:
  Layout(const Room& room, PieceStore& store) : room_(room), store_(store), grid_(room.box()), walkMap_(room) {}
  /// Every element of the set, as it stands.
  Layout(const Set& set, PieceStore& store);

  [[nodiscard]] const Room& room() const { return room_; }
  [[nodiscard]] PieceStore& store() const { return store_; }
  /// References stay good while more are added.
  [[nodiscard]] const std::deque<Placed>& all() const { return placed_; }
  [[nodiscard]] const Placed* find(std::string_view id) const;
  /// In order, every element that meets the box as seen from above, and some that are only close.
  [[nodiscard]] std::vector<const Placed*> near(const Bounds& box) const;
  /// What stands on it.
  [[nodiscard]] std::vector<const Placed*> loadOf(const Placed& carrier) const;
  [[nodiscard]] const Placed* wallAt(Side side) const;
  /// The side that it hangs on or has its back to.
  [[nodiscard]] std::optional<Side> sideBehind(const Placed& thing) const;

  /// Gives it an id, when it has none.
  const Placed& add(Placed thing);
  /// `add` will give none of these.
  void reserveIds(Names ids) { reserved_ = std::move(ids); }
  /// Takes the element for a copy of the thing with that id.
  void setRule(std::string_view id, const std::string& rule);
  /// Takes back all but the first `count`.
  void keepFirst(size_t count);

  /// The height of the first face of `carrier` under the point.
  [[nodiscard]] std::optional<float> heightOn(const Placed& carrier, Vec3 point) const;
  [[nodiscard]] float groundHeight(Vec3 point) const;
  /// The elements with a seat, a bed or a place to stand that nobody can walk to, once for each such socket.
  [[nodiscard]] std::vector<const Placed*> unreached() const;

  /// Whether a seat other than `owner` stands at the point, as a desk's chair does where one would stand to use it.
  [[nodiscard]] bool isSatAt(Vec3 point, const Placed& owner) const;

 private:
  [[nodiscard]] int unreachedOf(const Placed& one) const;
  /// Asks again who is reached, round a thing that has come or gone and wherever it changed the ways.
  void rewalk(const Placed& thing, Bounds changed);

  Room room_;
  PieceStore& store_;
  std::deque<Placed> placed_;
  std::multimap<std::string, int, std::less<>> byId_;
  std::multimap<std::string, int, std::less<>> byCarrier_;
  std::map<const kit::Recipe*, int> copies_;
  FloorGrid grid_;
  WalkMap walkMap_;
  std::map<int, int> unreached_;  ///< How many sockets, by element.
  Names reserved_;
};

/// Whether a person goes there, rather than a thing or a hand.
inline bool isForAPerson(const scene::Socket& socket) {
  return socket.kind != scene::SocketKind::Place && socket.kind != scene::SocketKind::Grip;
}

}  // namespace backlot::set
