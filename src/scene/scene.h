// Everything that one moment holds, as plain data: all that the renderer or the glTF writer is told.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "geometry/mesh.h"
#include "image/color.h"
#include "image/image.h"
#include "scene/socket.h"
#include "surface/grain.h"

namespace backlot::scene {

using image::Color;

enum class Body {
  Solid,
  Pane,  ///< Thin glass: light passes straight through, tinted by the base colour.
  Beam,  ///< Made of light: it adds its emission to what lies behind, fading toward its edges and its foot.
};

struct Material {
  std::string name;
  Color baseColor{0.8F};
  float metallic = 0;
  float roughness = 0.5F;
  Color emissionColor{1};
  float emissionStrength = 0;
  Body body = Body::Solid;
  float translucency = 0;   ///< The share of direct light that gets through a solid, as through a lampshade.
  float backlight = 0;      ///< The share of light on its back that its front gives out, as a leaf's does.
  bool isLampFace = false;  ///< A Light already gives its light to the scene, so its emission is only seen.
  surface::Grain grain;
  std::shared_ptr<const image::Picture> picture;  ///< Multiplies the base colour; cut away where alpha is under half.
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
};

enum class LightKind {
  Sun,
  Point,
  Spot,
  Portal,  ///< An opening through which the sky lights a room. It adds no light; it says where to look for it.
};

struct Light {
  std::string name;
  LightKind kind = LightKind::Point;
  Mat4 frame{1};  ///< It shines along -Z.
  Color color{1};
  float intensity = 1;    ///< Irradiance from a sun, radiant intensity from a lamp. At pi, white at 1 m is white.
  float radiusM = 0.03F;  ///< Of a lamp.
  float rangeM = 0;       ///< Where a lamp's light ends; 0 for never.
  float angleDeg = 0.5F;  ///< Across a sun's disc or a spot's cone.
  float softness = 0.4F;  ///< The share of a spot's cone that fades.
  Vec2 sizeM{0};          ///< Of a portal.
  /// For a sun that stands in for a film lamp: only what is inside this box casts its shadows.
  std::optional<geometry::Bounds> stage;
};

struct Camera {
  std::string name;
  Mat4 frame{1};            ///< It looks along -Z.
  float fovDeg = 40;        ///< From the top of the frame to the bottom.
  std::vector<int> unseen;  ///< Nodes that it looks through, children included. They still shade and bounce light.
};

struct Sky {
  Color zenith{0};
  Color horizon{0};
  Color nadir{0};
  float intensity = 1;  ///< Multiplies the light that it gives, not how it looks.
};

struct Fog {
  Color color{0};
  float density = 0;                     ///< The share of light lost in a metre.
  float heightM = 30;                    ///< The top of the layer, which sets how much of the sky it hides.
  std::optional<geometry::Bounds> room;  ///< Smoke indoors fills only this.
};

struct Scene {
  std::vector<Node> nodes;
  std::vector<Material> materials;
  std::vector<Light> lights;
  std::vector<Camera> cameras;
  Sky sky;
  Fog fog;
  Color ambient{0};  ///< Light from every way that only nearby things block.
  float exposure = 1;
  float timeS = 0;
};

/// Each node's place in the world.
std::vector<Mat4> worldTransforms(const Scene& scene);

}  // namespace backlot::scene
