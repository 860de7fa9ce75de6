#include "reel/steadying.h"

#include <map>

#include "image/rows.h"
#include "render/take.h"

namespace backlot::reel {
namespace {

using image::Image;

/// Catmull-Rom, which softens far less than a bilinear sample does.
Vec3 sharplyAt(const Image& image, Vec2 pixel) {
  const auto weightsOf = [](float f) {
    return 0.5F * Vec4(f * (f * (2 - f) - 1), f * f * (3 * f - 5) + 2, f * (f * (4 - 3 * f) + 1), f * f * (f - 1));
  };
  const glm::ivec2 corner(floorToInt(pixel.x - 0.5F), floorToInt(pixel.y - 0.5F));
  const Vec4 across = weightsOf(pixel.x - 0.5F - static_cast<float>(corner.x));
  const Vec4 down = weightsOf(pixel.y - 0.5F - static_cast<float>(corner.y));
  Vec3 sum(0);
  for (int j = 0; j < 4; ++j) {
    for (int i = 0; i < 4; ++i) sum += across[i] * down[j] * image.clampedAt(corner.x + i - 1, corner.y + j - 1);
  }
  return glm::max(sum, 0.0F);
}

/// An edge goes with what is in front, and a blurred one has no one depth, so nearness is averaged.
image::Raster<float> evened(const image::Raster<float>& distanceM) {
  return image::eachPixel<float>(distanceM.width, distanceM.height, [&](int x, int y) {
    float nearness = 0;
    for (int tap = 0; tap < 9; ++tap) nearness += 1 / (distanceM.clampedAt(x + tap % 3 - 1, y + tap / 3 - 1) + 1e-6F);
    return 9 / nearness;
  });
}

/// Without rain and snow, which are meant to differ from frame to frame.
Image dryLightOf(const render::Frame& frame) {
  Image light = frame.light;
  for (size_t i = 0; i < frame.guides.weather.pixels.size(); ++i)
    light.pixels[i] = glm::max(light.pixels[i] - frame.guides.weather.pixels[i], 0.0F);
  return light;
}

/// Which node of another frame a node is, and how it has moved to there.
struct Track {
  int node = -1;
  bool isStill = true;
  Mat4 move{1};
  Vec3 shift{0};  ///< The move without its turn.
};

/// By node, after one for the sky.
std::vector<Track> tracksOf(const Negative& from, const Negative& to) {
  std::map<std::string_view, int> known;
  for (int n = 0; n < std::ssize(to.names); ++n) known.emplace(to.names[n], n);
  std::vector<Track> tracks(1);
  for (int n = 0; n < std::ssize(from.names); ++n) {
    const auto found = known.find(from.names[n]);
    const int same =
        n < std::ssize(to.names) && to.names[n] == from.names[n] ? n : (found == known.end() ? -1 : found->second);
    tracks.push_back(same < 0
                         ? Track{-1, false}
                         : Track{same, to.places[same] == from.places[n], to.places[same] * inverseOf(from.places[n]),
                                 to.places[same][3] - from.places[n][3]});
  }
  return tracks;
}

/// The other frame as it would be with this one's camera, and its things where they are in this one. It is negative
/// where the other does not reach, or shows something that has moved across.
Image warped(const Negative& own, const image::Raster<float>& distanceM, const Negative& other) {
  const Image light = dryLightOf(other.frame);
  const Vec2 size(light.width, light.height);
  const render::kernel::Lens ours = render::lensOf(own.camera, size);
  const render::kernel::Lens theirs = render::lensOf(other.camera, size);
  const std::vector<Track> there = tracksOf(own, other);
  const std::vector<Track> back = tracksOf(other, own);
  const auto fetched = [&](int x, int y, bool isTurned) {
    const render::kernel::Ray ray = ours.rayThrough(Vec2(x, y) + 0.5F);
    const Track& track = there[own.frame.guides.nodes.at(x, y) + 1];
    const Vec3 here = ray.origin + distanceM.at(x, y) * ray.direction;
    const Vec3 point = isTurned ? transformPoint(track.move, here) : here + track.shift;
    const Vec2 pixel = theirs.pixelOf(point);
    if (!(theirs.depthOf(point) > 0) || glm::clamp(pixel, Vec2(0), size) != pixel) return Vec3(-1);
    const int seen = other.frame.guides.nodes.clampedAt(floorToInt(pixel.x), floorToInt(pixel.y));
    return seen == track.node || (track.isStill && back[seen + 1].isStill) ? sharplyAt(light, pixel) : Vec3(-1);
  };
  // Paint turns with a thing, and reflections do not. Each is followed in the way that leaves it more alike.
  std::vector<float> costOfTurning(there.size());
  for (int y = 0; y < light.height; ++y) {
    for (int x = 0; x < light.width; ++x) {
      const int node = own.frame.guides.nodes.at(x, y) + 1;
      if (there[node].isStill) continue;
      const float mine = luminance(own.frame.light.at(x, y));
      const auto costOf = [&](Vec3 found) {
        return found.x < 0 ? 1 : std::abs(luminance(found) - mine) / (luminance(found) + mine + 1e-6F);
      };
      costOfTurning[node] += costOf(fetched(x, y, true)) - costOf(fetched(x, y, false));
    }
  }
  return image::eachPixel<Vec3>(light.width, light.height, [&](int x, int y) {
    return fetched(x, y, costOfTurning[own.frame.guides.nodes.at(x, y) + 1] <= 0);
  });
}

/// How much brighter one is than the other, in each of a few broad squares. Dark and bright pixels count alike.
Image gainsOf(const Image& own, const Image& other, float dim) {
  const int side = std::max(own.height / 6, 1);
  return image::eachPixel<Vec3>((own.width + side - 1) / side, (own.height + side - 1) / side,
                                [&](int column, int row) {
                                  Vec3 ours(1e-3F);
                                  Vec3 theirs(1e-3F);
                                  for (int y = row * side; y < std::min((row + 1) * side, own.height); ++y) {
                                    for (int x = column * side; x < std::min((column + 1) * side, own.width); ++x) {
                                      if (other.at(x, y).x < 0) continue;
                                      const float weight = 1 / (luminance(own.at(x, y) + other.at(x, y)) + dim);
                                      ours += weight * own.at(x, y);
                                      theirs += weight * other.at(x, y);
                                    }
                                  }
                                  // A slight difference is noise, or part of a slow change that cancels from the two
                                  // sides.
                                  const Vec3 stops = glm::log2(ours / theirs);
                                  return glm::exp2(stops * glm::smoothstep(0.05F, 0.25F, largest(glm::abs(stops))));
                                });
}

/// The darkest and the brightest of a pixel and those round it.
using Range = std::pair<Vec3, Vec3>;
image::Raster<Range> rangesOf(const Image& light) {
  return image::eachPixel<Range>(light.width, light.height, [&](int x, int y) {
    Range range(light.at(x, y), light.at(x, y));
    for (int tap = 0; tap < 9; ++tap) {
      const Vec3 near = light.clampedAt(x + tap % 3 - 1, y + tap / 3 - 1);
      range = {glm::min(range.first, near), glm::max(range.second, near)};
    }
    return range;
  });
}

/// From 1, for a colour that noise could have made of those in the range, to 0.
float trustIn(Vec3 color, const Range& range, float dim) {
  constexpr float kNoise = 0.65F;  // As a share of the light. An edge that is out of focus has nearly that much.
  const Vec3 nearest = glm::clamp(color, range.first, range.second);
  const float off = largest(glm::abs(color - nearest)) / (kNoise * (largest(color + nearest) / 2 + dim));
  return color.x < 0 ? 0 : saturate(1 - square(square(off)));
}

}  // namespace

Image steadied(const Negative& own, const std::map<float, const Negative*>& neighbours) {
  const Image light = dryLightOf(own.frame);
  const Vec2 size(light.width, light.height);
  const float dim = 0.02F / own.exposure;
  const image::Raster<Range> ranges = rangesOf(light);
  const image::Raster<float> distanceM = evened(own.frame.guides.distanceM);
  const auto alignedAt = [&](float away) {
    if (!neighbours.contains(away)) return Image(light.width, light.height, Vec3(-1));
    const Image other = warped(own, distanceM, *neighbours.at(away));
    const Image gains = gainsOf(light, other, dim);
    return image::eachPixel<Vec3>(light.width, light.height, [&](int x, int y) {
      return other.at(x, y) * gains.sample((Vec2(x, y) + 0.5F) / size);
    });
  };
  // Light is averaged as a view will show it, or one stray glint would stay for as long as it is a neighbour.
  const auto squeezed = [&](Vec3 color) {
    return Vec4(color / (1 + own.exposure * std::max(largest(color), 0.0F)), 1);
  };
  image::Picture sums =
      image::eachPixel<Vec4>(light.width, light.height, [&](int x, int y) { return squeezed(light.at(x, y)); });
  for (const auto& neighbour : neighbours) {
    const float away = neighbour.first;
    if (away > 0 && neighbours.contains(-away)) continue;
    const Image one = alignedAt(away);
    const Image opposite = alignedAt(-away);
    inParallel(light.height, [&](int y) {
      for (int x = 0; x < light.width; ++x) {
        const Vec3 a = one.at(x, y);
        const Vec3 b = opposite.at(x, y);
        // Where the light is changing steadily, neither is like this frame, but their mean is.
        const float both = a.x < 0 || b.x < 0 ? 0 : trustIn((a + b) / 2.0F, ranges.at(x, y), dim);
        const auto alone = [&](Vec3 color) {
          return std::max(trustIn(color, ranges.at(x, y), dim) - both, 0.0F) * squeezed(color);
        };
        sums.at(x, y) += (1 - square(away)) * (2 * both * squeezed((a + b) / 2.0F) + alone(a) + alone(b));
      }
    });
  }
  return image::eachPixel<Vec3>(light.width, light.height, [&](int x, int y) {
    const Vec3 mean = Vec3(sums.at(x, y)) / sums.at(x, y).w;
    const Vec3 weather = own.frame.light.at(x, y) - light.at(x, y);
    return glm::max(weather + mean / std::max(1 - own.exposure * largest(mean), 1e-5F), 0.0F);
  });
}

}  // namespace backlot::reel
