#include "film/stage.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "set/shots.h"

namespace backlot::film {
namespace {

using image::View;

struct Dial {
  float View::*field;
  float least;
  float most;
};
constexpr std::array<Named<Dial>, 5> kViewDials{{{"exposure", {&View::exposure, 0, 1000}},
                                                 {"contrast", {&View::contrast, 0.5F, 3}},
                                                 {"saturation", {&View::saturation, 0, 3}},
                                                 {"bloom", {&View::bloom, 0, 1}},
                                                 {"vignette", {&View::vignette, 0, 1}}}};

const set::Set* setOf(const Location* location) { return location != nullptr ? &location->set : nullptr; }

std::optional<Names> readFinish(const Field& list, const Field& nodes) {
  if (!list) return std::nullopt;
  Names known = keysOf(scene::kFinishes);
  for (const Field& node : nodes.items()) {
    if (node["pass"]) known.push_back(node["id"].text());
  }
  for (const Field& name : list.items(0, 100)) {
    if (!contains(known, name.text())) name.failUnknown("step or pass", name.text(), known);
  }
  return list.texts();
}

scene::Camera overviewOf(const scene::Scene& scene) {
  const geometry::Bounds bounds = scene::boundsOf(scene);
  const Vec3 middle = bounds.empty() ? Vec3(0) : bounds.middle();
  const float acrossM = bounds.empty() ? 1 : glm::length(bounds.size()) + 1e-3F;
  return {.name = "overview", .frame = lookingAt(middle + acrossM * Vec3(0.3F, 0.3F, 0.6F), middle)};
}

std::vector<Channel> channelsOfRole(const Role& role) {
  std::vector<Channel> all = role.channels;
  for (const auto& more : role.moreChannels) std::ranges::copy(more(), std::back_inserter(all));
  return all;
}

}  // namespace

std::vector<Channel> channelsOfView(const View& base) {
  std::vector<Channel> all;
  all.reserve(kViewDials.size());
  for (const auto& [key, dial] : kViewDials) all.push_back({std::string(key), Sort::Number, Vec3(base.*dial.field)});
  return all;
}

Stage::Stage(const Sequence& sequence, int index, Stock& stock, const Clock& clock, Dice dice)
    : script_(sequence.scenes[index]),
      stock_(stock),
      reader_{clock.within(script_.span), dice[script_.id]},
      location_(script_.source["set"] ? stock.location(script_.source["set"]) : nullptr),
      environment_(script_.source["lighting"], setOf(location()), stock.sources, reader_["lighting"]),
      pictures_(stock.sources.assets()),
      company_(stock),
      still_(location_ ? location_->dressed.unlit() : scene::Scene()) {
  constexpr size_t kMostNodes = 5000;
  const Field nodes = script_.source["nodes"];
  std::ignore = idsOf(nodes);
  Workshop workshop = this->workshop();
  for (const Field& node : nodes ? nodes.items(0, kMostNodes) : std::vector<Field>())
    nodes_.emplace_back(node, workshop, reader_[node["id"].text()]);
  directory_ = directoryOf(still_, setOf(location()));
  for (const Node& node : nodes_) {
    for (const Body& body : node.bodies()) {
      for (const auto& [part, box] : node.role().boxes)
        directory_[still_.nodes[body.root + part].name] = {{body.root + part, box}};
    }
    std::vector<Thing> copies;
    for (const Body& body : node.bodies()) copies.push_back(directory_.at(still_.nodes[body.root].name).front());
    if (!copies.empty()) directory_.try_emplace(node.id(), std::move(copies));
  }
  settle();

  for (const Shot& shot : sequence.shots) {
    if (shot.scene != index) continue;
    const Reader own{clock.within(shot.span), reader_.dice["shots"][shot.id]};
    setups_.emplace(shot.id, Setup{Rig(shot.source["camera"], setOf(location()), own)});
  }
  const Field view = script_.source["view"];
  view.allowOnly("transform finish " + joined(keysOf(kViewDials), " "));
  still_.screen = {.sizePx = stock.screen.sizePx, .finish = readFinish(view["finish"], nodes)};
  std::ignore = view["transform"].choice(image::kTransforms, image::Transform::Agx);
  for (const auto& [key, dial] : kViewDials) view_.push_back(motionIn(view, key, Sort::Number, reader_));
}

Workshop Stage::workshop() { return {script_, stock_, location_.get(), still_, company_, falls_, borrowed_}; }

/// Works out what cannot be known from one moment alone: walks, and falls.
void Stage::settle() {
  const scene::Scene opening = posedAt(0, kPose);
  still_.cameras = {location_ ? location_->dressed.cameraOf(location_->set.shot()) : overviewOf(opening)};
  std::map<int, const kit::Piece*> owners;
  for (const Node& node : nodes_) {
    for (const Body& body : node.role().piece ? node.bodies() : std::vector<Body>())
      owners[body.root] = node.role().piece.get();
  }
  Venue venue(opening, location_.get(), std::move(owners), stock_);
  company_.plan(venue);
  falls_.simulate(
      script_.span.seconds(), [&] { return venue.obstacles(); }, [&](double timeS) { return posedAt(timeS, kAttend); });
}

void Stage::pose(scene::Scene& scene, set::Preset& lighting, double timeS, Phase last) {
  scene.timeS = static_cast<float>(timeS);
  if (location_) location_->dressed.sway(scene, lighting.lighting.amounts);
  Things things(directory_, scene);
  Take take{scene,  lighting,
            things, {.pictures = &pictures_, .windMps = lighting.lighting.amounts.windMps, .flickers = true},
            timeS,  timeS - std::floor(timeS * stock_.screen.fps + 1e-3) / stock_.screen.fps};
  for (int phase = kPose; phase <= last; ++phase) {
    for (const Node& node : nodes_) {
      things.placed = std::numeric_limits<int>::max();
      node.play(static_cast<Phase>(phase), take, timeS);
    }
  }
}

scene::Scene Stage::posedAt(double timeS, Phase last) {
  scene::Scene scene = still_;
  set::Preset lighting = lightingAt(timeS);
  pose(scene, lighting, timeS, last);
  return scene;
}

scene::Scene Stage::sceneAt(double timeS, set::Preset lighting) {
  scene::Scene scene = still_;
  pose(scene, lighting, timeS, kShine);
  if (location_) {
    location_->dressed.light(scene, lighting);
  } else {
    kit::addLighting(scene, lighting.lighting, {},
                     {.pictures = &pictures_, .windMps = lighting.lighting.amounts.windMps});
  }
  return scene;
}

/// Unless it is told, a camera looks through each wall that it is ever behind, for the whole of its shot.
std::vector<int> Stage::unseenIn(const Shot& shot, const Rig& rig, float aspect) {
  constexpr int kLooks = 8;
  const Field without = shot.source["camera"]["without"];
  std::vector<int> unseen;
  for (const Field& name : without.oneOrMore()) {
    for (const Thing& thing : Things(directory_, still_).named(name.text(), name)) {
      if (thing.node >= 0) unseen.push_back(thing.node);
    }
  }
  for (int look = 0; look <= kLooks && location_ && !without; ++look) {
    const double intoS = shot.span.seconds() * look / kLooks;
    const scene::Scene scene = posedAt(shot.span.atS - script_.span.atS + intoS, kAttend);
    const Things things(directory_, scene);
    for (const std::string& id : set::leftOutFor(rig.at({intoS, nullptr, &things}, aspect).frame[3], location_->layout))
      unseen.push_back(location_->dressed.nodeOf(id));
  }
  std::ranges::sort(unseen);
  unseen.erase(std::unique(unseen.begin(), unseen.end()), unseen.end());
  return unseen;
}

scene::Camera Stage::cameraAt(const Shot& shot, double timeS, const scene::Scene& scene, float aspect) {
  constexpr int kTrailSteps = 12;
  Setup& setup = setups_.at(shot.id);
  if (!setup.unseen) setup.unseen = unseenIn(shot, setup.rig, aspect);
  const Things things(directory_, scene);
  const Now now{snapped(timeS - (shot.span.atS - script_.span.atS)), nullptr, &things};
  scene::Camera camera = setup.rig.at(now, aspect);
  camera.name = "shot." + shot.id;
  camera.unseen = *setup.unseen;
  const bool hasLods = std::ranges::any_of(scene.nodes, [](const scene::Node& node) { return !node.lods.empty(); });
  for (int step = 0; step < kTrailSteps && hasLods; ++step)
    camera.trailM.emplace_back(
        setup.rig.at(now.at(std::max(now.timeS - scene::kLodFadeS * ratio(step, kTrailSteps), 0.0)), aspect).frame[3]);
  return camera;
}

std::vector<Channel> Stage::channelsOf(const std::string& id) {
  const auto node = std::ranges::find(nodes_, id, &Node::id);
  if (node != nodes_.end()) return channelsOfRole(node->role());
  if (id == "lighting") return environment_.channels();
  if (!location_ || location_->set.element(id) == nullptr) return {};
  // An element has the channels that a node for it would have.
  Workshop workshop = this->workshop();
  return channelsOfRole(readRole({{{"id", id}, {"element", id}}, id}, workshop, reader_));
}

std::vector<Span> Stage::actionsOf(const std::string& id) {
  const Player* player = company_.find(id);
  return player != nullptr ? player->actions : std::vector<Span>();
}

View Stage::viewAt(double timeS, View base) const {
  base.transform = script_.source["view"]["transform"].choice(image::kTransforms, base.transform);
  for (size_t i = 0; i < view_.size(); ++i) {
    const Dial& dial = kViewDials[i].second;
    base.*dial.field = std::clamp(view_[i].number({timeS}, base.*dial.field), dial.least, dial.most);
  }
  return base;
}

}  // namespace backlot::film
