#include "model/parts.h"

#include <algorithm>
#include <numeric>

#include "image/color.h"

namespace backlot::model {
namespace {

float difference(image::Color a, image::Color b) { return glm::distance(image::toOklab(a), image::toOklab(b)); }

std::string finishOf(const Part& part, const scene::Material& material) {
  const bool isClear = material.alphaMode == scene::AlphaMode::Blend && material.inputs.alpha < 1;
  if (isClear || material.inputs.transmissionWeight >= 0.5F) return "glass";
  if (part.metallic >= 0.5F) return "metal";
  return part.roughness < 0.25F ? "gloss" : (part.roughness < 0.6F ? "satin" : "matte");
}

/// A white picture with the same holes.
image::SharedTexture holesOf(const image::Texture& texture) {
  const image::Texels& texels = texture.texels();
  image::Raster<uint32_t> white(texels.width, texels.height);
  for (size_t i = 0; i < white.pixels.size(); ++i) white.pixels[i] = texels.data[i] | 0x00ffffffU;
  return std::make_shared<image::Texture>(std::move(white), image::Encoding::Srgb);
}

}  // namespace

std::vector<Part> partsOf(const Model& model) {
  // A triangle's middle, and a point toward each corner and each side.
  static const std::array<Vec2, 7> kPoints{{{1 / 3.F, 1 / 3.F},
                                            {0.12F, 0.12F},
                                            {0.76F, 0.12F},
                                            {0.12F, 0.76F},
                                            {0.44F, 0.12F},
                                            {0.12F, 0.44F},
                                            {0.44F, 0.44F}}};
  std::vector<Part> parts(model.materials.size());
  std::vector<float> weights(parts.size());
  for (uint32_t f = 0; f < model.mesh.faces.size(); ++f) {
    const geometry::Face& face = model.mesh.faces[f];
    const float area = glm::length(geometry::areaVector(model.mesh, face)) / 2;
    const bool hasHoles = model.materials[face.slot].alphaMode != scene::AlphaMode::Opaque;
    Part& part = parts[face.slot];
    part.areaM2 += area;
    for (const Vec2 at : kPoints) {
      const surface::Principled inputs =
          lookAt(model, {geometry::valueAt(model.mesh.positions, face, at), f, at}, std::sqrt(area / 28)).inputs;
      const float weight = area * (hasHoles ? std::max(inputs.alpha, 1e-3F) : 1);
      weights[face.slot] += weight;
      const float share = weights[face.slot] > 0 ? weight / weights[face.slot] : 0;
      part.color = glm::mix(part.color, inputs.baseColor, share);
      part.metallic = glm::mix(part.metallic, inputs.metallic, share);
      part.roughness = glm::mix(part.roughness, inputs.roughness, share);
    }
  }
  for (size_t p = 0; p < parts.size(); ++p) {
    parts[p].name = model.materials[p].name;
    parts[p].finish = finishOf(parts[p], model.materials[p]);
  }
  return parts;
}

Model withFewParts(Model model) {
  constexpr size_t kMostParts = 16;
  if (model.materials.size() <= kMostParts) return model;
  const std::vector<Part> parts = partsOf(model);
  std::vector<uint16_t> renamed(parts.size());
  std::iota(renamed.begin(), renamed.end(), 0);
  std::vector<uint16_t> kept = renamed;
  std::erase_if(kept, [&](uint16_t slot) { return !model.materials[slot].maps.empty(); });
  std::ranges::stable_sort(kept, std::greater(), [&](uint16_t slot) { return parts[slot].areaM2; });
  const size_t excess = std::min(parts.size() - kMostParts, std::max<size_t>(kept.size(), 1) - 1);
  const auto end = kept.end() - static_cast<ptrdiff_t>(excess);
  for (auto small = end; small != kept.end(); ++small) {
    renamed[*small] = *std::ranges::min_element(
        kept.begin(), end, {}, [&](uint16_t slot) { return difference(parts[slot].color, parts[*small].color); });
  }
  for (geometry::Face& face : model.mesh.faces) face.slot = renamed[face.slot];
  return tidiedSlots(std::move(model));
}

Snapped snapped(Model model, const Palette& palette) {
  const std::vector<Part> parts = partsOf(model);
  Vec2 areas(0);  // On the palette, and in all.
  for (size_t p = 0; p < parts.size(); ++p) {
    const Part& part = parts[p];
    scene::Material& material = model.materials[p];
    const auto [nearest, isSame] = palette.nearestTo(part.color);
    areas += part.areaM2 * Vec2(isSame ? 1 : 0, 1);
    material.inputs.baseColor = nearest;
    material.inputs.metallic = part.metallic;
    material.inputs.roughness = part.roughness;
    const bool hasHoles = isSheer(material);
    std::erase_if(material.maps, [&](const scene::Map& map) {
      if (map.input == scene::Input::Emission) material.inputs.emissionColor *= Vec3(map.texture->mean());
      return !hasHoles || map.input != scene::Input::BaseColor || map.texture->isOpaque();
    });
    for (scene::Map& map : material.maps) map.texture = holesOf(*map.texture);
  }
  model.mesh.colors.clear();
  if (std::ranges::all_of(model.materials, [](const scene::Material& one) { return one.maps.empty(); }))
    model.mesh.uvs.clear();
  return {std::move(model), areas.x / areas.y};
}

}  // namespace backlot::model
