// The `real` shading: one step of a path tracer.
#pragma once

#include "render/kernel/path.h"

namespace backlot::render::kernel {

constexpr int kMostShadowRays = 4;
constexpr float kSharpRoughness = 0.25F;

/// Light as it reaches the camera. Indirect light is held down.
PORTABLE Vec3 carried(const World& world, const Path& path, Vec3 light, bool isIndirect) {
  light *= path.throughput;
  const float peak = largest(light);
  return isIndirect && peak > world.brightestBounce ? light * (world.brightestBounce / peak) : light;
}

/// Veach's power heuristic: the share of a sample that was drawn with density `own`.
PORTABLE float shareAgainst(float own, float other) { return 1 / (1 + square(other / own)); }

/// What chance gives one step of a path. Each part is drawn for a whole wave before the next, which is quicker than one
/// long chain for each path.
struct Draw {
  Vec4 forLight{0};   ///< Which light, where on it, and whether the surface is there at all.
  Vec4 forBounce{0};  ///< Which way, by which lobe, and whether the path goes on.
  Choice local;
};

PORTABLE void drawNumbers(const World& world, const Path& path, Draw& draw) {
  const auto dimension = static_cast<uint32_t>(1 + 2 * (path.bounce + path.crossings));
  draw.forLight = path.sampler.point(world.tables, dimension);
  draw.forBounce = path.sampler.point(world.tables, dimension + 1);
}

PORTABLE Receiver receiverOf(const Surface& surface) {
  return {surface.position, surface.normal, surface.inputs.backlight};
}

PORTABLE void drawLight(const World& world, const Surface& surface, Draw& draw) {
  if (!surface.isSky) draw.local = chooseLocal(world, receiverOf(surface), draw.forLight.x);
}

/// Gathers the light that one surface gets straight from the lights.
template <class Scattering>
class DirectLight {
 public:
  /// With `onlyLamps`, whatever a ray could meet is left for rays to find.
  PORTABLE DirectLight(const World& world, const Path& path, const Surface& surface, const Scattering& bsdf,
                       bool onlyLamps)
      : world_(world), path_(path), surface_(surface), bsdf_(bsdf), onlyLamps_(onlyLamps) {}

  /// Writes up to kMostShadowRays, and returns how many.
  PORTABLE int sample(const Draw& draw, ShadowRay* shadows) {
    const float pick = draw.forLight.x;
    const Vec2 u(draw.forLight.y, draw.forLight.z);
    shadows_ = shadows;
    fate_ = static_cast<float>(mixBits(static_cast<uint32_t>(draw.forLight.w * 0x1p24F)) >> 8U) * 0x1p-24F;
    const Receiver receiver = receiverOf(surface_);
    add(draw.local, u);
    if (world_.suns.count > 0) add(chooseSun(world_.suns, receiver, pick), u);
    // A film lamp is kept out of a mirror, which it would fill.
    const bool isAMirror = surface_.inputs.metallic > 0.5F && surface_.inputs.roughness < 0.1F;
    if (world_.filmLamps.count > 0 && !path_.wasDiffuse && !isAMirror)
      add(chooseSun(world_.filmLamps, receiver, pick), u);
    if (world_.sky.sums != nullptr) {
      const Vec3 direction = towardPicture(world_.sky, u);
      add({direction, world_.switches.shadows ? kFar : 0, skyLight(world_.sky, direction), 0,
           pictureDensity(world_.sky, direction)},
          1, portalDensity(world_, receiver, direction));
    }
    return static_cast<int>(shadows_ - shadows);
  }

 private:
  PORTABLE void add(const Choice& choice, Vec2 u) {
    if (choice.light == nullptr) return;
    const bool isPortal = choice.light->kind == LightKind::Portal;
    if (world_.onlySoftLight && path_.bounce == 0 && !isPortal) return;
    const Arrival arrival = arrivalFrom(world_, *choice.light, surface_.position, u);
    add(arrival, choice.chance, isPortal ? pictureDensity(world_.sky, arrival.direction) : 0);
  }

  /// `elsewhere` is the density with which another light sample could have found the same light.
  PORTABLE void add(const Arrival& arrival, float chance, float elsewhere) {
    const bool canBeMet = arrival.density > 0;
    const bool isInFront = glm::dot(arrival.direction, surface_.faceNormal) > 0;
    if (largest(arrival.light) == 0 || (canBeMet && onlyLamps_) || (!isInFront && surface_.inputs.backlight == 0))
      return;
    const Response response = bsdf_.toward(arrival.direction, arrival.spread);
    const float density = chance * arrival.density + elsewhere;
    const float weight = canBeMet ? shareAgainst(density, response.density) / density : 1 / chance;
    const Vec3 light = carried(world_, path_, response.light * arrival.light * weight, path_.bounce > 0);
    // Russian roulette again: light that would add little to what the path has is seldom worth a ray.
    constexpr float kWorthARay = 0.25F;
    const float survival = glm::min(largest(light) / (kWorthARay * largest(path_.light) + 1e-20F), 1.0F);
    if (fate_ < survival)
      *shadows_++ = {{liftedOff(surface_, arrival.direction), arrival.direction, arrival.distance}, light / survival};
  }

  const World& world_;
  const Path& path_;
  const Surface& surface_;
  const Scattering& bsdf_;
  bool onlyLamps_;
  ShadowRay* shadows_ = nullptr;
  float fate_ = 0;
};

PORTABLE void endInSky(const World& world, Path& path, float clear) {
  path.isAlive = false;
  const Vec3 direction = path.ray.direction;
  if (path.bounce > 0) {
    const float byLights = pictureDensity(world.sky, direction) + portalDensity(world, path.from, direction);
    const float share = path.density > 0 ? shareAgainst(path.density, byLights) : 1;
    path.light += carried(world, path, skyLight(world.sky, direction) * share, path.bounce > 1);
  } else if (!world.onlySoftLight) {
    const Vec3 seen = skySeen(world.sky, direction);
    path.light += path.throughput * seen;
    if (!path.isFrosted) path.albedo = glm::min(glm::mix(world.air.fogColor, seen, clear), 1.0F);
  }
}

PORTABLE void addOwnLight(const World& world, Path& path, const Surface& surface) {
  if (world.onlySoftLight && path.bounce <= 1) return;
  if (path.bounce == 0 || (path.isSharp && surface.light < 0)) {
    path.light += carried(world, path, ownLight(surface, -path.ray.direction), path.bounce > 0);
  } else if (surface.light >= 0) {
    const Light& light = world.locals.items[surface.light];
    const float byLights = chanceOf(world, light, path.from) * flatDensity(light, path.ray.direction, path.sinceBounce);
    const float share = path.density > 0 ? shareAgainst(path.density, byLights) : 1;
    path.light += carried(world, path, (path.isSharp ? surface.emission() : light.strength) * share, path.bounce > 1);
  } else if (surface.inputs.emissionStrength > 0 && !surface.isLampFace) {
    path.light += carried(world, path, surface.emission(), true);
  }
}

/// `direction`, mirrored in the face if need be, so that it leaves on the side that it was meant to.
PORTABLE Vec3 keptTo(float side, const Surface& surface, Vec3 direction) {
  return side * glm::dot(direction, surface.faceNormal) >= 0 ? direction : glm::reflect(direction, surface.faceNormal);
}

/// Returns how many shadow rays were written.
PORTABLE int shadeGlass(const World& world, Path& path, const Surface& surface, const Draw& draw, ShadowRay* shadows) {
  const Vec4 u = draw.forBounce;
  const surface::Principled& glass = surface.inputs;
  // After a rough bounce, a ray goes through glass as a shadow ray does, so that the two agree and neither sparkles.
  if (path.wasDiffuse) {
    goOn(path, surface, path.ray.direction, tintOf(glass));
    enterOrLeave(path, surface);
    return 0;
  }
  if (path.bounce == 0 && !path.isFrosted && glass.roughness > 0.15F) {
    path.albedo = glass.baseColor;
    path.normal = surface.normal;
    path.isFrosted = true;
  }
  int count = 0;
  if (path.bounce == 0 && path.crossings < 2 && (!surface.isBack || glass.isThin)) {
    Surface highlight = surface;
    highlight.inputs.baseColor = Vec3(0);
    highlight.inputs.metallic = 0;
    const Bsdf bsdf(world.tables, highlight, -path.ray.direction);
    count = DirectLight(world, path, highlight, bsdf, true).sample(draw, shadows);
  }
  if (glass.dispersion > 0 && !glass.isThin && path.spectrum < 0) {
    path.spectrum = u.w;
    path.throughput *= spectralColor(path.spectrum);
  }
  const float ior = path.spectrum < 0 ? glass.ior : iorAt(glass, path.spectrum);
  const Crossing crossing = crossGlass(surface, path.ray.direction, ior, {u.x, u.y}, u.z);
  goOn(path, surface, keptTo(crossing.isThrough ? -1 : 1, surface, crossing.direction), crossing.weight);
  if (crossing.isThrough) enterOrLeave(path, surface);
  path.isGlimpse |= path.bounce == 0 && !crossing.isThrough && (glass.isThin || !surface.isBack);
  path.isBent |= !crossing.isThrough || !glass.isThin || glass.roughness > 0.1F;
  path.isSharp &= glass.roughness < kSharpRoughness;
  path.spread += 0.3F * square(glass.roughness);
  if (!crossing.isThrough) path.density = 0;
  if (!crossing.isThrough && !surface.isBack && !world.switches.reflections) path.ray.length = 0;
  return count;
}

PORTABLE void bounce(const World& world, Path& path, const Surface& surface, const Scatter& scatter, float fate) {
  constexpr float kRoughEnough = 0.55F;  // A gloss this rough shows no more detail than a matte surface does.
  const Vec3 direction = keptTo(1, surface, scatter.direction);
  path.ray = {liftedOff(surface, direction), direction, scatter.isDiffuse || world.switches.reflections ? kFar : 0};
  path.throughput *= scatter.weight;
  path.spread += 0.5F * square(scatter.roughness);
  path.from = receiverOf(surface);
  path.density = scatter.density;
  path.sinceBounce = 0;
  path.isSharp &= scatter.roughness < kSharpRoughness;
  path.wasDiffuse |= scatter.roughness > kRoughEnough;
  ++path.bounce;
  // Russian roulette. Ending paths sooner than this adds more noise than it saves time.
  const float carrying = largest(path.throughput);
  const float survival =
      path.isSharp && path.bounce == 1 ? 1 : glm::clamp(3 * carrying, path.bounce > 1 ? 0.0F : 0.5F, 1.0F);
  path.isAlive = carrying > 0 && fate < survival;
  if (path.isAlive) path.throughput /= survival;
}

template <class Scattering>
PORTABLE int shadeOpaque(const World& world, Path& path, const Surface& surface, const Scattering& bsdf,
                         const Draw& draw, ShadowRay* shadows) {
  const int count = DirectLight(world, path, surface, bsdf, false).sample(draw, shadows);
  bounce(world, path, surface, bsdf.sample(draw.forBounce, draw.forBounce.z), draw.forBounce.w);
  return count;
}

/// Takes the path to `surface`, and on from it. Writes up to kMostShadowRays to `shadows`, and returns how many.
PORTABLE int shadeReal(const World& world, Path& path, const Surface& surface, const Draw& draw, ShadowRay* shadows) {
  constexpr float kAmbientReachM = 1.2F;
  const Vec3 before = path.throughput;
  const float clear = crossAir(world, path, surface);
  const auto addAmbient = [&] {
    if (path.bounce != 1) return;
    path.light += before * world.ambient * (world.switches.occlusion ? saturate(path.sinceBounce / kAmbientReachM) : 1);
  };
  if (surface.isSky) {
    addAmbient();
    endInSky(world, path, clear);
    return 0;
  }

  if (draw.forLight.w >= surface.inputs.alpha) {
    goOn(path, surface, path.ray.direction, Vec3(1));
    return 0;
  }
  addOwnLight(world, path, surface);
  if (draw.forLight.w < surface.inputs.alpha * surface.glass()) return shadeGlass(world, path, surface, draw, shadows);
  addAmbient();
  // This ray was only looking for the sky and for what glows.
  if (path.bounce > world.bounces || (path.wasDiffuse && !world.switches.bounceLight)) {
    path.isAlive = false;
    return 0;
  }

  if (path.wasDiffuse) return shadeOpaque(world, path, surface, Matte(surface), draw, shadows);
  const Bsdf bsdf(world.tables, surface, -path.ray.direction);
  if (path.bounce == 0 && !path.isFrosted) {
    path.albedo = glm::min(glm::mix(world.air.fogColor, bsdf.albedo() + surface.emission(), clear), 1.0F);
    path.normal = surface.normal;
  }
  return shadeOpaque(world, path, surface, bsdf, draw, shadows);
}

}  // namespace backlot::render::kernel
