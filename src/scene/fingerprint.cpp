// Each struct is taken apart by a structured binding, so that a field added to one stops this file from compiling.
#include "scene/fingerprint.h"

#include <algorithm>

#include "base/hash.h"

namespace backlot::scene {
namespace {

uint64_t keyOf(const image::Texture& texture) {
  return hashOf(std::as_bytes(std::span(texture.texels().decoded, 256)), texture.key());
}
uint64_t keyOf(const image::Image& picture) { return hashOf(std::as_bytes(std::span(picture.pixels)), picture.width); }

bool goesByTime(const Scene& scene) {
  const Weather& weather = scene.air.weather;
  return scene.sky.clouds + scene.air.haze.density * scene.air.haze.smoke + weather.rain + weather.snow +
                 weather.fogBanks + weather.windMps >
             0 ||
         std::ranges::any_of(scene.materials, [](const Material& material) { return material.sea.has_value(); });
}

}  // namespace

template <class Value>
void Fingerprint::add(const std::optional<Value>& value) {
  addPlain(value.has_value());
  if (value) addPlain(*value);
}

template <class Value>
void Fingerprint::add(const std::vector<Value>& values) {
  add(std::string_view(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)));
}

template <class Picture>
void Fingerprint::add(const std::shared_ptr<const Picture>& picture) {
  if (!picture) return addPlain(uint64_t{0});
  const auto [known, isNew] = pictures_.try_emplace(picture);
  if (isNew) known->second = keyOf(*picture);
  addPlain(known->second);
}

void Fingerprint::add(std::string_view text) {
  addPlain(text.size());
  bytes_ += text;
}

void Fingerprint::add(const Layer& layer) {
  const auto& [sheet, effect, sizePx, opacity, blurPx, bright, isLit, isOnScreen, isOpaque] = layer;
  addPlain(sheet ? sheet->key : effect->key(), sizePx, opacity, blurPx, bright, isLit, isOnScreen, isOpaque);
}

void Fingerprint::add(const Pass& pass) {
  const auto& [name, stage, shader, opacity, into, scale] = pass;
  addPlain(stage, shader->key(), opacity, scale);
  add(name);
  add(into);
}

void Fingerprint::addFinish(const Scene& scene) {
  const auto& [sizePx, passes, finish] = scene.screen;
  addPlain(sizePx, finish.has_value());
  add(joined(finish.value_or(Names())));
  for (const Pass& pass : passes) add(pass);
  const std::vector<Mat4> transforms = worldTransforms(scene);
  for (size_t n = 0; n < scene.nodes.size(); ++n) {
    const Node& node = scene.nodes[n];
    if (!node.layer || !node.layer->isOnScreen) continue;
    addPlain(transforms[n], node.tint);
    add(*node.layer);
  }
}

void Fingerprint::add(const Node& node, const Mat4& inTheWorld) {
  const auto& [name, parent, transform, mesh, materials, sockets, piece, role, tint, moves, lods, body, layer, solid] =
      node;
  addPlain(parent, moves, role == "shell", role == "backdrop", mesh ? mesh->key : 0);
  if (!mesh) return;
  addPlain(lods.size(), inTheWorld, transform, tint, solid ? solid->distance->key() + solid->cells : 0,
           layer != nullptr);
  if (layer) add(*layer);
  add(materials);
  for (const Lod& lod : lods) addPlain(lod.mesh->key, lod.minScreenHeight);
}

void Fingerprint::add(const surface::Principled& inputs) {
  // All are floats but one, whose padding is skipped.
  static_assert(offsetof(surface::Principled, attenuationColor) ==
                offsetof(surface::Principled, isThin) + sizeof(float));
  const std::string_view bytes(reinterpret_cast<const char*>(&inputs), sizeof(inputs));
  bytes_.append(bytes.substr(0, offsetof(surface::Principled, isThin) + 1))
      .append(bytes.substr(offsetof(surface::Principled, attenuationColor)));
}

void Fingerprint::add(const Material& material) {
  const auto& [name, inputs, grain, sea, maps, projection, normalStrength, alphaMode, alphaCutoff, isBeam, translucency,
               isLampFace, shader, print] = material;
  const auto& [pattern, scale, accent, vary] = grain;
  const auto& patterns = surface::patterns();
  add(inputs);
  addPlain(std::ranges::find(patterns, pattern.at, [](const auto& one) { return one.second.at; }) - patterns.begin(),
           scale, vary);
  add(accent);
  add(print);
  addPlain(shader ? shader->key() : 0);
  add(sea);
  addPlain(maps.size(), projection, normalStrength, alphaMode, alphaCutoff, isBeam, translucency, isLampFace);
  for (const auto& [input, texture, transform, wrapU, wrapV] : maps) {
    addPlain(input, transform, wrapU, wrapV);
    add(texture);
  }
}

void Fingerprint::add(const Light& light) {
  const auto& [name, kind, frame, color, intensity, radiusM, rangeM, angleDeg, softness, sizeM, stage, castsShadows,
               gobo] = light;
  const auto& [texture, repeatM, gain] = gobo;
  addPlain(kind, frame, color, intensity, radiusM, rangeM, angleDeg, softness, sizeM, castsShadows, repeatM, gain);
  add(stage);
  add(texture);
}

void Fingerprint::add(const Sky& sky) {
  const auto& [zenith, horizon, nadir, intensity, picture, brightness, turnDeg, backdrop, backdropPicture, clouds,
               stars, toSun, disc] = sky;
  addPlain(zenith, horizon, nadir, intensity, brightness, turnDeg, clouds, stars, toSun, disc);
  add(picture);
  add(backdrop);
  add(backdropPicture);
}

void Fingerprint::add(const Scene& scene) {
  const auto& [nodes, materials, lights, cameras, sky, air, ambient, exposure, timeS, credits, screen] = scene;
  const auto& [fog, haze, weather, room] = air;
  addPlain(nodes.size(), materials.size(), lights.size(), fog, haze, weather, ambient, exposure,
           goesByTime(scene) ? timeS : 0);
  add(room);
  add(sky);
  addPlain(screen.readsSurfaces());
  for (const Pass& pass : screen.passes) {
    if (pass.stage == PassStage::Opaque) add(pass);
  }
  const std::vector<Mat4> transforms = worldTransforms(scene);
  for (size_t n = 0; n < nodes.size(); ++n) add(nodes[n], transforms[n]);
  for (const Material& material : materials) add(material);
  for (const Light& light : lights) add(light);
}

void Fingerprint::add(const Camera& camera) {
  const auto& [name, frame, fovDeg, unseen, fStop, focusM, orthographicHeightM, trailM] = camera;
  addPlain(frame, fovDeg, fStop, fStop > 0 ? focusM : 0, orthographicHeightM);
  add(unseen);
  add(trailM);
}

void Fingerprint::add(const image::View& view) { addPlain(view); }

void Fingerprint::add(const Style& style) {
  const auto& [id, shading, samples, bands, ink, coloring, view] = style;
  const auto& [palette, pull, backgroundSaturation, backgroundValue] = coloring;
  addPlain(shading, samples, bands, pull, backgroundSaturation, backgroundValue, view);
  add(ink);
  add(palette);
}

std::string Fingerprint::take() {
  std::erase_if(pictures_, [](const auto& picture) { return picture.first.expired(); });
  std::string digest = digestOf(bytes_);
  bytes_.clear();
  return digest;
}

}  // namespace backlot::scene
