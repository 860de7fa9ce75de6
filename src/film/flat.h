// What every kind of layer shares: where its pixels stand, its dials, its named parts and its pointer.
#pragma once

#include "film/pointer.h"
#include "film/role.h"

namespace backlot::film {

/// The fields that a layer of any kind may have.
constexpr std::string_view kLayerKeys =
    "screen behind perspectivePx widthM anchor padPx resolution opacity blurPx bright lit pointer";

/// From `[width, height]`.
Vec2 readSizePx(const Field& field, Vec2 usual);

class Flat {
 public:
  /// What its kind has unless it is told otherwise.
  struct Usual {
    float padPx = 0;
    bool isOnScreen = false;
    Vec2 anchor{0.5F};
  };

  /// One picture of a layer at a moment. The layer's own dials go over it.
  struct Look {
    scene::Layer layer;  ///< With neither a sheet nor an effect, there is nothing to see.
    artwork::Box area;
    float liftPx = 0;
  };
  using Leaf = std::function<Look(const Take& take, const Body& body, const Now& now)>;
  using Parts = std::map<std::string, artwork::Box>;

  /// `keys` are those of its kind. It borrows the first three.
  Flat(const Field& node, Workshop& workshop, const Reader& reader, std::string_view keys, Usual usual);

  /// Each lies over those before it.
  void add(std::string name, Leaf leaf) { leaves_.emplace_back(std::move(name), std::move(leaf)); }
  void add(std::string name, const artwork::Artwork& still);
  void add(const Pointer& pointer);

  /// `partsAt` gives the same names at any time. Unless a pointer has been added, the node's own goes among them.
  Role finish(Vec2 sizePx, const std::function<Parts(double timeS)>& partsAt) &&;
  Role finish(const artwork::Artwork& artwork) &&;

  artwork::Canvas canvas;

 private:
  [[nodiscard]] Plane planeFor(Vec2 sizePx) const;
  [[nodiscard]] Act showing(Plane plane);

  const Field& node_;
  Workshop& workshop_;
  const Reader& reader_;
  const Plane* parent_ = nullptr;
  bool isOnScreen_;
  Vec2 anchor_;
  std::vector<std::pair<std::string, Leaf>> leaves_;
  bool hasPointer_ = false;
};

}  // namespace backlot::film
