// One of a film's scenes, read and built, which gives a Scene for any time in it.
#pragma once

#include "film/company.h"
#include "film/environment.h"
#include "film/falls.h"
#include "film/node.h"
#include "film/rig.h"
#include "image/view.h"

namespace backlot::film {

/// What a scene's `view` can move, with the values of `base`.
std::vector<Channel> channelsOfView(const image::View& base);

/// Its times count from its own start.
class Stage {
 public:
  /// It borrows `stock` and the timing of `clock`, which is the whole film's.
  Stage(const Sequence& sequence, int index, Stock& stock, const Clock& clock, Dice dice);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() = default;

  /// Null when it has no set.
  [[nodiscard]] const Location* location() const { return location_.get(); }
  [[nodiscard]] set::Preset lightingAt(double timeS) const { return environment_.at({timeS}); }
  /// Its one camera is not a shot's: it stays put, for whatever must be the same in every shot.
  [[nodiscard]] scene::Scene sceneAt(double timeS, set::Preset lighting);
  /// `scene` is this stage's at that time.
  [[nodiscard]] scene::Camera cameraAt(const Shot& shot, double timeS, const scene::Scene& scene, float aspect);
  [[nodiscard]] image::View viewAt(double timeS, image::View base) const;
  /// These two are as a Film's.
  [[nodiscard]] std::vector<Channel> channelsOf(const std::string& id);
  [[nodiscard]] std::vector<Span> actionsOf(const std::string& id);

 private:
  struct Setup {
    Rig rig;
    std::optional<std::vector<int>> unseen;
  };

  [[nodiscard]] Workshop workshop();
  void pose(scene::Scene& scene, set::Preset& lighting, double timeS, Phase last);
  [[nodiscard]] scene::Scene posedAt(double timeS, Phase last);
  void settle();
  [[nodiscard]] std::vector<int> unseenIn(const Shot& shot, const Rig& rig, float aspect);

  const Scene& script_;
  Stock& stock_;
  Reader reader_;
  std::shared_ptr<Location> location_;
  std::vector<std::shared_ptr<Location>> borrowed_;
  Environment environment_;
  kit::Pictures pictures_;
  Company company_;
  Falls falls_;
  scene::Scene still_;  ///< Everything, before any motion or light.
  Directory directory_;
  std::vector<Node> nodes_;
  std::map<std::string, Setup> setups_;  ///< By shot.
  std::vector<Motion> view_;
};

}  // namespace backlot::film
