// The `cel` shading: light in flat bands, with no noise to remove.
#pragma once

#include "render/kernel/path.h"

namespace backlot::render::kernel {

/// A style's bands, and the light that fills a scene's shadows.
struct Cel {
  Vec3 fill{0};
  Vec3 shadowTint{1};     ///< Of the fill where no light falls.
  float halfTone = 0.3F;  ///< The share of a light that waits for the second band.
  float softness = 0.015F;
  float rim = 0;
  Vec3 toRim{0, 1, 0};  ///< Where the rim light comes from.
  Vec3 rimColor{1};
  float leastToShadow = 0.14F;  ///< The share of a point's light from which a lamp casts a shadow there.
};

/// 0 below `edge` and 1 above it, with a hair of softness.
PORTABLE float past(const Cel& cel, float edge, float x) { return saturate((x - edge) * (0.5F / cel.softness) + 0.5F); }

/// The share of a light that a surface shows, when it falls at this cosine.
PORTABLE float banded(const Cel& cel, float cosine, float backlight) {
  const float lit = past(cel, 0.08F, cosine);
  return (0.85F - cel.halfTone) * lit + cel.halfTone * past(cel, 0.5F, cosine) + (1 - lit) * 0.5F * backlight;
}

/// The same for a lamp, which is banded later, with all the others. It fades a little with the cosine, so that its pool
/// is round and a form under it turns.
PORTABLE float wrapped(const Cel& cel, float cosine, float backlight) {
  const float lit = past(cel, 0.05F, cosine);
  return lit * (0.3F + 0.7F * cosine) + (1 - lit) * 0.4F * backlight;
}

/// The same hue, with its brightness brought to the nearest of a few levels above `dimmest`.
PORTABLE Vec3 pooled(const Cel& cel, Vec3 light, float dimmest) {
  constexpr float kStopsPerBand = 1.25F;
  const float brightness = luminance(light);
  if (brightness <= 0) return Vec3(0);
  const float bands = std::log2(1 + brightness / dimmest) / kStopsPerBand;
  const auto whole = static_cast<float>(floorToInt(bands));
  const float level = whole + past(cel, 0.5F, bands - whole);
  return light * (dimmest * (std::exp2(level * kStopsPerBand) - 1) / brightness);
}

/// What the lights give one surface, as the white that it would show.
struct CelLight {
  Vec3 washes{0};  ///< From suns.
  Vec3 lamps{0};
  Vec3 glint{0};
};

/// Whether a light from this way makes a highlight. On a flat face that would be a great blot.
PORTABLE bool glints(const Surface& surface, Vec3 view, const Arrival& arrival) {
  const surface::Principled& inputs = surface.inputs;
  const float roughness =
      glm::max(inputs.coatWeight > 0.5F ? glm::min(inputs.coatRoughness, inputs.roughness) : inputs.roughness, 0.12F);
  return roughness < 0.4F && surface.curvature > 0.5F && arrival.spread < 0.15F &&
         glm::dot(surface.normal, unitOr(view + arrival.direction, view)) > 1 - 0.035F * roughness;
}

/// A pale edge, and on flat panes the slanting streaks that say glass.
PORTABLE Vec3 celGlass(const Cel& cel, const Surface& surface, Vec3 view) {
  const float edge = past(cel, 0.6F, 1 - glm::dot(surface.normal, view));
  const float along = 0.8F * (surface.position.x + surface.position.y + surface.position.z);
  const float stripe = along - static_cast<float>(floorToInt(along));
  const float streak = surface.curvature < 0.5F ? past(cel, 0, 0.09F - std::abs(stripe - 0.3F)) +
                                                      past(cel, 0, 0.02F - std::abs(stripe - 0.47F))
                                                : 0;
  return cel.fill * glm::mix(Vec3(1), surface.inputs.baseColor, 0.6F) *
         (0.03F + 0.3F * edge + 0.1F * streak + square(surface.inputs.roughness));
}

/// Its colour, with the layers over it that are drawn as bands.
PORTABLE Vec3 celColor(const Cel& cel, const Surface& surface, Vec3 view) {
  const surface::Principled& inputs = surface.inputs;
  const float cosine = glm::dot(surface.normal, view);
  Vec3 color = inputs.baseColor * glm::mix(Vec3(1), inputs.coatTint, inputs.coatWeight);
  if (inputs.sheenWeight > 0)
    color = glm::mix(color, inputs.sheenTint, 0.3F * inputs.sheenWeight * past(cel, 0.55F, 1 - cosine));
  if (const float film = inputs.iridescence + (inputs.thinFilmThickness > 0 ? 0.3F : 0); film > 0)
    color = glm::mix(color, iridescentColor(surface, static_cast<float>(floorToInt(6 * cosine)) / 6),
                     0.7F * saturate(film));
  if (inputs.metallic == 0) return color;
  // A metal shows the dark ground, a darker horizon and the bright sky.
  const float up = glm::reflect(-view, surface.normal).y;
  const float sharp = 1 - inputs.roughness;
  const float mirrored = 0.55F + 0.45F * past(cel, -0.12F, up) +
                         sharp * (0.35F * past(cel, 0.55F, up) - 0.25F * past(cel, 0, 0.12F - std::abs(up + 0.24F)));
  return color * glm::mix(1.0F, mirrored, inputs.metallic);
}

/// Takes the path to `surface`, and through it as far as it is glass or cut away.
PORTABLE void shadeCel(const World& world, const Cel& cel, Path& path, const Surface& surface, const CelLight& light) {
  crossAir(world, path, surface);
  const Vec3 view = -path.ray.direction;
  if (surface.isSky) {
    path.light += path.throughput * skySeen(world.sky, path.ray.direction);
    path.isAlive = false;
    return;
  }
  const surface::Principled& inputs = surface.inputs;
  const Vec3 n = surface.normal;
  const float dimmest = glm::max(luminance(cel.fill), 1e-3F);
  // On a ceiling, pools run together into blots, so there the light is brushed in.
  const bool isCeiling = surface.faceNormal.y < -0.9F && surface.curvature == 0;
  const Vec3 direct = light.washes + (isCeiling ? light.lamps : pooled(cel, light.lamps, 0.6F * dimmest));
  // Tops are lighter than sides and sides than undersides, so that form reads even in shadow.
  const float form = 0.75F + 0.15F * past(cel, -0.4F, n.y) + 0.15F * past(cel, 0.35F, n.z + 0.3F * n.x) +
                     0.25F * past(cel, 0.55F, n.y);
  const Vec3 fill = cel.fill * form * glm::mix(cel.shadowTint, Vec3(1), saturate(luminance(direct) / (1.5F * dimmest)));
  // Only what is round gets a rim, or a floor would be one wherever it is seen at a slant.
  const float rim = cel.rim * saturate(surface.curvature - 0.7F) *
                    past(cel, 0.62F, (1 - glm::dot(n, view)) * saturate(0.5F + glm::dot(n, cel.toRim)));
  const Vec3 color = celColor(cel, surface, view);
  const Vec3 solid =
      color * (fill + direct) + cel.rimColor * glm::sqrt(color) * (rim * (dimmest + 0.3F * luminance(direct)));

  const float glass = surface.glass();
  const Vec3 glint = light.glint * glm::mix(Vec3(0.15F + 0.6F * glass), color, inputs.metallic);
  const Vec3 shown = path.throughput * inputs.alpha;
  path.light += shown * ((glass > 0 ? glm::mix(solid, celGlass(cel, surface, view), glass) : solid) + glint +
                         ownLight(surface, view));
  path.albedo += shown * (1 - glass) * color;
  path.normal = n;
  const Vec3 through = (1 - inputs.alpha) +
                       (glass > 0 ? inputs.alpha * glass * (1 - square(inputs.roughness)) * tintOf(inputs) : Vec3(0));
  goOn(path, surface, path.ray.direction, through);
  if (glass > 0) enterOrLeave(path, surface);
}

}  // namespace backlot::render::kernel
