#include "render/graphics.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/parallel.h"
#include "image/color.h"
#include "render/flats.h"

namespace backlot::render {
namespace {

using kernel::Lens;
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
      if (near.empty()) continue;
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

/// One pixel's layers, from the front.
struct Stack {
  void add(Vec4 color, const Flat& flat) {
    const float bright = flat.layer().bright;
    if (bright > 1 && color.a > 0)
      glow += image::decoded(Vec3(color) / color.a) * (color.a * (1 - seen.a) * (1 - 1 / bright));
    seen = over(seen, glm::min(color, color.a));
  }
  void addTo(Graphics& graphics, glm::ivec2 pixel, float weight) const {
    graphics.picture.at(pixel.x, pixel.y) += weight * seen;
    if (graphics.glow.width > 0) graphics.glow.at(pixel.x, pixel.y) += weight * glow;
  }

  Vec4 seen{0};
  Vec3 glow{0};
};

/// A pinhole at one point of the aperture, at one moment of the sweep.
struct Eye {
  Lens lens;
  Vec2 onAperture{0};
  std::optional<Lens> later;  ///< Where the next one in time is.

  [[nodiscard]] Vec3 shift() const {
    return lens.apertureRadius * (onAperture.x * lens.right + onAperture.y * lens.down);
  }
  /// Takes (x, y, 1) of the frame to the way that its ray goes, in a metre of depth.
  [[nodiscard]] Mat3 rays() const {
    return {lens.pixel * lens.right, lens.pixel * lens.down,
            lens.ahead - lens.pixel * (lens.middle.x * lens.right + lens.middle.y * lens.down) - shift() / lens.focus};
  }
};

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
  std::vector<Eye> eyes(count, {take.lens});
  for (int i = 0; i < count; ++i) {
    const Vec3 way = heading(137.5078F * static_cast<float>(i));
    eyes[i].onAperture = count < 4 ? Vec2(0) : Vec2(way.x, way.z) * std::sqrt(ratio(2 * i + 1, 2 * count));
    if (take.sweep.empty()) continue;
    const int turn = i * 17 % count;
    eyes[i].lens = take.sweptAt(ratio(2 * turn + 1, 2 * count));
    eyes[i].later = take.sweptAt(ratio(2 * turn + 3, 2 * count));
  }
  return eyes;
}

/// Draws what one eye sees. A pixel's colours are taken at its middle, and what hides what at several points of it.
class Compositor {
 public:
  Compositor(const Take& take, const image::Raster<float>& drawnM, bool hasMeshes)
      : take_(take), drawnM_(drawnM), hasMeshes_(hasMeshes) {}

  void draw(Graphics& graphics, std::span<const glm::ivec2> pixels, std::span<const Flat* const> flats) const {
    const auto softPx = [&](float depth) { return 2 * take_.lens.blurAt(depth) / std::sqrt(static_cast<float>(eyes)); };
    std::vector<Part> parts;
    for (const Flat* flat : flats) {
      std::vector<Vec4> colors =
          take_.lens.apertureRadius > 0 ? flat->colorsAt(pixels, softPx) : flat->colorsAt(pixels);
      if (std::ranges::any_of(colors, [](Vec4 color) { return color.a > 0; }))
        parts.push_back({flat, std::move(colors)});
    }
    if (parts.empty()) return;
    const int samples =
        hasMeshes_ || drawnM_.width > 0 || !keepTheirOrder(parts, pixels) ? std::max(most / eyes, 1) : 1;
    const Mat3 rays = eye.rays();
    std::vector<Vec2> points(pixels.size());
    std::vector<Query> queries(pixels.size());
    std::vector<kernel::Hit> hits(pixels.size());
    for (int sample = 0; sample < samples; ++sample) {
      const Vec2 offset = samples * eyes == 1 || (samples == 1 && !hasMeshes_)
                              ? Vec2(0.5F)
                              : offsetOf(index * samples + sample, eyes * samples);
      for (size_t i = 0; i < pixels.size(); ++i) {
        points[i] = Vec2(pixels[i]) + offset;
        if (hasMeshes_)
          queries[i] = {{eye.lens.origin + eye.shift(), glm::normalize(rays * Vec3(points[i], 1))}, kCamera};
      }
      if (hasMeshes_) take_.tracer.intersect(queries, hits.data(), true);
      std::vector<std::pair<float, const Part*>> order;
      for (size_t i = 0; i < pixels.size(); ++i) {
        const float metresADepth = glm::length(rays * Vec3(points[i], 1));
        order.clear();
        for (const Part& part : parts) {
          if (part.colors[i].a > 0) order.emplace_back(std::abs(part.flat->depthAt(points[i])) * metresADepth, &part);
        }
        std::ranges::sort(order);
        stackOf(order, i, pixels[i], queries[i], hits[i]).addTo(graphics, pixels[i], ratio(1, eyes * samples));
      }
    }
  }

  Eye eye;
  int index = 0;  ///< Of the eye, among `eyes`.
  int eyes = 1;
  int most = 1;  ///< Points of a pixel, over all of them.

 private:
  struct Part {
    const Flat* flat;
    std::vector<Vec4> colors;
  };

  static Vec2 offsetOf(int sample, int samples) {
    return glm::fract(Vec2(ratio(2 * sample + 1, 2 * samples), 0.3F + 0.618034F * static_cast<float>(sample)));
  }

  /// Planes that are in one order at a square's corners are in that order all over it.
  static bool keepTheirOrder(const std::vector<Part>& parts, std::span<const glm::ivec2> pixels) {
    const Vec2 first = pixels.front();
    const Vec2 last = pixels.back() + 1;
    for (const Part& a : parts) {
      for (const Part& b : std::span(parts.data(), &a)) {
        int nearer = 0;
        for (const Vec2 at : {first, last, Vec2(first.x, last.y), Vec2(last.x, first.y)})
          nearer += a.flat->depthAt(at) < b.flat->depthAt(at) ? 1 : 0;
        if (nearer % 4 != 0) return false;
      }
    }
    return true;
  }

  [[nodiscard]] Stack stackOf(std::span<const std::pair<float, const Part*>> order, size_t i, glm::ivec2 pixel,
                              const Query& query, kernel::Hit hit) const {
    Stack stack;
    float clear = 1;
    for (const auto& [distanceM, part] : order) {
      if (drawnM_.width > 0 && drawnM_.at(pixel.x, pixel.y) < distanceM) break;
      for (; hit.distance < distanceM; hit = take_.tracer.next(query, hit)) {
        clear *= 1 - take_.tracer.surfaces().alphaAt(hit);
        if (clear == 0) return stack;
      }
      stack.add(part->colors[i] * clear, *part->flat);
    }
    return stack;
  }

  const Take& take_;
  const image::Raster<float>& drawnM_;
  bool hasMeshes_;
};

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
}

Graphics graphicsInTheWorld(const scene::Scene& scene, const Take& take, const image::Raster<float>& drawnM,
                            bool isDraft) {
  if (std::ranges::none_of(scene.nodes, scene::isAGraphic)) return {};
  if (take.lens.isParallel)
    throw Error("render.bad_camera", "an orthographic camera cannot see layers that are not lit");
  const std::vector<Mat4> transforms = scene::worldTransforms(scene);
  std::vector<Flat> flats;
  std::vector<Mat4> planes;
  bool hasMeshes = false;
  for (size_t n = 0; n < scene.nodes.size(); ++n) {
    const scene::Node& node = scene.nodes[n];
    hasMeshes |= node.mesh && !isAGraphic(node);
    if (!isAGraphic(node)) continue;
    flats.emplace_back(node, scene.materials[node.materials[0]].print);
    planes.push_back(transforms[n]);
  }
  Graphics graphics = blank(take.size, flats);
  const std::vector<Eye> eyes = eyesFor(take, planes, isDraft);
  Compositor compositor(take, drawnM, hasMeshes);
  compositor.eyes = static_cast<int>(eyes.size());
  compositor.most = isDraft ? 2 : 8;
  for (const Eye& eye : eyes) {
    for (size_t i = 0; i < flats.size(); ++i)
      flats[i].aim(toFrameOf(planes[i], eye),
                   eye.later ? std::optional(toFrameOf(planes[i], {*eye.later, eye.onAperture})) : std::nullopt);
    compositor.eye = eye;
    eachSquare(take.size, flats, [&](auto pixels, auto near) { compositor.draw(graphics, pixels, near); });
    ++compositor.index;
  }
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
  std::vector<Flat> flats;
  for (const auto& [n, place] : placesOnTheScreen(scene, size)) {
    const scene::Layer& layer = *scene.nodes[n].layer;
    const Proof proof = layer.sheet || layer.blurPx > 0 ? press.proofOf(layer) : Proof();
    const Vec2 grown = 1.0F + 2.0F * proof.margin;
    flats.emplace_back(scene.nodes[n], proof.texture)
        .aim(place * Mat3(Vec3(grown.x, 0, 0), Vec3(0, grown.y, 0), Vec3(-proof.margin, 1)));
  }
  if (flats.empty()) return {};
  Graphics graphics = blank(size, flats);
  eachSquare(size, flats, [&](std::span<const glm::ivec2> pixels, std::span<const Flat* const> near) {
    std::vector<Stack> stacks(pixels.size());
    for (size_t f = near.size(); f-- > 0;) {
      const std::vector<Vec4> colors = near[f]->colorsAt(pixels);
      for (size_t i = 0; i < colors.size(); ++i) stacks[i].add(colors[i], *near[f]);
    }
    for (size_t i = 0; i < pixels.size(); ++i) stacks[i].addTo(graphics, pixels[i], 1);
  });
  return graphics;
}

}  // namespace backlot::render
