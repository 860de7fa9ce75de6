// Where each thing that a film can name is, at one moment.
#pragma once

#include <map>

#include "set/set.h"

namespace backlot::film {

/// A box that goes about with a node. A socket or a mark is one with no size.
struct Thing {
  int node = -1;  ///< -1 for the set itself.
  geometry::Bounds bounds;
  geometry::SharedMesh mesh;  ///< That was measured. When its node comes to have another, so does the box.
};

/// The name of many copies stands for them all.
using Directory = std::map<std::string, std::vector<Thing>>;

/// Every node, with all that hangs on it; every socket, as `sofa_1.sit_2`; and each of the set's marks.
Directory directoryOf(const scene::Scene& scene, const set::Set* set);

/// The node that a limb is part of, or else the node itself.
int ownerOf(const scene::Scene& scene, int node);

Mat4 worldOf(const scene::Scene& scene, int node);

class Things {
 public:
  /// It borrows both.
  Things(const Directory& directory, const scene::Scene& scene) : directory_(directory), scene_(scene) {}

  /// `asker` is where the name was written, for the Error when nothing has it.
  [[nodiscard]] const std::vector<Thing>& named(const std::string& name, const Field& asker) const;
  [[nodiscard]] std::vector<Vec3> cornersOf(const std::string& name, const Field& asker) const;
  [[nodiscard]] Vec3 middleOf(const std::string& name, const Field& asker) const;

  /// Only nodes before this one have been put in their places so far.
  int placed = std::numeric_limits<int>::max();

 private:
  [[nodiscard]] geometry::Bounds boundsOf(const Thing& thing) const;

  const Directory& directory_;
  const scene::Scene& scene_;
};

}  // namespace backlot::film
