#include "formats/grain_bake.h"

#include <algorithm>

#include "base/parallel.h"
#include "formats/grain_tile.h"

namespace backlot::formats {
namespace {

using scene::Projection;

struct Tile {
  surface::Pattern pattern;
  image::Raster<Vec2> markings;
  float peak = 0;  ///< The most that it multiplies a colour by, with no accent.
};

/// A tile in two colours.
struct Print {
  size_t tile = 0;
  Vec3 base{1};
  Vec3 accent{1};

  bool operator==(const Print&) const = default;
};

template <class Value>
Value marked(Value base, Value accent, Vec2 marking) {
  return glm::mix(base, accent, marking.y) * marking.x;
}

bool repeatsEachUnit(const scene::Map& map) {
  return map.transform == Mat3(1) && map.wrapU == image::Wrap::Repeat && map.wrapV == image::Wrap::Repeat;
}

class Baker {
 public:
  std::vector<BakedMaterial> bake(const std::vector<const scene::Material*>& materials) {
    for (const scene::Material* material : materials) add(*material);
    std::vector<image::SharedTexture> textures(prints_.size());
    inParallel(prints_.size(), [&](int p) { textures[p] = textureOf(prints_[p]); });
    for (const auto& [material, print] : wearers_)
      baked_[material].material.maps.push_back({scene::Input::BaseColor, textures[print]});
    return std::move(baked_);
  }

 private:
  void add(const scene::Material& source) {
    auto& [material, dressing] = baked_.emplace_back(BakedMaterial{source});
    surface::Principled& inputs = material.inputs;
    const surface::Grain grain = source.isBeam ? surface::Grain() : source.grain;
    material.grain = {};
    dressing.hasMaps = !source.maps.empty();
    dressing.projection = dressing.hasMaps ? source.projection : Projection::Uv;
    dressing.repeatsEachUnit = std::ranges::all_of(source.maps, repeatsEachUnit);
    dressing.vary = grain.vary;
    dressing.headroom = std::max(std::min(1 + grain.vary, 1 / std::max(largest(inputs.baseColor), 1e-3F)), 1.0F);
    inputs.baseColor *= dressing.headroom;
    if (grain.pattern.at == nullptr || dressing.projection != Projection::Uv) return;

    const surface::Marking& mean = grain.pattern.mean;
    const Vec3 accent = grain.accent ? *grain.accent * dressing.headroom : inputs.baseColor * grain.pattern.accentShade;
    inputs.roughness = std::clamp(inputs.roughness + mean.duller, 0.02F, 1.0F);
    if (dressing.hasMaps) {  // They have taken the UVs.
      inputs.baseColor = marked(inputs.baseColor, accent, {mean.shade, mean.accent});
      return;
    }
    dressing.hasMaps = true;
    dressing.pattern = grain.pattern;
    dressing.shiftsWithLot = shiftsWithLot(grain.pattern);
    dressing.scale = grain.scale;
    const size_t tile = tileFor(grain.pattern);
    if (grain.accent) {
      wear({tile, std::exchange(inputs.baseColor, Vec3(1)), accent});
      return;
    }
    // A texture can only darken too. A colour too pale to be raised by the whole peak gets a tile with its top cut
    // off, as the renderer cuts it at white; in steps, so that there are few.
    constexpr float kSteps = 8;
    const float room = std::floor(kSteps / std::clamp(largest(inputs.baseColor), 1e-3F, 1.0F)) / kSteps;
    const float gain = std::min(tiles_[tile].peak, room);
    inputs.baseColor *= gain;
    wear({tile, Vec3(1 / gain), Vec3(grain.pattern.accentShade / gain)});
  }

  size_t tileFor(const surface::Pattern& pattern) {
    for (size_t t = 0; t < tiles_.size(); ++t) {
      if (tiles_[t].pattern.at == pattern.at) return t;
    }
    Tile tile{pattern, tileOf(pattern), 1};
    for (const Vec2 marking : tile.markings.pixels)
      tile.peak = std::max(tile.peak, marked(1.0F, pattern.accentShade, marking));
    tiles_.push_back(std::move(tile));
    return tiles_.size() - 1;
  }

  /// Gives it to the last material.
  void wear(const Print& print) {
    const size_t index = std::find(prints_.begin(), prints_.end(), print) - prints_.begin();
    if (index == prints_.size()) prints_.push_back(print);
    wearers_.emplace_back(baked_.size() - 1, index);
  }

  [[nodiscard]] image::SharedTexture textureOf(const Print& print) const {
    const image::Raster<Vec2>& markings = tiles_[print.tile].markings;
    image::Picture picture(markings.width, markings.height);
    std::ranges::transform(markings.pixels, picture.pixels.begin(),
                           [&](Vec2 marking) { return Vec4(marked(print.base, print.accent, marking), 1); });
    return std::make_shared<image::Texture>(picture, image::Encoding::Srgb);
  }

  std::vector<BakedMaterial> baked_;
  std::vector<Tile> tiles_;
  std::vector<Print> prints_;
  std::vector<std::pair<size_t, size_t>> wearers_;  ///< A material and its print.
};

}  // namespace

std::vector<BakedMaterial> bakeGrains(const std::vector<const scene::Material*>& materials) {
  return Baker().bake(materials);
}

}  // namespace backlot::formats
