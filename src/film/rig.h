// A shot's camera: a first setup, moves to others, and a drift under them all.
#pragma once

#include "film/operators.h"
#include "film/things.h"

namespace backlot::film {

/// Which of a pose's fields are given, and which follow from those.
enum class Mount {
  Target,  ///< It stands at `from` and looks at `to`.
  Orbit,   ///< It swings round `to`.
  Free,    ///< It stands at `from` and turns there.
};

struct CameraPose {
  Vec3 from{0, 1.5F, 5};
  Vec3 to{0, 1, 0};
  float yawDeg = 0;    ///< At 0 it looks along -Z.
  float pitchDeg = 0;  ///< An orbit's is how far above its subject it is; a free camera's, how far up it looks.
  float distanceM = 5;
  float rollDeg = 0;
  float focalMm = 35;  ///< On a frame 24 mm high.
  float fStop = 0;
  std::optional<Vec3> focusOn;
  std::optional<float> focusM;  ///< With neither, `to` is sharp.
};

float fovDegOf(float focalMm);
float focalMmOf(float fovDeg);

/// "target", "orbit" or "free".
std::string kindOf(const Field& camera);
/// The fields that a camera of its kind can move, each with the value that it has unless that is given.
std::vector<std::pair<std::string, Vec3>> startOf(const Field& camera, const set::Set* set);

class Rig {
 public:
  /// From a shot's `camera`. Its setups may name the shots of `set`, which may be null, and start from its first.
  Rig(const Field& field, const set::Set* set, const Reader& reader);

  /// `aspect` is the frame's width over its height.
  [[nodiscard]] scene::Camera at(const Now& now, float aspect) const;

 private:
  /// Makes the next pose of the last.
  using Setup = std::function<void(CameraPose& pose, const Now& now, float aspect)>;

  Mount mount_;
  CameraPose start_;
  Setup first_;
  std::vector<std::pair<Pace, Setup>> moves_;
  CameraPose drift_;  ///< In a second.
  Motion shakeDeg_;
};

}  // namespace backlot::film
