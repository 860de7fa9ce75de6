// What a scene holds beside meshes: flat layers, solids given by their distance, and passes over the frame.
#pragma once

#include "base/field.h"
#include "geometry/mesh.h"
#include "image/sheet.h"
#include "shader/shader.h"

namespace backlot::scene {

/// A picture on its node's unit square, from the top left at (0, 0) to the bottom right at (1, 1). The node has no
/// children. In the world its mesh is `unitSquare`; on the screen it has none, and its place is in pixels.
struct Layer {
  image::SharedSheet sheet;     ///< One of these two is null.
  shader::SharedShader effect;  ///< Its frame is `sizePx`.
  Vec2 sizePx{1};               ///< As authored.
  float opacity = 1;
  float blurPx = 0;  ///< A Gaussian's deviation, as in CSS.
  float bright = 1;  ///< Multiplies its colours. What is past 1 is light.
  bool isLit = false;
  bool isOnScreen = false;
  bool isOpaque = false;  ///< An effect's alpha does not count.

  /// How much of the light that it is seen to give falls on what is round it.
  [[nodiscard]] float lightShare() const { return isLit ? 1 : saturate(bright - 1); }
};

const geometry::SharedMesh& unitSquare();

/// It takes the place of its node's mesh, which only bounds it.
struct Solid {
  shader::SharedShader distance;
  int cells = 160;  ///< Along the longest side of the bounds.
};

enum class PassStage {
  Opaque,  ///< At each instant, on the light of the meshes, before ink, air and layers.
  Light,   ///< Once a frame, on its light.
  Seen,    ///< On the frame as seen, in sRGB.
};

struct Pass {
  std::string name;
  PassStage stage = PassStage::Seen;
  shader::SharedShader shader;
  float opacity = 1;
  std::string into;  ///< A buffer of its own, or empty for the frame.
  float scale = 1;   ///< Of that buffer, beside the frame.
};

/// The buffers that any pass can read.
inline constexpr std::string_view kFrameBuffer = "frame";
inline constexpr std::string_view kSurfacesBuffer = "surfaces";
inline constexpr std::string_view kLightsBuffer = "lights";

/// The renderer's own steps from light to a picture, in their usual order.
enum class Finish { Exposure, Bloom, Vignette, View, Layers };
inline constexpr std::array<Named<Finish>, 5> kFinishes{{{"exposure", Finish::Exposure},
                                                         {"bloom", Finish::Bloom},
                                                         {"vignette", Finish::Vignette},
                                                         {"view", Finish::View},
                                                         {"layers", Finish::Layers}}};

struct Screen {
  Vec2 sizePx{1280, 720};  ///< What screen layers are placed on. It is scaled to the frame's height, about its middle.
  std::vector<Pass> passes;
  /// Steps and passes by name. A pass that is not listed runs where its stage says. Absent for the usual steps.
  std::optional<Names> finish;

  /// Whether a pass needs to know where the frame's surfaces are.
  [[nodiscard]] bool readsSurfaces() const;
};

}  // namespace backlot::scene
