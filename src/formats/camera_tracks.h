// Moving cameras as one binary glTF 2.0 file.
#pragma once

#include "scene/scene.h"

namespace backlot::formats {

struct CameraTrack {
  std::string name;
  bool hasCuts = false;  ///< It holds each key until the next.
  std::vector<float> timesS;
  std::vector<Mat4> frames;
  std::vector<float> fovsDeg;
};

/// All are in one animation. A lens that changes is animated with KHR_animation_pointer, which a viewer may ignore.
std::string writeCameraTracks(const std::vector<CameraTrack>& tracks, float aspect);

}  // namespace backlot::formats
