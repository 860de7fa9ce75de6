#include "render/graphics.h"

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "render/compositor.h"

namespace backlot::render {
namespace {

constexpr int kSide = 16;

/// Calls `work` with each square's pixels, and with the flats that may be in it.
void eachSquare(glm::ivec2 size, const std::vector<Flat>& flats,
                const std::function<void(std::span<const glm::ivec2>, std::span<const Flat* const>)>& work) {
  inParallel((size.y + kSide - 1) / kSide, [&](int row) {
    for (glm::ivec2 first(0, row * kSide); first.x < size.x; first.x += kSide) {
      const glm::ivec2 last = glm::min(first + kSide, size) - 1;
      std::vector<const Flat*> near;
      for (const Flat& flat : flats) {
        if (flat.mayCover(first, last)) near.push_back(&flat);
      }
      std::vector<glm::ivec2> pixels;
      for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) pixels.emplace_back(x, y);
      }
      work(pixels, near);
    }
  });
}

Graphics blank(glm::ivec2 size, const std::vector<Flat>& flats) {
  const bool glows = std::ranges::any_of(flats, [](const Flat& flat) { return flat.layer().bright > 1; });
  return {{size.x, size.y}, glows ? image::Image(size.x, size.y) : image::Image()};
}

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
  Graphics graphics = blank(take.size, flats);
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

bool isABackdrop(const scene::Node& node) { return node.role == "backdrop"; }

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
  Graphics graphics = blank(size, flats);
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

template <class Pixel>
void blend(image::Raster<Pixel>& own, image::Raster<Pixel> other, float share) {
  if (own.width == 0) own = {other.width, other.height};
  other.pixels.resize(own.pixels.size(), Pixel(0));
  for (size_t i = 0; i < own.pixels.size(); ++i) own.pixels[i] += share * (other.pixels[i] - own.pixels[i]);
}

}  // namespace

void Graphics::blend(Graphics other, float share) {
  if (share == 1) {
    *this = std::move(other);
    return;
  }
  render::blend(picture, std::move(other.picture), share);
  render::blend(glow, std::move(other.glow), share);
  render::blend(hidden, std::move(other.hidden), share);
  render::blend(behind, std::move(other.behind), share);
}

Graphics graphicsInTheWorld(const scene::Scene& scene, const Take& take, const image::Raster<float>& drawnM,
                            bool isDraft) {
  const bool hasFlats = std::ranges::any_of(scene.nodes, scene::isAGraphic);
  const bool hasABackdrop = std::ranges::any_of(scene.nodes, isABackdrop);
  if (!hasFlats && !hasABackdrop) return {};
  const bool hasMeshes =
      std::ranges::any_of(scene.nodes, [](const scene::Node& node) { return node.mesh && !isAGraphic(node); });
  const Compositor compositor(take, drawnM, hasMeshes, isDraft);
  Graphics graphics = hasFlats ? flatsInTheWorld(scene, take, compositor, isDraft) : Graphics();
  if (hasABackdrop) graphics.behind = skyOf(take, compositor);
  return graphics;
}

std::vector<std::pair<int, Mat3>> placesOnTheScreen(const scene::Scene& scene, glm::ivec2 size) {
  const float scale = static_cast<float>(size.y) / scene.screen.sizePx.y;
  const Vec2 corner = (Vec2(size) - scale * scene.screen.sizePx) / 2.0F;
  std::vector<Mat4> transforms;
  std::vector<std::pair<int, Mat3>> places;
  for (int n = 0; n < std::ssize(scene.nodes); ++n) {
    if (!scene.nodes[n].layer || !scene.nodes[n].layer->isOnScreen) continue;
    if (transforms.empty()) transforms = scene::worldTransforms(scene);
    const Mat4& own = transforms[n];
    places.emplace_back(
        n, Mat3(Vec3(scale * Vec2(own[0]), 0), Vec3(scale * Vec2(own[1]), 0), Vec3(corner + scale * Vec2(own[3]), 1)));
  }
  return places;
}

Graphics graphicsOnTheScreen(const scene::Scene& scene, glm::ivec2 size, Press& press) {
  Graphics graphics = flatsOnTheScreen(scene, size, press, false);
  graphics.behind = flatsOnTheScreen(scene, size, press, true).picture;
  return graphics;
}

}  // namespace backlot::render
