#include "render/screen_graphics.h"

#include "render/flats.h"

namespace backlot::render {
namespace {

Graphics flatsOnTheScreen(const scene::Scene& scene, glm::ivec2 size, Press& press, bool areBehind) {
  std::vector<Flat> flats;
  for (const auto& [n, place] : placesOnTheScreen(scene, size)) {
    const scene::Node& node = scene.nodes[n];
    if ((node.parent >= 0 && isABackdrop(scene.nodes[node.parent])) != areBehind) continue;
    const Proof proof = node.layer->sheet || node.layer->blurPx > 0 ? press.proofOf(*node.layer) : Proof();
    const Vec2 grown = 1.0F + 2.0F * proof.margin;
    flats.emplace_back(node, proof.texture)
        .aim(place * Mat3(Vec3(grown.x, 0, 0), Vec3(0, grown.y, 0), Vec3(-proof.margin, 1)));
  }
  if (flats.empty()) return {};
  Graphics graphics = blankFor(size, flats);
  eachSquare(size, flats, [&](std::span<const glm::ivec2> pixels, std::span<const Flat* const> near) {
    std::vector<Stack> stacks(near.empty() ? 0 : pixels.size());
    for (size_t f = near.size(); f-- > 0;) {
      const std::vector<Vec4> colors = near[f]->colorsAt(pixels);
      for (size_t i = 0; i < colors.size(); ++i) stacks[i].add(colors[i], near[f]->layer().bright);
    }
    for (size_t i = 0; i < stacks.size(); ++i) stacks[i].addTo(graphics, pixels[i], 1);
  });
  return graphics;
}

}  // namespace

std::vector<std::pair<int, Mat3>> placesOnTheScreen(const scene::Scene& scene, glm::ivec2 size) {
  const float scale = static_cast<float>(size.y) / scene.screen.sizePx.y;
  const Vec2 corner = (Vec2(size) - scale * scene.screen.sizePx) / 2.0F;
  std::vector<Mat4> transforms;
  std::vector<std::pair<int, Mat3>> places;
  for (int n = 0; n < std::ssize(scene.nodes); ++n) {
    if (!scene.nodes[n].layer || !scene.nodes[n].layer->isOnScreen) continue;
    if (transforms.empty()) transforms = scene::worldTransforms(scene);
    // Depth is dropped, and the perspective of a layer that is tipped is kept.
    const auto onTheFrame = [&](Vec4 column) { return Vec3(scale * Vec2(column) + corner * column.w, column.w); };
    const Mat4& own = transforms[n];
    places.emplace_back(n, Mat3(onTheFrame(own[0]), onTheFrame(own[1]), onTheFrame(own[3])));
  }
  return places;
}

Graphics graphicsOnTheScreen(const scene::Scene& scene, glm::ivec2 size, Press& press) {
  Graphics graphics = flatsOnTheScreen(scene, size, press, false);
  graphics.behind = flatsOnTheScreen(scene, size, press, true).picture;
  return graphics;
}

}  // namespace backlot::render
