// How an opaque surface scatters light: a sheen over a coat over a gloss over a diffuse base.
#pragma once

#include "render/kernel/fresnel.h"
#include "render/kernel/microfacet.h"

namespace backlot::render::kernel {

struct Response {
  Vec3 light{0};      ///< Sent toward the viewer for unit light from one way, cosine included.
  float density = 0;  ///< With which `sample` gives that way.
};

struct Scatter {
  Vec3 direction{0};
  Vec3 weight{0};  ///< Black ends the path.
  float density = 0;
  float roughness = 1;  ///< Of the lobe that was drawn.
  bool isDiffuse = true;
};

/// Any surface, as a path sees it after a rough bounce: it gives out about the same light in all, evenly. A highlight
/// seen that way would only be a firefly.
class Matte {
 public:
  PORTABLE explicit Matte(const Surface& surface) : normal_(surface.normal), backlight_(surface.inputs.backlight) {
    constexpr float kMeanGloss = 0.055F;  // Of an index of 1.5, over the angles that light comes from.
    const surface::Principled& inputs = surface.inputs;
    const Vec3 base = inputs.baseColor * glm::mix(Vec3(1), inputs.coatTint, inputs.coatWeight);
    albedo_ =
        glm::mix(base, Vec3(1), kMeanGloss * (2 * inputs.specularIorLevel * (1 - inputs.metallic) + inputs.coatWeight));
  }

  [[nodiscard]] PORTABLE Response toward(Vec3 light, float /*spread*/) const {
    const float density = glm::dot(normal_, light) * kOverPi;
    return {albedo_ * glm::max(density, -backlight_ * density), glm::max(density, 0.0F)};
  }

  [[nodiscard]] PORTABLE Scatter sample(Vec2 u, float /*lobe*/) const {
    const Vec3 local = onHemisphere(u);
    return {frameAbout(normal_) * local, albedo_, local.z * kOverPi};
  }

 private:
  Vec3 normal_;
  float backlight_;
  Vec3 albedo_{0};
};

/// Each layer passes on what it does not reflect, and a rough gloss gets back what it loses between its facets
/// (Turquin, "Practical multiple scattering compensation", 2019), so that white stays white.
class Bsdf {
 public:
  PORTABLE Bsdf(const Tables& tables, const Surface& surface, Vec3 toViewer)
      : normal_(surface.normal),
        view_(toViewer),
        cosView_(glm::clamp(glm::dot(normal_, view_), 1e-3F, 1.0F)),
        inputs_(surface.inputs),
        gloss_(inputs_.roughness) {
    Vec3 under(1);
    const Vec3 sheenAlbedo = inputs_.sheenWeight > 0 ? addSheen(tables, under) : Vec3(0);
    const float coatAlbedo = inputs_.coatWeight > 0 ? addCoat(tables, under) : 0;
    const Vec3 glossAlbedo = addGloss(tables, surface, under);
    diffuse_ = under * inputs_.baseColor;
    albedo_ = diffuse_ + glossAlbedo + sheenAlbedo + coatAlbedo;
    const float whole = glm::max(luminance(albedo_), 1e-9F);
    glossChance_ = luminance(glossAlbedo) / whole;
    coatChance_ = coatAlbedo / whole;
  }

  /// All the light that it sends toward the viewer under an even white sky.
  [[nodiscard]] PORTABLE Vec3 albedo() const { return albedo_; }

  /// `spread` is the light's angular radius.
  [[nodiscard]] PORTABLE Response toward(Vec3 light, float spread = 0) const {
    const float cosLight = glm::dot(normal_, light);
    if (cosLight <= 0) return {diffuse_ * (inputs_.backlight * -cosLight * kOverPi), 0};
    Response response{diffuse_ * (cosLight * kOverPi), (1 - glossChance_ - coatChance_) * cosLight * kOverPi};
    if (glossChance_ + coatChance_ + sheen_.g == 0) return response;

    const Vec3 half = unitOr(light + view_, normal_);
    const float cosHalf = glm::dot(normal_, half);
    const float grazing = fifthPower(1 - saturate(glm::dot(view_, half)));
    const auto add = [&](Ggx lobe, float chance, Vec3 reflectance) {
      const float visible = lobe.density(cosHalf, spread) / lobe.masking(cosView_);
      response.light += reflectance * (visible * cosLight / lobe.masking(cosLight));
      response.density += chance * visible / 2;
    };
    add(gloss_, glossChance_, glm::mix(facing_, edge_, grazing));
    if (coatChance_ > 0) add(Ggx(inputs_.coatRoughness), coatChance_, Vec3(glm::mix(coat_.x, coat_.y, grazing)));
    if (largest(sheen_) > 0) response.light += sheen_ * sheenLobe(inputs_.sheenRoughness, cosView_, cosLight, cosHalf);
    return response;
  }

  [[nodiscard]] PORTABLE Scatter sample(Vec2 u, float lobe) const {
    const Mat3 frame = frameAbout(normal_);
    Scatter scatter;
    if (lobe < glossChance_ + coatChance_) {
      scatter.roughness = lobe < glossChance_ ? inputs_.roughness : inputs_.coatRoughness;
      scatter.isDiffuse = false;
      const Vec3 view(glm::dot(view_, frame[0]), glm::dot(view_, frame[1]), cosView_);
      scatter.direction = glm::reflect(-view_, frame * Ggx(scatter.roughness).visibleFacet(view, u));
    } else {
      scatter.direction = frame * onHemisphere(u);
    }
    const Response response = toward(scatter.direction);
    scatter.density = response.density;
    if (response.density > 0) scatter.weight = response.light / response.density;
    return scatter;
  }

 private:
  // Each of these takes its share from `under`, the light that reaches the next layer, and returns its own albedo.

  PORTABLE Vec3 addSheen(const Tables& tables, Vec3& under) {
    const float white = albedoAt(tables, inputs_.sheenRoughness, cosView_).z;
    sheen_ = inputs_.sheenTint * (inputs_.sheenWeight / glm::max(white, 1.0F));
    under *= 1 - largest(sheen_) * white;
    return sheen_ * white;
  }

  PORTABLE float addCoat(const Tables& tables, Vec3& under) {
    const Vec2 coat = inputs_.coatWeight * Vec2(facingReflectance(inputs_.coatIor), 1);
    const float albedo = glm::dot(coat, Vec2(albedoAt(tables, inputs_.coatRoughness, cosView_)));
    const float reaching = under.g;
    coat_ = reaching * coat;
    under *= (1 - albedo) * glm::mix(Vec3(1), inputs_.coatTint, inputs_.coatWeight);
    return reaching * albedo;
  }

  PORTABLE Vec3 addGloss(const Tables& tables, const Surface& surface, Vec3& under) {
    const Vec3 shares = albedoAt(tables, inputs_.roughness, cosView_);
    const float level = glm::min(2 * inputs_.specularIorLevel * facingReflectance(inputs_.ior), 1.0F);
    Vec3 facing = glm::min(level * inputs_.specularTint, 1.0F);
    Vec3 edge(saturate(50 * level));
    Vec3 metal = inputs_.baseColor;
    if (inputs_.thinFilmThickness > 0) {
      facing = edge = filmReflectance(cosView_, inputs_.thinFilmThickness, inputs_.thinFilmIor, Vec3(inputs_.ior));
    }
    if (inputs_.thinFilmThickness > 0 && inputs_.metallic > 0) {
      const Vec3 root = glm::sqrt(glm::min(metal, 0.98F));
      metal = filmReflectance(cosView_, inputs_.thinFilmThickness, inputs_.thinFilmIor, (1.0F + root) / (1.0F - root));
    }
    if (inputs_.iridescence > 0) {
      const Vec3 hue = iridescentColor(surface, cosView_);
      facing = glm::mix(facing, 0.7F * hue, inputs_.iridescence);
      metal = glm::mix(metal, hue, inputs_.iridescence);
    }
    const float lost = 1 / (shares.x + shares.y) - 1;
    const Vec3 plain = under * (1 - inputs_.metallic) * (1.0F + facing * lost);
    const Vec3 metallic = under * inputs_.metallic * (1.0F + metal * lost);
    facing_ = plain * facing + metallic * metal;
    edge_ = plain * edge + metallic * inputs_.specularTint;
    under *= (1 - inputs_.metallic) * (1 - largest((1.0F + facing * lost) * (facing * shares.x + edge * shares.y)));
    return facing_ * shares.x + edge_ * shares.y;
  }

  Vec3 normal_;
  Vec3 view_;
  float cosView_;
  const surface::Principled& inputs_;
  Ggx gloss_;
  Vec3 facing_{0};  ///< With `edge_`, the gloss's reflectance head on and edge on.
  Vec3 edge_{0};
  Vec2 coat_{0};  ///< The coat's two.
  Vec3 sheen_{0};
  Vec3 diffuse_{0};
  Vec3 albedo_{0};
  float glossChance_ = 0;
  float coatChance_ = 0;
};

}  // namespace backlot::render::kernel
