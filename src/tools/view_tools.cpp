// The tool that shows a set from above and from several sides at once.
#include <fmt/core.h>

#include "geometry/sheets.h"
#include "image/codec.h"
#include "render/diagram.h"
#include "set/cutaway.h"
#include "set/set_scene.h"
#include "set/shots.h"
#include "tools/open_set.h"
#include "tools/pictures.h"
#include "tools/subject.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

/// The yaw that each looks in from.
constexpr std::array<Named<float>, 8> kAngles{{{"front", 0},
                                               {"front_right", 38},
                                               {"right", 90},
                                               {"back_right", 142},
                                               {"back", 180},
                                               {"back_left", -142},
                                               {"left", -90},
                                               {"front_left", -38}}};

/// In an even light and clear air, so that all of it can be made out at any hour.
scene::Scene inWorkLight(scene::Scene scene) {
  std::tie(scene.air.fog, scene.air.haze, scene.air.weather) =
      std::tuple(scene::Fog(), scene::Haze(), scene::Weather());
  for (scene::Light& light : scene.lights) light.intensity *= 0.5F * scene.exposure;
  scene.sky.intensity *= 0.5F * scene.exposure;
  std::tie(scene.ambient, scene.exposure) = std::pair(Vec3(0.7F), 1.0F);
  scene.sky.backdrop = Vec3(0.04F);
  return scene;
}

class Viewer {
 public:
  Viewer(const set::Set& set, Context& context, const Field& arguments)
      : set_(set),
        store_(set.recipes, context.assets()),
        layout_(set, store_),
        scene_(sceneOf(set, context, arguments, false)),
        style_(context.library.style(arguments["style"] ? arguments["style"] : Field("cel", ""))),
        settings_(settingsOf(
            arguments, {.width = 768, .height = 432, .samples = style_.shading == scene::Shading::Cel ? 2 : 6})) {}

  [[nodiscard]] Names names() const {
    Names known{"top"};
    for (const auto& [angle, yawDeg] : kAngles) known.emplace_back(angle);
    for (const set::Shot& shot : set_.shots) known.push_back(shot.id);
    for (const set::Placed& thing : layout_.all()) known.push_back(thing.element.id);
    return known;
  }

  /// Of one of its `names`.
  image::Image picture(const std::string& name) {
    if (name == "top") return plan();
    for (const auto& [angle, yawDeg] : kAngles) {
      if (angle == name) return drawn(inWorkLight(scene_), cameraRound(set_.room.box(), yawDeg, 32), settings_);
    }
    if (std::ranges::count(set_.shots, name, &set::Shot::id) > 0)
      return drawn(scene_, cameraOf(scene_, set_, name), settings_);
    const auto thing = std::ranges::find(layout_.all(), name, [](const set::Placed& one) { return one.element.id; });
    return drawn(inWorkLight(scene_), cameraOn(*thing), settings_);
  }

 private:
  image::Image drawn(const scene::Scene& scene, const scene::Camera& camera, const render::Settings& settings) {
    return render::developed(renderer_.render(scene, camera, style_, settings).light, scene, style_);
  }

  [[nodiscard]] scene::Camera cameraRound(const geometry::Bounds& box, float yawDeg, float pitchDeg,
                                          float margin = 1) const {
    constexpr float kFovDeg = 36;
    const Mat3 turn = placement(Vec3(0), {-pitchDeg, yawDeg, 0});
    const Vec2 slope = std::tan(glm::radians(kFovDeg / 2)) * Vec2(ratio(settings_.width, settings_.height), 1) / margin;
    float distanceM = 0.3F;
    for (unsigned corner = 0; corner < 8; ++corner) {
      const Vec3 p = (box.corner(corner) - box.middle()) * turn;
      distanceM = std::max(distanceM, p.z + std::max(std::abs(p.x) / slope.x, std::abs(p.y) / slope.y));
    }
    return set::cameraAt(box.middle() + distanceM * turn[2], box.middle(), kFovDeg, scene_, layout_);
  }

  /// From the side nearest its front that nothing hides it from.
  [[nodiscard]] scene::Camera cameraOn(const set::Placed& thing) const {
    for (const float turnDeg : {25.0F, -25.0F, 70.0F, -70.0F, 140.0F, -140.0F}) {
      scene::Camera camera = cameraRound(thing.box, thing.element.yawDeg + turnDeg, 20, 1.5F);
      Names without{thing.element.id};
      for (const int node : camera.unseen) without.push_back(scene_.nodes[node].name);
      if (std::ranges::count(without, thing.element.id) == 1 &&
          set::isClear(camera.frame[3], thing.box.middle(), without, layout_))
        return camera;
    }
    return cameraRound(thing.box, thing.element.yawDeg, 55, 1.5F);
  }

  /// With +X to the right and the front at the bottom.
  image::Image plan() {
    const Vec3 sizeM = set_.room.sizeM + 1.2F;
    render::Settings settings = settings_;
    const float pixelsAMetre = 4 * static_cast<float>(std::min(settings.width, 4096)) / 3 / std::max(sizeM.x, sizeM.z);
    std::tie(settings.width, settings.height) =
        std::pair(ceilToInt(sizeM.x * pixelsAMetre), ceilToInt(sizeM.z * pixelsAMetre));
    scene::Camera camera = set::cameraAt({0, sizeM.y + 30, 0.001F}, Vec3(0), 40, scene_, layout_);
    camera.frame = placement(camera.frame[3], {-90, 0, 0});
    camera.orthographicHeightM = sizeM.z;
    image::Image picture = drawn(inWorkLight(scene_), camera, settings);

    const geometry::FaceTree nothing(
        geometry::transformed(geometry::ground({Vec2(1)}, Dice()), placement({0, -1000, 0})));
    render::Diagram diagram(picture, camera, nothing);
    const Vec3 half = set_.room.sizeM / 2.0F;
    for (const float side : {-1.0F, 1.0F}) {
      diagram.label({side * half.x, 0, half.z + 0.55F}, fmt::format("x {:.3g}", side * half.x));
      diagram.label({0, 0, side * (half.z + 0.35F) + 0.2F},
                    fmt::format("{}, z {:.3g}", side > 0 ? "front" : "back", side * half.z));
    }
    std::vector<const set::Placed*> things;
    for (const set::Placed& thing : layout_.all()) {
      if (!thing.element.isShell() && !thing.recipe->madeOfLight &&
          (thing.element.on == "floor" || thing.element.isOpening()))
        things.push_back(&thing);
    }
    std::ranges::stable_sort(things, std::greater(),
                             [](const set::Placed* one) { return one->box.size().x * one->box.size().z; });
    for (const set::Placed* thing : std::span(things).first(std::min<size_t>(things.size(), 60))) {
      diagram.line(thing->box.middle(), thing->box.middle() + 0.25F * heading(thing->element.yawDeg), {1, 0.6F, 0.1F},
                   1.5F, 1);
      diagram.dot(thing->box.middle(), {1, 0.6F, 0.1F}, 2.5F);
      diagram.label(thing->box.middle(), thing->element.id);
    }
    return picture;
  }

  const set::Set& set_;
  set::PieceStore store_;
  set::Layout layout_;
  scene::Scene scene_;
  scene::Style style_;
  render::Settings settings_;
  render::Renderer renderer_;
};

Answer renderViews(Context& context, const Field& arguments) {
  constexpr size_t kMostViews = 100;
  Answer answer;
  const OpenSet open = openSet(context, arguments["set"], answer.warnings);
  const Field usual(Json{"top", open.set.shot().id, "front_left", "front_right"}, "views");
  const std::vector<Field> views = (arguments["views"] ? arguments["views"] : usual).items(1, kMostViews);
  const Path folder =
      arguments["out"].text((context.project.root() / "renders" / (slugOf(open.set.id) + "-views")).lexically_normal());
  requireWritable(folder / "top.png");
  Viewer viewer(open.set, context, arguments);
  const Names known = viewer.names();
  for (const Field& view : views) {
    if (!contains(known, view.text())) view.failUnknown("view", view.text(), known);
  }
  answer.data["set"] = open.set.id;
  answer.summary = fmt::format("Rendered {} of {}", counted(views.size(), "view"), open.set.id);
  for (size_t i = 0; i < views.size(); ++i) {
    context.progress(views[i].text(), ratio(static_cast<int>(i), static_cast<int>(views.size())));
    const Path path = folder / (slugOf(views[i].text()) + ".png");
    answer.change.output(path, image::encodePng(viewer.picture(views[i].text())));
    answer.data["views"].push_back({{"view", views[i].text()}, {"picture", path.string()}});
    answer.summary += "\n  " + path.string();
  }
  return answer;
}

}  // namespace

std::vector<Tool> viewTools() {
  return {{"render_views",
           "See a set quickly from above, with its elements' ids, and from several angles",
           {kSetArgument,
            {"views", Type::Texts,
             "Any of top, front, back, left, right, front_left and the like, a shot, or an element to see close. By "
             "default top, the first shot and the front corners. Only a shot is in the set's own light"},
            kLightingArgument,
            {"style", Type::Text, "How it is drawn; cel by default"},
            {"size", Type::Text, "Of each; 768x432 by default"},
            {"out", Type::Text, "A folder; renders/SET-views by default"},
            kProposalArgument},
           renderViews,
           Effect::Renders}};
}

}  // namespace backlot::tools
