#include "render/world_graphics.h"

#include <algorithm>

#include "base/error.h"
#include "render/compositor.h"
#include "render/flats.h"

namespace backlot::render {
namespace {

/// As `Flat::aim` takes it.
Mat3 toFrameOf(const Mat4& plane, const Eye& eye) {
  return Mat3(inverseOf(Mat4(eye.rays()))) *
         Mat3(Vec3(plane[0]), Vec3(plane[1]), Vec3(plane[3]) - eye.lens.origin - eye.shift());
}

/// Enough that their pictures of the planes run together. They are the same for every pixel, so there is no noise.
std::vector<Eye> eyesFor(const Take& take, const std::vector<Mat4>& planes, bool isDraft) {
  constexpr float kSmearPx = 3;  // Each is smeared as far as the next.
  float lensPx = 0;
  float sweptPx = 0;
  for (const Mat4& plane : planes) {
    for (unsigned corner = 0; corner < 4; ++corner) {
      const Vec3 point = transformPoint(plane, Vec3(corner & 1U, corner >> 1U, 0));
      if (take.lens.depthOf(point) < 0.01F) continue;
      lensPx = std::max(lensPx, take.lens.blurAt(take.lens.depthOf(point)));
      sweptPx = std::max(sweptPx, 2 * (take.blurAt(point) - take.lens.blurAt(take.lens.depthOf(point))));
    }
  }
  const int count =
      std::max(ceilToInt(std::min(std::max(2 * square(lensPx), sweptPx / kSmearPx), isDraft ? 4.0F : 16.0F)), 1);
  return eyesOver(take, count);
}

/// Planes that are in one order at a square's corners are in that order all over it.
bool keepTheirOrder(std::span<const Flat* const> flats, std::span<const glm::ivec2> pixels) {
  const Vec2 first = pixels.front();
  const Vec2 last = pixels.back() + 1;
  for (size_t a = 0; a < flats.size(); ++a) {
    for (const Flat* b : flats.first(a)) {
      int nearer = 0;
      for (const Vec2 at : {first, last, Vec2(first.x, last.y), Vec2(last.x, first.y)})
        nearer += flats[a]->depthAt(at) < b->depthAt(at) ? 1 : 0;
      if (nearer % 4 != 0) return false;
    }
  }
  return true;
}

/// White as far as nothing but the sky is seen.
image::Picture skyOf(const Take& take, const Compositor& compositor) {
  Graphics sky{{take.size.x, take.size.y}};
  eachSquare(take.size, {}, [&](std::span<const glm::ivec2> pixels, auto /*near*/) {
    compositor.draw(sky, pixels, {{.colors = std::vector(pixels.size(), Vec4(1))}}, true);
  });
  return std::move(sky.picture);
}

Graphics flatsInTheWorld(const scene::Scene& scene, const Take& take, Compositor compositor, bool isDraft) {
  if (take.lens.isParallel)
    throw Error("render.bad_camera", "an orthographic camera cannot see layers that are not lit");
  const std::vector<Mat4> transforms = scene::worldTransforms(scene);
  std::vector<Flat> flats;
  std::vector<Mat4> planes;
  for (size_t n = 0; n < scene.nodes.size(); ++n) {
    const scene::Node& node = scene.nodes[n];
    if (!isAGraphic(node)) continue;
    flats.emplace_back(node, scene.materials[node.materials[0]].print);
    planes.push_back(transforms[n]);
  }
  Graphics graphics = blankFor(take.size, flats);
  graphics.hidden = {take.size.x, take.size.y};
  const std::vector<Eye> eyes = eyesFor(take, planes, isDraft);
  const auto softPx = [&](float depth) {
    return 2 * take.lens.blurAt(depth) / std::sqrt(static_cast<float>(eyes.size()));
  };
  const auto draw = [&](std::span<const glm::ivec2> pixels, std::span<const Flat* const> near) {
    std::vector<Compositor::Part> parts;
    for (const Flat* flat : near) {
      std::vector<Vec4> colors = take.lens.apertureRadius > 0 ? flat->colorsAt(pixels, softPx) : flat->colorsAt(pixels);
      if (std::ranges::any_of(colors, [](Vec4 color) { return color.a > 0; }))
        parts.push_back({std::move(colors), flat->layer().bright, &planes[flat - flats.data()]});
    }
    if (!parts.empty()) compositor.draw(graphics, pixels, parts, keepTheirOrder(near, pixels));
  };
  for (int index = 0; index < std::ssize(eyes); ++index) {
    const Eye& eye = eyes[index];
    for (size_t i = 0; i < flats.size(); ++i)
      flats[i].aim(toFrameOf(planes[i], eye),
                   eye.later ? std::optional(toFrameOf(planes[i], {*eye.later, eye.onAperture})) : std::nullopt);
    compositor.lookThrough(eye, index, static_cast<int>(eyes.size()));
    eachSquare(take.size, flats, draw);
  }
  return graphics;
}

}  // namespace

Graphics graphicsInTheWorld(const scene::Scene& scene, const Take& take, const image::Raster<float>& drawnM,
                            bool isDraft) {
  const bool hasFlats = std::ranges::any_of(scene.nodes, scene::isAGraphic);
  const bool hasABackdrop = std::ranges::any_of(scene.nodes, isABackdrop);
  if (!hasFlats && !hasABackdrop) return {};
  const Compositor compositor(take, drawnM, hasMeshes(scene), isDraft);
  Graphics graphics = hasFlats ? flatsInTheWorld(scene, take, compositor, isDraft) : Graphics();
  if (hasABackdrop) graphics.behind = skyOf(take, compositor);
  return graphics;
}

}  // namespace backlot::render
