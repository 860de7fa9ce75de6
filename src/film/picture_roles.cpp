// The layers that are made of a file of pixels or of SVG.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "artwork/depth_photo.h"
#include "artwork/svg.h"
#include "base/fence.h"
#include "film/drawn_roles.h"
#include "film/flat.h"
#include "image/codec.h"

namespace backlot::film {
namespace {

Path assetOf(const Field& name, const Workshop& workshop) {
  return pathIn(workshop.stock.sources.root / "assets", name);
}

image::Raster<float> nearnessOf(const Field& node, const Workshop& workshop) {
  static constexpr std::array<Named<bool>, 2> kNears{{{"white", true}, {"black", false}}};
  if (!node["depth"]) node.fail(R"(needs a "depth": a grey picture in which white is near)");
  const Path path = assetOf(node["depth"], workshop);
  const image::Print texels = image::decodeTexels(readFile(path), path);
  const bool isWhiteNear = node["near"].choice(kNears, true);
  image::Raster<float> nearness(texels.width, texels.height);
  for (size_t i = 0; i < texels.pixels.size(); ++i) {
    const float grey = luminance(image::colorOf(texels.pixels[i]));
    nearness.pixels[i] = saturate(isWhiteNear ? grey : 1 - grey);
  }
  return nearness;
}

}  // namespace

Role pictureRole(const Field& node, Workshop& workshop, const Reader& reader) {
  Flat flat(node, workshop, reader, "picture sizePx", {});
  const Path path = assetOf(node["picture"], workshop);
  artwork::Artwork picture = artwork::pictureArtwork(readFile(path), path, flat.canvas.padPx);
  const Vec2 scale = readSizePx(node["sizePx"], picture.sizePx / node["resolution"].number(1)) / picture.sizePx;
  picture.sizePx *= scale;
  picture.area = {picture.area.min * scale, picture.area.max * scale};
  flat.add("picture", picture);
  return std::move(flat).finish(picture);
}

Role svgRole(const Field& node, Workshop& workshop, const Reader& reader) {
  Flat flat(node, workshop, reader, "svg sizePx", {});
  const Path path = assetOf(node["svg"], workshop);
  const auto beside = [&](const std::string& name) {
    const Path& root = workshop.stock.sources.root;
    const Path file = path.parent_path() / name;
    if (!isInside(file, root))
      throw Error("asset.outside", fmt::format("{}: \"{}\" must be a file in the project", path.string(), name));
    return readFile(file);
  };
  const artwork::Artwork drawing =
      artwork::svgArtwork(readFile(path), path, beside, flat.canvas, readSizePx(node["sizePx"], Vec2(0)),
                          workshop.script.source.json().dump());
  flat.add("svg", drawing);
  return std::move(flat).finish(drawing);
}

/// The nearest slice is in the node's plane. Those behind are enlarged so that all line up from `fromM` in front.
Role photoRole(const Field& node, Workshop& workshop, const Reader& reader) {
  Flat flat(node, workshop, reader, "photo depth near slices deepM fromM", {});
  if (node["screen"].flag()) node["screen"].fail("is not for a photo in depth, which needs a camera");
  const Path path = assetOf(node["photo"], workshop);
  image::Print photo = image::decodeTexels(readFile(path), path);
  const Vec2 size(photo.width, photo.height);
  const image::Raster<float> nearness = nearnessOf(node, workshop);
  if (std::abs(ratio(nearness.width, nearness.height) * size.y / size.x - 1) > 0.03F)
    node["depth"].fail(fmt::format("is {} by {}, which is not the shape of the photo, {} by {}", nearness.width,
                                   nearness.height, size.x, size.y));
  const float widthM = node["widthM"].numberIn(1e-4F, 1e5F, size.x / 1000);
  const float fromM = node["fromM"].numberIn(1e-3F, 1e5F, 1.2F * widthM);
  const float deepM = node["deepM"].numberIn(0, 1e5F, fromM);
  int index = 0;
  for (const artwork::Slice& slice : artwork::slicesOf(std::move(photo), nearness, node["slices"].wholeIn(1, 24, 6))) {
    // A depth map holds one over the distance.
    const float distanceM = 1 / glm::mix(1 / (fromM + deepM), 1 / fromM, slice.nearness);
    const Vec2 half = size / 2.0F * (distanceM / fromM);
    flat.add(fmt::format("slice_{}", ++index),
             [look = Flat::Look{{slice.sheet},
                                {size / 2.0F - half, size / 2.0F + half},
                                (fromM - distanceM) * size.x / widthM}](auto&&... /*moment*/) { return look; });
  }
  return std::move(flat).finish({size});
}

Role pointerRole(const Field& node, Workshop& workshop, const Reader& reader) {
  return Flat(node, workshop, reader, "sizePx", {.isOnScreen = true})
      .finish({readSizePx(node["sizePx"], workshop.stock.screen.sizePx)});
}

}  // namespace backlot::film
