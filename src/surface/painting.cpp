#include "surface/painting.h"

#include <algorithm>

#include "base/parallel.h"
#include "surface/grid.h"
#include "surface/mottle.h"

namespace backlot::surface {
namespace {

/// Painted light comes from above and a little to the left.
constexpr Vec2 kToLight(-0.45F, 0.893F);

/// Paint is mixed as the square root of linear light, in which blends look even, as they do to a painter.
Vec3 pigmentOf(image::Color color) { return glm::sqrt(color); }

int wrappedIndex(int index, int count) { return (index % count + count) % count; }

/// How far past its edge a mark changes the picture.
float spillOf(const Paint& paint) {
  return std::max({paint.relief < 0 ? 0 : paint.shadowM, paint.haloM, paint.softM / 2});
}

struct Reach {
  Vec2 middle{0};
  Vec2 half{0};       ///< Of the figure.
  float marginM = 0;  ///< How far past the figure's edge paint may land.

  [[nodiscard]] bool isEndless(int axis) const { return half[axis] > kEndlessM / 100; }
  [[nodiscard]] float span(int axis) const { return isEndless(axis) ? kPitchM : 2 * (half[axis] + marginM); }
};

Reach reachOf(const Mark& mark, const Paint& paint) {
  const auto [low, high] = extentOf(mark.figure);
  const Pose& pose = mark.pose;
  const Vec2 half = pose.scale * (high - low) / 2.0F;
  return {pose.at + pose.turn * (low + high) * (pose.scale / 2),
          glm::abs(pose.turn[0]) * half.x + glm::abs(pose.turn[1]) * half.y,
          paint.outlineM / 2 + spillOf(paint) + 1.5F * paint.wobbleM};
}

struct Canvas {
  image::Picture color;
  image::Picture glow;  ///< Empty when nothing glows.
};

/// A mark, with all worked out that is the same for each of its pixels.
class Brush {
 public:
  Brush(const Painting& painting, const Paint& paint, const Mark& mark)
      : paint_(paint),
        mark_(mark),
        reach_(reachOf(mark, paint)),
        toFigure_(mark.pose.turn / mark.pose.scale),
        pixelM_(kPitchM / static_cast<float>(painting.sidePx)),
        highlight_(pigmentOf(painting.highlight)),
        shadow_(pigmentOf(painting.shadow)),
        pigment_(paint.colors.empty() ? Vec3(0) : pigmentOf(mark.dice["color"].pick(paint.colors))),
        tone_(paint.tone + mark.dice["tone"].spread(paint.vary)),
        shift_(mark.dice["u"].unit(), mark.dice["v"].unit()),
        dabsPerM_(repeatsOf(paint.dabM)),
        patchesPerM_(repeatsOf(paint.patchM)),
        dabs_(paint.brush > 0 ? &dabs() : nullptr),
        clouds_(paint.patchy > 0 ? &clouds() : nullptr),
        tremor_(paint.wobbleM > 0 ? &tremor() : nullptr),
        patches_(painting.sidePx / kPatchPx) {
    for (int axis = 0; axis < 2; ++axis) {
      const auto patchAt = [&](float side) {
        return floorToInt((reach_.middle[axis] + side * (reach_.span(axis) / 2 + pixelM_)) / (pixelM_ * kPatchPx));
      };
      first_[axis] = patchAt(-1);
      last_[axis] = reach_.isEndless(axis) ? first_[axis] + patches_ - 1 : patchAt(1);
    }
  }

  /// Paints what falls in one row of patches, counted from the bottom, wrapping round the picture's edges.
  void paintBand(int band, Canvas& canvas) const {
    for (int y = first_.y + wrappedIndex(band - first_.y, patches_); y <= last_.y; y += patches_) {
      for (int x = first_.x; x <= last_.x; ++x) paintPatch({x, y}, canvas);
    }
  }

 private:
  /// A mark with no ends must meet itself, so a mottle repeats a whole number of times along it.
  [[nodiscard]] Vec2 repeatsOf(Vec2 sizeM) const {
    Vec2 repeats = kPitchM / (kMottlesAcross * sizeM);
    for (int axis = 0; axis < 2; ++axis) {
      if (reach_.isEndless(axis)) repeats[axis] = std::max(1.0F, std::round(repeats[axis]));
    }
    return repeats / kPitchM;
  }

  [[nodiscard]] Vec2 wobbled(Vec2 point) const {
    return tremor_ == nullptr ? point : point + paint_.wobbleM * repeated(*tremor_, point * (1 / kPitchM));
  }

  [[nodiscard]] Vec2 inFigure(Vec2 point) const { return (point - mark_.pose.at) * toFigure_; }

  [[nodiscard]] Edge edgeAt(const Figure& figure, Vec2 point) const {
    const Pose& pose = mark_.pose;
    Edge edge = nearestEdge(figure, inFigure(point));
    edge.distance *= pose.scale;
    edge.outward = pose.turn * edge.outward;
    if (paint_.outlineM == 0) return edge;
    return {std::abs(edge.distance) - paint_.outlineM / 2, edge.distance < 0 ? -edge.outward : edge.outward,
            edge.along};
  }

  [[gnu::flatten]] void paintPatch(glm::ivec2 patch, Canvas& canvas) const {
    const Vec2 corner = Vec2(patch * kPatchPx) * pixelM_;
    const float patchM = pixelM_ * kPatchPx;
    const Vec2 middle = wobbled(corner + patchM / 2);
    const float radiusM = 0.7F * patchM * (1 + paint_.wobbleM * kTremorSlope / kPitchM);
    if (edgeAt(mark_.figure, middle).distance > spillOf(paint_) + radiusM) return;
    const Figure figure = narrowed(mark_.figure, inFigure(middle), radiusM / mark_.pose.scale);
    const int left = wrappedIndex(patch.x, patches_) * kPatchPx;
    const int bottom = canvas.color.height - 1 - wrappedIndex(patch.y, patches_) * kPatchPx;
    for (int y = 0; y < kPatchPx; ++y) {
      for (int x = 0; x < kPatchPx; ++x) {
        Vec4* glow = canvas.glow.pixels.empty() ? nullptr : &canvas.glow.at(left + x, bottom - y);
        const Vec2 point = wobbled(corner + (Vec2(x, y) + 0.5F) * pixelM_);
        paintPixel(point, edgeAt(figure, point), canvas.color.at(left + x, bottom - y), glow);
      }
    }
  }

  void paintPixel(Vec2 point, const Edge& edge, Vec4& pixel, Vec4* glow) const {
    const float cover = coverAt(point, edge);
    if (cover < paint_.opacity) surround(edge, pixel, glow);
    if (cover == 0) return;
    const Vec3 color = toned(colorOver(Vec3(pixel)), toneAt(point, edge));
    pixel += cover * (Vec4(color, 1) - pixel);
    if (glow != nullptr && hides()) *glow += cover * (Vec4(color * paint_.glow, 1) - *glow);
  }

  [[nodiscard]] bool hides() const { return !paint_.colors.empty() && !paint_.isGlaze; }

  [[nodiscard]] Vec3 colorOver(Vec3 under) const {
    if (hides()) return pigment_;
    return paint_.colors.empty() ? under : pigment_ * (luminance(under) / (luminance(pigment_) + 1e-3F));
  }

  [[nodiscard]] float coverAt(Vec2 point, const Edge& edge) const {
    const float cover = saturate(0.5F - edge.distance / std::max(paint_.softM, pixelM_));
    if (cover == 0) return 0;
    if (clouds_ != nullptr) {
      // A soft edge thins the patches out instead of fading them.
      const float depth = cover * (1 - paint_.patchy) - repeated(*clouds_, point * patchesPerM_ + shift_);
      return paint_.opacity * (0.6F * saturate(30 * depth) + 0.4F * saturate(6 * depth));
    }
    return paint_.opacity * (paint_.softM > 0 ? cover * cover * (3 - 2 * cover) : cover);
  }

  /// The shadow that a raised mark casts, or the halo of one that glows.
  void surround(const Edge& edge, Vec4& pixel, Vec4* glow) const {
    if (paint_.shadowM > 0 && paint_.relief >= 0) {
      const float depth = shadowAt(edge.distance, -glm::dot(edge.outward, kToLight));
      pixel = Vec4(toned(Vec3(pixel), -depth * paint_.opacity), 1);
    }
    if (paint_.haloM > 0) {
      const float near = square(saturate(1 - edge.distance / paint_.haloM)) * paint_.opacity;
      pixel += 0.4F * near * (Vec4(pigment_, 1) - pixel);
      if (glow != nullptr) *glow = glm::max(*glow, Vec4(0.25F * near * paint_.glow * pigment_, 1));
    }
  }

  [[nodiscard]] float shadowAt(float distanceM, float away) const {
    const float near = saturate(1 - distanceM / (paint_.shadowM * (0.62F + 0.38F * away)));
    return 0.62F * near * near * (3 - 2 * near);
  }

  [[nodiscard]] float toneAt(Vec2 point, const Edge& edge) const {
    const float dab = dabs_ == nullptr ? 0 : repeated(*dabs_, point * dabsPerM_ + shift_);
    const float facing = glm::dot(edge.outward, kToLight);
    const float depthM = std::max(-edge.distance, 0.0F);
    float tone = tone_ + paint_.brush * dab;
    if (paint_.gradient != 0 && !reach_.isEndless(1)) {
      tone += paint_.gradient * (point.y - reach_.middle.y) / (reach_.half.y + pixelM_);
    }
    if (paint_.vignette != 0) tone -= paint_.vignette * square(saturate(1 - depthM * 6 + 0.5F * dab));
    if (paint_.shadowM > 0 && paint_.relief < 0) tone -= shadowAt(depthM, facing);
    if (paint_.ribsM > 0) tone += 0.1F - 0.4F * square(square(std::sin(kPi * edge.along / paint_.ribsM)));
    if (paint_.bevelM == 0) return tone;
    return tone + (paint_.isRound ? roundTone(depthM, facing, dab) : bevelTone(depthM, facing, dab));
  }

  /// A flat chamfer, with a broken line of light along its crest.
  [[nodiscard]] float bevelTone(float depthM, float facing, float dab) const {
    const float pastPx = (depthM - paint_.bevelM) / pixelM_;
    if (pastPx > 2) return 0;
    const float lit = paint_.relief < 0 ? -facing : facing;
    const float crest = saturate(1.4F - std::abs(pastPx)) * saturate(0.5F + 0.6F * lit) * saturate(0.7F + 1.5F * dab);
    return paint_.relief * facing * saturate(0.5F - pastPx) + paint_.shine * crest;
  }

  /// A quarter circle: lit side, streak of shine, core shadow, then reflected light at the far rim.
  [[nodiscard]] float roundTone(float depthM, float facing, float dab) const {
    const float out = saturate(1 - depthM / paint_.bevelM);
    // Upright pipes face the light only a little, and would look flat if that were not made more of.
    const float toward = out * glm::clamp(1.7F * facing, -1.0F, 1.0F) * (paint_.relief < 0 ? -1.0F : 1.0F);
    const float body = 0.75F * toward - 0.75F * out * out + 0.7F * saturate(-5 * toward - 3.6F);
    const float streak = saturate(2 - 10 * std::abs(toward - 0.42F + 0.08F * dab)) * saturate(3.2F - 4 * out);
    return std::abs(paint_.relief) * body + paint_.shine * streak * (0.8F + 0.6F * dab);
  }

  [[nodiscard]] Vec3 toned(Vec3 color, float tone) const {
    if (tone < 0) return color + std::min(-tone, 1.0F) * (color * shadow_ - color);
    return glm::min(color + std::min(tone, 1.0F) * highlight_ * (0.16F + 0.55F * color), 1.0F);
  }

  const Paint& paint_;
  const Mark& mark_;
  Reach reach_;
  glm::mat2 toFigure_;
  float pixelM_;
  Vec3 highlight_;
  Vec3 shadow_;
  Vec3 pigment_;
  float tone_;
  Vec2 shift_;
  Vec2 dabsPerM_;
  Vec2 patchesPerM_;
  const image::Raster<float>* dabs_;
  const image::Raster<float>* clouds_;
  const image::Raster<Vec2>* tremor_;
  int patches_;
  glm::ivec2 first_{0};
  glm::ivec2 last_{0};
};

image::SharedTexture dried(image::Picture& picture) {
  for (Vec4& pixel : picture.pixels) pixel *= pixel;
  return std::make_shared<const image::Texture>(picture, image::Encoding::Srgb);
}

}  // namespace

Painted painted(const Painting& painting) {
  std::vector<Brush> brushes;
  for (const Stroke& stroke : painting.strokes) {
    for (const Mark& mark : stroke.marks) brushes.emplace_back(painting, stroke.paint, mark);
  }
  const bool glows = std::ranges::any_of(
      painting.strokes, [](const Stroke& stroke) { return stroke.paint.glow > 0 && !stroke.marks.empty(); });
  const int side = painting.sidePx;
  Canvas canvas{.color = image::Picture(side, side, Vec4(pigmentOf(painting.ground), 1))};
  if (glows) canvas.glow = image::Picture(side, side, Vec4(0, 0, 0, 1));
  inParallel(side / kPatchPx, [&](int band) {
    for (const Brush& brush : brushes) brush.paintBand(band, canvas);
  });
  Painted result{.color = dried(canvas.color), .glowStrength = glows ? painting.glowStrength : 0};
  if (glows) result.glow = dried(canvas.glow);
  return result;
}

float workOf(const Mark& mark, const Paint& paint) {
  const Reach reach = reachOf(mark, paint);
  return reach.span(0) * reach.span(1) * static_cast<float>(costOf(mark.figure));
}

}  // namespace backlot::surface
