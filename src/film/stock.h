// What a film draws on from its project, opened when it is first wanted.
#pragma once

#include <deque>
#include <memory>

#include "base/disk_cache.h"
#include "kit/catalog.h"
#include "set/layout.h"
#include "set/set_scene.h"
#include "shader/shader.h"

namespace backlot::artwork {
class Browser;
}

namespace backlot::film {

struct Sources {
  Path root;  ///< Of the project.
  std::function<Field(const Field& name)> setDocument;
  std::function<const kit::Catalog&()> catalog;
  Path library;  ///< The folder of the one that ships.
  DiskCache cache;

  [[nodiscard]] AssetSource assets() const { return assetsIn(root / "assets"); }
};

/// A path that a film gives, under `folder`. An Error when it leads out of that, or to nothing.
Path pathIn(const Path& folder, const Field& name);

/// A set with its pieces built.
class Location {
 public:
  Location(set::Set from, const AssetSource& assets);
  Location(const Location&) = delete;
  Location& operator=(const Location&) = delete;
  ~Location() = default;

  /// The skins of its colliders, in the world.
  const geometry::Mesh& obstacles();

  const set::Set set;
  set::PieceStore store;
  const set::Dressed dressed;
  const set::Layout layout;

 private:
  std::optional<geometry::Mesh> obstacles_;
};

class Stock {
 public:
  explicit Stock(Sources from) : sources(std::move(from)) {}

  /// Only the last few are kept.
  std::shared_ptr<Location> location(const Field& name);
  /// Builds mannequins.
  set::PieceStore& figures();
  /// Unless it has been given already.
  void warn(Warning warning);
  /// Notes that what `field` asks for is too quick for someone who watches.
  void hurry(const Field& field, std::string_view why);
  /// One for all the film's pages.
  std::shared_ptr<artwork::Browser> browser();

  struct Screen {
    Vec2 sizePx{0};        ///< Of the film's first timeline.
    float resolution = 1;  ///< What layers on it need, for the size that the film is drawn at.
    double fps = 24;
  };

  const Sources sources;
  Screen screen;
  Warnings warnings;
  Warnings pacing;
  std::map<std::string, shader::Shader> shaders;  ///< As compiled.
  std::map<std::string, scene::Scene> files;      ///< The props and models of the scene that is being read.

 private:
  std::shared_ptr<artwork::Browser> browser_;
  std::deque<std::pair<std::string, std::shared_ptr<Location>>> locations_;
  std::unique_ptr<set::PieceStore> figures_;
};

}  // namespace backlot::film
