// Everything that one moment holds, as plain data: all that the renderer or the glTF writer is told.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/mesh.h"
#include "scene/air.h"
#include "scene/body.h"
#include "scene/credit.h"
#include "scene/layer.h"
#include "scene/material.h"
#include "scene/socket.h"

namespace backlot::scene {

/// A level of detail.
struct Lod {
  geometry::SharedMesh mesh;
  float minScreenHeight = 0;  ///< As a share of the frame's height. Below it, the next level is shown.
};

struct Node {
  std::string name;
  int parent = -1;  ///< An earlier node.
  Mat4 transform{1};
  geometry::SharedMesh mesh;   ///< May be null.
  std::vector<int> materials;  ///< For each of the mesh's slots, an index into the scene's materials.
  std::vector<Socket> sockets;
  std::string piece;  ///< What it was made from.
  std::string role;
  Color tint{1};          ///< Multiplies the base colours of this copy.
  bool moves = false;     ///< It stands elsewhere at another time, so a renderer keeps it apart from what stays.
  std::vector<Lod> lods;  ///< Empty, or `mesh` and then coarser ones, which wear the same list of materials.
  std::shared_ptr<const Body> body;  ///< May be null, as may the next two.
  std::shared_ptr<const Layer> layer;
  std::shared_ptr<const Solid> solid;
};

/// Whether it is a layer in the world that comes out as it was drawn.
inline bool isAGraphic(const Node& node) { return node.layer && node.mesh && !node.layer->isLit; }

enum class LightKind {
  Sun,
  Point,
  Spot,
  Portal,  ///< An opening through which the sky lights a room. It adds no light; it says where to look for it.
};

/// A picture that a light shines through.
struct Gobo {
  image::SharedTexture texture;  ///< Null for none. It spans a spot's cone, and repeats across a sun.
  float sizeM = 1;               ///< Of one repeat.
  float gain = 1;                ///< Multiplies the picture, so that caustics can gather light.
};

struct Light {
  std::string name;
  LightKind kind = LightKind::Point;
  Mat4 frame{1};  ///< It shines along -Z.
  Color color{1};
  float intensity = 1;    ///< Irradiance from a sun, radiant intensity from a lamp. At pi, white at 1 m is white.
  float radiusM = 0.03F;  ///< Of a lamp. Nothing within it casts a shadow.
  float rangeM = 0;       ///< Where a lamp's light ends; 0 for never.
  float angleDeg = 0.5F;  ///< Across a sun's disc or a spot's cone.
  float softness = 0.4F;  ///< The share of a spot's cone that fades.
  Vec2 sizeM{0};          ///< Of a portal.
  /// For a sun that stands in for a film lamp: only what is inside this box casts its shadows.
  std::optional<geometry::Bounds> stage;
  bool castsShadows = true;
  Gobo gobo;
};

struct Camera {
  std::string name;
  Mat4 frame{1};            ///< It looks along -Z.
  float fovDeg = 40;        ///< From the top of the frame to the bottom.
  std::vector<int> unseen;  ///< Nodes that it looks through, children included. They still shade and bounce light.
  float fStop = 0;          ///< Of a lens on a frame 24 mm high. At 0, everything is sharp.
  float focusM = 3;
  float orthographicHeightM = 0;  ///< Above 0, its rays are parallel, and the frame is this high.
  /// Where it has been at even steps through the last kLodFadeS, newest first. Empty for a camera at rest.
  std::vector<Vec3> trailM;
};

/// How long one level of detail takes to give way to another.
constexpr float kLodFadeS = 0.35F;

struct Scene {
  std::vector<Node> nodes;
  std::vector<Material> materials;
  std::vector<Light> lights;
  std::vector<Camera> cameras;
  Sky sky;
  Air air;
  Color ambient{0};  ///< Light from every way that only nearby things block.
  float exposure = 1;
  float timeS = 0;
  Credits credits;
  Screen screen;
};

/// Each node's place in the world.
std::vector<Mat4> worldTransforms(const Scene& scene);

/// Round every mesh, in the world. Empty when there is none.
geometry::Bounds boundsOf(const Scene& scene);

}  // namespace backlot::scene
