#include "prop/bake.h"

#include <algorithm>

#include "base/parallel.h"
#include "image/codec.h"
#include "image/filling.h"
#include "prop/unwrap.h"
#include "scene/maps.h"

namespace backlot::prop {
namespace {

using geometry::Face;
using geometry::Mesh;
using geometry::Spot;
using image::Picture;

constexpr float kSpillPx = 2;  // A chart is painted this far past its edge.

/// For each texel, the nearest point of the mesh, with its distance in texels.
image::Raster<Spot> spotsOf(const Mesh& mesh, int sidePx) {
  Mesh flat{.faces = mesh.faces};
  for (const Vec2 uv : mesh.uvs) flat.positions.emplace_back(uv * static_cast<float>(sidePx), 0);
  const geometry::FaceTree tree(flat);
  image::Raster<Spot> spots(sidePx, sidePx, Spot{.distance = kSpillPx});
  inParallel(sidePx, [&](int y) {
    for (int x = 0; x < sidePx; ++x) {
      const std::optional<Spot> spot = tree.nearest(Vec3(Vec2(x, y) + 0.5F, 0), kSpillPx);
      if (!spot) continue;
      spots.at(x, y) = *spot;
      spots.at(x, y).point = geometry::valueAt(mesh.positions, mesh.faces[spot->face], spot->weights);
    }
  });
  return spots;
}

class Baker {
 public:
  Baker(const Mesh& coarse, const model::Model& source, const geometry::FaceTree& sourceTree, int sidePx, float reachM)
      : laid_(unwrapped(coarse, sidePx)),
        own_(laid_.mesh),
        source_(source),
        sourceTree_(sourceTree),
        reachM_(reachM),
        isPainted_(sidePx, sidePx) {
    for (const scene::Material& material : source.materials)
      glow_ = std::max(glow_, material.inputs.emissionStrength * largest(material.inputs.emissionColor));
    pictures_.assign(glow_ > 0 ? 4 : 3, Picture(sidePx, sidePx));
    const image::Raster<Spot> spots = spotsOf(laid_.mesh, sidePx);
    inParallel(sidePx, [&](int y) {
      for (int x = 0; x < sidePx; ++x) {
        if (spots.at(x, y).distance < kSpillPx) paint(x, y, spots.at(x, y));
      }
    });
  }

  model::Model take() {
    using scene::Input;
    constexpr std::array kInputs{Input::BaseColor, Input::Normal, Input::MetallicRoughness, Input::Emission};
    scene::Material material{.name = "baked", .inputs = {.baseColor = Vec3(1), .metallic = 1, .roughness = 1}};
    material.inputs.emissionStrength = glow_;
    material.maps.resize(pictures_.size());
    inParallel(pictures_.size(), [&](int p) {
      const Input input = kInputs.at(p);
      const bool isColor = input == Input::BaseColor || input == Input::Emission;
      pictures_[p] = image::filled(pictures_[p], isPainted_);  // So that the smaller mips take no stray colour.
      auto texture =
          std::make_shared<image::Texture>(pictures_[p], isColor ? image::Encoding::Srgb : image::Encoding::Linear);
      if (input == Input::Normal) {  // A JPEG's blocks would show in highlights.
        image::Raster<uint32_t> texels(pictures_[p].width, pictures_[p].height);
        std::copy_n(texture->texels().data, texels.pixels.size(), texels.pixels.begin());
        texture = std::make_shared<image::Texture>(image::encodePng(texels), "", image::Encoding::Linear);
      }
      material.maps[p] = {input, texture, Mat3(1), image::Wrap::Clamp, image::Wrap::Clamp};
    });
    for (Face& face : laid_.mesh.faces) face = {face.corners};
    return {std::move(laid_.mesh), {std::move(material)}};
  }

 private:
  /// What is seen from outside, looking in along the normal. The look starts short of any other part that is in the
  /// way.
  [[nodiscard]] Spot sourceAt(Vec3 point, Vec3 normal, Vec3 faceNormal) const {
    const std::optional<Spot> other = own_.hit(point + 0.02F * reachM_ * faceNormal, normal, 2 * reachM_);
    const float out = other ? other->distance / 2 : reachM_;
    const std::optional<Spot> seen = sourceTree_.hit(point + out * normal, -normal, out + reachM_);
    return seen ? *seen : sourceTree_.nearest(point).value_or(Spot());
  }

  void paint(int x, int y, const Spot& spot) {
    constexpr float kLeastUp = 0.3F;  // A normal that leans further is of some other face.
    const Mesh& mesh = laid_.mesh;
    const Face& face = mesh.faces[spot.face];
    const Vec3 faceNormal = unitOr(areaVector(mesh, face), {0, 1, 0});
    const Vec3 normal = unitOr(geometry::valueAt(mesh.normals, face, spot.weights), faceNormal);
    const model::Look look = model::lookAt(source_, sourceAt(spot.point, normal, faceNormal), laid_.texelM);
    const auto [first, second] = scene::sidesOf(mesh.uvs, face.corners);
    Vec3 bent = look.normal * scene::tangentsOf(first, second, scene::sidesOf(mesh.positions, face.corners), normal);
    if (bent.z < 0) bent = -bent;
    bent = glm::normalize(Vec3(bent.x, bent.y, std::max(bent.z, kLeastUp)));
    isPainted_.at(x, y) = 1;
    pictures_[0].at(x, y) = {look.inputs.baseColor, 1};
    pictures_[1].at(x, y) = {0.5F + 0.5F * bent, 1};
    pictures_[2].at(x, y) = {1, look.inputs.roughness, look.inputs.metallic, 1};
    if (glow_ > 0) pictures_[3].at(x, y) = {look.inputs.emissionColor * look.inputs.emissionStrength / glow_, 1};
  }

  Unwrapped laid_;
  geometry::FaceTree own_;
  const model::Model& source_;
  const geometry::FaceTree& sourceTree_;
  float reachM_;
  float glow_ = 0;  ///< The brightest.
  std::vector<Picture> pictures_;
  image::Raster<float> isPainted_;
};

}  // namespace

model::Model baked(const Mesh& coarse, const model::Model& source, const geometry::FaceTree& sourceTree, int sidePx,
                   float reachM) {
  return Baker(coarse, source, sourceTree, sidePx, reachM).take();
}

}  // namespace backlot::prop
