// What a kind of node brings to a scene, and what it does there. A new kind is one more function that makes a Role.
#pragma once

#include "film/motion.h"
#include "film/sequence.h"
#include "film/stock.h"
#include "film/things.h"
#include "kit/stage.h"

namespace backlot::film {

class Company;
class Falls;

/// One copy's part of the scene.
struct Body {
  int root = 0;
  int end = 0;        ///< After the last of its nodes.
  double startS = 0;  ///< When, in the scene, its own clock starts.

  [[nodiscard]] std::span<scene::Node> nodesIn(scene::Scene& scene) const {
    return std::span(scene.nodes).subspan(root, end - root);
  }
  void hide(scene::Scene& scene) const;
};

/// A moment while it is being made.
struct Take {
  scene::Scene& scene;
  set::Preset& preset;
  Things& things;
  kit::Staging staging;
  double timeS = 0;  ///< In the scene.
  double intoFrameS = 0;

  /// At the start of the frame, for what does not change while the shutter is open.
  [[nodiscard]] Now held(const Now& now) const { return now.at(snapped(std::max(now.timeS - intoFrameS, 0.0))); }
};

/// Where a layer's pixels are in its node's frame.
struct Plane {
  Vec2 originPx{0};
  Vec2 step{1};
  bool isOnScreen = false;

  [[nodiscard]] Vec3 pointAt(Vec2 px, float liftPx = 0) const { return {(px - originPx) * step, liftPx * step.x}; }
};

/// Every node goes through one before any goes through the next.
enum Phase { kPose, kAttend, kShine, kPhases };

using Act = std::function<void(Take& take, const Body& body, const Now& now)>;

struct Role {
  /// Its first node is the root of the rest. Their names follow the copy's own, so they are empty or start with a mark.
  scene::Scene parts;
  std::optional<Body> existing;  ///< In place of parts, for one of the set's elements.
  Vec3 atM{0};                   ///< With the next two, how it stands unless it is told otherwise.
  Vec3 turnDeg{0};
  Vec3 scale{1};
  std::shared_ptr<const kit::Piece> piece;  ///< May be null.
  bool moves = false;                       ///< Its acts move it.
  bool sharesMaterials = true;              ///< Among its copies.
  std::array<std::vector<Act>, kPhases> acts;
  std::vector<std::pair<int, geometry::Bounds>> boxes;  ///< Of parts whose size no mesh gives.
  std::vector<Channel> channels;                        ///< Beyond those of any node, or in place of them.
  /// Each lists more of them. They are many, so they are listed only for an editor.
  std::vector<std::function<std::vector<Channel>()>> moreChannels;
};

/// A scene while it is being read.
struct Workshop {
  const Scene& script;
  Stock& stock;
  Location* location;  ///< May be null.
  scene::Scene& scene;
  Company& company;
  Falls& falls;
  std::vector<std::shared_ptr<Location>>& borrowed;  ///< Other sets, which must last as long as the scene.
  std::map<std::string, Plane> planes;               ///< Of the layers so far.

  /// The set's, if there is one.
  [[nodiscard]] kit::Palette palette() const { return location != nullptr ? location->set.palette : kit::Palette(); }
};

/// By the field that says what the node is. One with none is a group, for others to hang on.
Role readRole(const Field& node, Workshop& workshop, const Reader& reader);

/// The fields that a node of any kind may have.
constexpr std::string_view kNodeKeys = "id note at turn scale tint life on copies";

}  // namespace backlot::film
