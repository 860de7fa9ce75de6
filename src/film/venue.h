// The places in a scene where a person can go, and the ways between them.
#pragma once

#include "film/figure.h"
#include "film/stock.h"
#include "film/things.h"
#include "geometry/face_tree.h"

namespace backlot::film {

/// Where someone is to end up.
struct Goal {
  std::vector<Vec3> approaches;  ///< Any one will do.
  std::optional<Vec3> feetM;     ///< Without it, they stay where the walk ends.
  std::optional<float> yawDeg;
  std::optional<Vec3> faces;
  std::optional<Pose> rest;  ///< Sitting or lying.
};

class Venue {
 public:
  /// It borrows all it is given. `owners` are the pieces of the film's own nodes, and `location` may be null.
  Venue(const scene::Scene& scene, Location* location, std::map<int, const kit::Piece*> owners, Stock& stock);

  /// From a point, or the name of a mark, a socket or a thing. Of a thing's seats, it is the nearest to `from` that is
  /// not among the `taken`. `pose` is `Use` to stand, and when it is not given the place decides.
  [[nodiscard]] Goal goalOf(const Field& place, std::optional<scene::SocketKind> pose, const Figure& figure, Vec3 from,
                            const std::vector<Vec3>& taken) const;
  [[nodiscard]] Vec3 pointOf(const Field& place) const;
  /// Whether the thing of that name has a place to sit, or lie, that is not among the `taken`.
  [[nodiscard]] bool offers(const std::string& owner, scene::SocketKind pose, const std::vector<Vec3>& taken) const;

  /// The turns of a walk from one of the starts to one of the goals, round the `people` if it can be. Empty for none.
  std::vector<Vec3> route(std::vector<Vec3> starts, const std::vector<Vec3>& goals, const std::vector<Vec3>& people);

  /// The set's colliders and whatever of the film's own stands still. With no set, there is a floor at 0.
  [[nodiscard]] geometry::Mesh obstacles() const;

 private:
  struct Station {
    Names names;
    int owner;             ///< A node, or -1.
    scene::Socket socket;  ///< In its owner's frame.
    scene::Socket inWorld;
  };

  void addMarks(const set::Set& set);
  [[nodiscard]] const Station* freeOn(int owner, std::optional<scene::SocketKind> pose, Vec3 from,
                                      const std::vector<Vec3>& taken) const;
  [[nodiscard]] Goal goalAt(const Station& station, std::optional<scene::SocketKind> pose, const Figure& figure) const;
  [[nodiscard]] Goal goalBeside(const Thing& thing) const;

  const scene::Scene& scene_;
  Location* location_;
  std::map<int, const kit::Piece*> owners_;
  Stock& stock_;
  Directory directory_;
  std::vector<Station> stations_;
  std::optional<geometry::FaceTree> tree_;
};

}  // namespace backlot::film
