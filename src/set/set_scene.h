// Set to Scene.
#pragma once

#include "kit/stage.h"
#include "set/placed.h"

namespace backlot::set {

struct Showing {
  float timeS = 0;
  bool painted = true;  ///< Otherwise painted surfaces have their plain colours.
  bool pilasters = true;
  bool isExport = false;  ///< Nothing sways, flickers or goes past.
};

/// A wall is built again, with its openings cut and its pilasters among the things.
const kit::Piece& wallPiece(const Placed& wall, const Set& set, PieceStore& store, bool hasPilasters);

/// A set with its pieces in their places, from which the scene of any moment is quickly made.
class Dressed {
 public:
  /// It borrows both.
  Dressed(const Set& set, PieceStore& store, const Showing& showing = {});

  /// One root node for each element, with its limbs after it.
  [[nodiscard]] const scene::Scene& unlit() const { return unlit_; }
  [[nodiscard]] int nodeOf(const std::string& element) const { return nodes_.at(element); }
  [[nodiscard]] scene::Camera cameraOf(const Shot& shot) const;

  // Each of these takes a scene that began as `unlit`, and works at its time.
  void sway(scene::Scene& scene, const scene::Weather& weather) const;
  /// Lamps and windows shine from where their nodes now are.
  void lightLamps(scene::Scene& scene, const Preset& preset) const;
  /// That, and then the passing view, the sky and the air.
  void light(scene::Scene& scene, const Preset& preset) const;

 private:
  [[nodiscard]] kit::Staging stagingOf(const Preset& preset) const;

  const Set& set_;
  PieceStore& store_;
  Showing showing_;
  std::vector<Placed> placed_;
  std::map<std::string, int> nodes_;
  scene::Scene unlit_;
};

/// One root node for each element and one camera for each shot, in the set's order, with doorways and windows cut.
/// The nodes of a passing view come after the elements'.
scene::Scene sceneOf(const Set& set, const Preset& preset, PieceStore& store, const Showing& showing = {});

}  // namespace backlot::set
