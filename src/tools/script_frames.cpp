#include "tools/script_frames.h"

#include <fmt/core.h>

#include <mutex>

#include "base/parallel.h"
#include "image/codec.h"
#include "image/lettering.h"
#include "script/blocking.h"
#include "set/mannequin.h"
#include "set/set_scene.h"
#include "set/shots.h"
#include "tools/pictures.h"

namespace backlot::tools {
namespace {

void drawName(image::Image& picture, const script::Character& who, Vec3 head, const scene::Camera& camera,
              std::vector<Vec2>& taken) {
  constexpr float kDarkest = 0.07F;  // White on this is easy to read.
  const Vec3 seen = transformPoint(inverseOf(camera.frame), head + Vec3(0, 0.2F, 0));
  const Vec2 size(picture.width, picture.height);
  const float heightPx = std::max(size.y / 19, 9.0F);
  Vec2 at = size / 2.0F + Vec2(seen.x, -seen.y) / -seen.z * size.y / (2 * std::tan(glm::radians(camera.fovDeg / 2)));
  if (seen.z >= 0 || at.x < 0 || at.x > size.x || at.y > size.y) return;
  const Vec2 half(std::min(0.34F * heightPx * static_cast<float>(who.name.size() + 1), size.x / 5), 0.72F * heightPx);
  at.y = std::max(at.y - half.y, half.y + 2);
  const auto isThere = [&](Vec2 other) { return glm::all(glm::lessThan(glm::abs(other - at), 2.0F * half)); };
  const float stepPx = (at.y > 6 * half.y ? -2.1F : 2.1F) * half.y;
  while (std::ranges::any_of(taken, isThere)) at.y += stepPx;
  taken.push_back(at);

  const glm::ivec2 least = glm::max(glm::ivec2(at - half), 0);
  const glm::ivec2 most = glm::min(glm::ivec2(at + half), glm::ivec2(size));
  for (int y = least.y; y < most.y; ++y) {
    for (int x = least.x; x < most.x; ++x)
      picture.at(x, y) = who.color * std::min(kDarkest / std::max(luminance(who.color), 0.01F), 1.0F);
  }
  image::drawLabel(picture, who.name, at, heightPx, static_cast<int>(2 * half.x), image::Color(1));
}

/// Shoots one set's scenes. It has its own stores and renderer, so that several can work at once.
class Unit {
 public:
  Unit(const set::Set& set, const words::Vocabulary& vocabulary, const AssetSource& assets, const scene::Style& style,
       const render::Settings& settings)
      : set_(set),
        vocabulary_(vocabulary),
        style_(style),
        settings_(settings),
        store_(set.recipes, assets),
        figures_(vocabulary.catalog().recipes(), assets),
        layout_(set, store_) {}

  std::vector<set::Mark> shoot(script::Panel& panel, const script::Slot& slot, const std::string& lighting) {
    set::Set staged = set_;
    staged.marks = script::marksFor(slot.people, set_, layout_, vocabulary_);
    staged.shots = {set_.shot()};
    if (std::optional<set::Shot> closer = set::shotOfMarks(staged.marks, layout_))
      staged.shots.push_back(std::move(*closer));

    scene::Scene scene = set::sceneOf(staged, set_.preset(lighting), store_);
    Names ids;
    std::vector<image::Color> colors;
    for (size_t i = 0; i < staged.marks.size(); ++i) {
      ids.push_back(staged.marks[i].id);
      colors.push_back(panel.people[i].color);
    }
    set::addMannequins(scene, staged, ids, store_, figures_, colors);
    for (size_t i = 0; i < staged.shots.size(); ++i) {
      const scene::Camera& camera = scene.cameras[i];
      image::Image picture = render::developed(renderer_.render(scene, camera, style_, settings_).light, scene, style_);
      std::vector<Vec2> taken;
      for (size_t who = 0; who < staged.marks.size(); ++who)
        drawName(picture, panel.people[who], set::headAt(staged.marks[who], layout_), camera, taken);
      panel.frames.push_back({image::encodeJpeg(picture), picture.width, picture.height});
    }
    panel.facts = fmt::format("{}, lit as {}", set_.id, lighting);
    return std::move(staged.marks);
  }

 private:
  const set::Set& set_;
  const words::Vocabulary& vocabulary_;
  const scene::Style& style_;
  const render::Settings& settings_;
  set::PieceStore store_;
  set::PieceStore figures_;
  set::Layout layout_;
  render::Renderer renderer_;
};

}  // namespace

std::map<size_t, std::vector<set::Mark>> drawFrames(script::Storyboard& storyboard, const script::Breakdown& breakdown,
                                                    const std::vector<Stage>& stages, Context& context,
                                                    const Field& arguments) {
  const scene::Style style = context.library.style(arguments["style"] ? arguments["style"] : Field("cel", ""));
  const render::Settings settings = settingsOf(
      arguments, {.width = 448, .height = 252, .samples = style.id == "cel" ? std::optional(2) : std::nullopt});
  const words::Vocabulary& vocabulary = context.library.vocabulary();
  const AssetSource assets = context.project.assets();
  std::map<size_t, std::vector<set::Mark>> marks;
  std::mutex mutex;
  inParallel(stages.size(), [&](size_t i) {
    if (!stages[i].set) return;
    Unit unit(stages[i].set.value(), vocabulary, assets, style, settings);
    for (const auto& [scene, lighting] : stages[i].lighting) {
      std::vector<set::Mark> own = unit.shoot(storyboard.panels[scene], breakdown.scenes[scene], lighting);
      const std::scoped_lock lock(mutex);
      marks[scene] = std::move(own);
      context.progress("drawing", ratio(static_cast<int>(marks.size()), static_cast<int>(breakdown.scenes.size())));
    }
  });
  return marks;
}

}  // namespace backlot::tools
