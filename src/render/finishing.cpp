#include "render/finishing.h"

#include <algorithm>

#include "base/parallel.h"
#include "image/color.h"
#include "render/own_passes.h"
#include "render/unmixing.h"

namespace backlot::render {
namespace {

using scene::Finish;
using scene::PassStage;

/// A pass that is not listed comes before the first step that follows its stage.
Names orderOf(const scene::Screen& screen) {
  Names order = screen.finish.value_or(keysOf(scene::kFinishes));
  for (const PassStage stage : {PassStage::Light, PassStage::Seen}) {
    const Names later = stage == PassStage::Light ? Names{"bloom", "vignette", "view", "layers"} : Names{"layers"};
    for (const scene::Pass& pass : screen.passes) {
      if (pass.stage == stage && !contains(order, pass.name))
        order.insert(std::ranges::find_first_of(order, later), pass.name);
    }
  }
  return order;
}

template <class Change>
void eachOf(image::Image& image, const Change& change) {
  inParallel(image.height, [&](int y) {
    for (size_t i = static_cast<size_t>(y) * image.width, end = i + image.width; i < end; ++i)
      change(image.pixels[i], i);
  });
}

void addGlow(Latent& latent) {
  for (const image::Image* glow : {&latent.world.glow, &latent.screen.glow}) {
    if (glow->width > 0)
      eachOf(latent.light,
             [&](Vec3& light, size_t i) { light += glow->pixels[i] / std::max(latent.view.exposure, 1e-6F); });
  }
}

/// `top` goes over `layers`. Either may be empty.
void stack(image::Picture& layers, image::Picture top) {
  for (size_t i = 0; !top.pixels.empty() && i < layers.pixels.size(); ++i)
    layers.pixels[i] = over(top.pixels[i], layers.pixels[i]);
  if (layers.width == 0) layers = std::move(top);
}

/// The layers behind the world, as far as it lets them be seen.
Graphics backdropOf(Latent& latent) {
  const Graphics& world = latent.world;
  const image::Picture& sky = world.behind;
  if (sky.width == 0 || latent.screen.behind.width == 0) return {};
  Graphics backdrop{.picture = std::move(latent.screen.behind), .hidden = {sky.width, sky.height}};
  for (size_t i = 0; i < sky.pixels.size(); ++i) {
    float seen = sky.pixels[i].a;
    // Of what the world's layers leave open, the share that a mesh has taken from them cannot be sky.
    if (world.hidden.width > 0 && world.hidden.pixels[i] > 0)
      seen *= saturate(1 - world.hidden.pixels[i] / std::max(1 - world.picture.pixels[i].a, 1e-6F));
    backdrop.hidden.pixels[i] = backdrop.picture.pixels[i].a * saturate(1 - seen);
    backdrop.picture.pixels[i] *= seen;
  }
  return backdrop;
}

/// All of them as one picture, with the frame's light made ready to lie under it.
image::Picture layersOf(Latent& latent) {
  image::Picture layers;
  Graphics backdrop = backdropOf(latent);
  unmix(latent.light, backdrop);
  for (Graphics* graphics : {&backdrop, &latent.world, &latent.screen}) stack(layers, std::move(graphics->picture));
  return layers;
}

class Finisher {
 public:
  explicit Finisher(Latent& latent)
      : latent_(latent),
        frame_(latent.light),
        layers_(layersOf(latent)),
        passes_(latent.lights, latent.camera, latent.view.exposure) {
    passes_.surfaces = std::move(latent.surfaces);
  }

  void take(Finish step) {
    encodeIf(step == Finish::Layers);
    switch (step) {
      case Finish::Exposure: eachOf(frame_, [&](Vec3& light, size_t /*i*/) { light *= latent_.view.exposure; }); break;
      case Finish::Bloom: image::addBloom(frame_, latent_.view.bloom); break;
      case Finish::Vignette: image::addVignette(frame_, latent_.view.vignette); break;
      case Finish::View: image::transform(frame_, latent_.view); break;
      case Finish::Layers:
        areLayersOnTop_ = layers_.width > 0;
        if (areLayersOnTop_)
          eachOf(frame_, [&](Vec3& seen, size_t i) { seen = over(layers_.pixels[i], Vec4(seen, 1)); });
    }
  }

  void run(const scene::Pass& pass) {
    encodeIf(pass.stage == PassStage::Seen);
    passes_.run(pass, frame_);
  }

  image::Shown shown() {
    const bool spares = areLayersOnTop_;
    encodeIf(true);
    return image::quantized(frame_, latent_.view.dither, spares ? layers_ : image::Picture());
  }

 private:
  /// Each step takes the frame either as light or in sRGB.
  void encodeIf(bool wanted) {
    areLayersOnTop_ = false;
    if (std::exchange(isEncoded_, wanted) == wanted) return;
    eachOf(frame_, [&](Vec3& color, size_t /*i*/) {
      color = wanted ? Vec3(image::srgbLevel(color.r), image::srgbLevel(color.g), image::srgbLevel(color.b)) / 255.0F
                     : image::decoded(color);
    });
  }

  Latent& latent_;
  image::Image& frame_;
  image::Picture layers_;
  OwnPasses passes_;
  bool isEncoded_ = false;
  bool areLayersOnTop_ = false;
};

}  // namespace

image::Shown finished(Latent latent) {
  Stopwatch unread;
  return finished(std::move(latent), unread);
}

image::Shown finished(Latent latent, Stopwatch& watch) {
  Finisher finisher(latent);
  addGlow(latent);
  watch.lap("layers");
  for (const std::string& name : orderOf(latent.steps)) {
    for (const auto& [key, step] : scene::kFinishes) {
      if (key != name) continue;
      finisher.take(step);
      watch.lap(name);
    }
    for (const scene::Pass& pass : latent.steps.passes) {
      if (pass.name != name || pass.stage == PassStage::Opaque) continue;
      finisher.run(pass);
      watch.lap("pass " + name);
    }
  }
  image::Shown shown = finisher.shown();
  watch.lap("view");
  return shown;
}

image::Image unfinished(Latent latent) {
  const image::Picture layers = layersOf(latent);
  if (layers.width == 0) return std::move(latent.light);
  eachOf(latent.light, [&](Vec3& light, size_t i) {
    const Vec4 top = layers.pixels[i];
    if (top.a > 0)
      light = glm::mix(light, image::decoded(Vec3(top) / top.a) / std::max(latent.view.exposure, 1e-6F), top.a);
  });
  addGlow(latent);
  return std::move(latent.light);
}

}  // namespace backlot::render
