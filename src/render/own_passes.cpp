#include "render/own_passes.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "render/graphics.h"
#include "render/material_outputs.h"
#include "render/take.h"

namespace backlot::render {
namespace {

constexpr int kSide = 8;
static_assert(kSide * kSide == shader::kLanes);

int stripsIn(glm::ivec2 size) { return (size.y + kSide - 1) / kSide; }

/// Runs the machine along one strip of squares, and calls `keep(lane, pixel)` for each pixel that is not discarded.
template <class Keep>
void eachPixelOf(shader::Machine& machine, glm::ivec2 size, int strip, const Keep& keep) {
  const shader::Port* at = machine.input("gl_FragCoord");
  const shader::Port& discarded = machine.output("discarded");
  for (glm::ivec2 corner(0, strip * kSide); corner.x < size.x; corner.x += kSide) {
    for (int lane = 0; lane < shader::kLanes; ++lane)
      machine.put(at, lane, Vec4(Vec2(corner + kernel::placeOnZ(lane)) + 0.5F, 0, 1));
    machine.run(shader::kLanes);
    for (int lane = 0; lane < shader::kLanes; ++lane) {
      const glm::ivec2 pixel = corner + kernel::placeOnZ(lane);
      if (pixel.x < size.x && pixel.y < size.y && machine.get(discarded, lane).x == 0)
        keep(lane, glm::ivec2(pixel.x, size.y - 1 - pixel.y));
    }
  }
}

image::Picture bufferOf(const shader::Machines& machines, glm::ivec2 size) {
  image::Picture buffer(size.x, size.y);
  inParallel(stripsIn(size), [&](int strip) {
    machines.use([&](shader::Machine& machine) {
      const shader::Port& color = machine.output("out_color");
      eachPixelOf(machine, size, strip,
                  [&](int lane, glm::ivec2 pixel) { buffer.at(pixel.x, pixel.y) = machine.get<4>(color, lane); });
    });
  });
  return buffer;
}

/// What a pass has called `drawSurface` with.
class DrawnOutputs {
 public:
  DrawnOutputs(const shader::Machine& machine, const kernel::Lens& lens)
      : machine_(machine), lens_(lens), material_(machine) {}

  /// A normal, and then a distance, which is 0 for no surface.
  [[nodiscard]] Vec4 at(int lane) const {
    if (surface_.rows[3] == shader::Program::kZero) return Vec4(0);
    const Vec4 given = machine_.get<4>(surface_, lane);
    return {unitOr(given, Vec3(0)), given.w};
  }
  [[nodiscard]] bool hasAMaterial(int lane) const {
    return machine_.get(litDepth_, lane).x == machine_.get<4>(surface_, lane).w;
  }

  [[nodiscard]] kernel::Surface surfaceOf(int lane, glm::ivec2 pixel) const {
    const Vec4 own = at(lane);
    kernel::Ray ray = lens_.rayThrough(Vec2(pixel) + 0.5F);
    ray.length = own.w;
    surface::Principled inputs;
    material_.get(lane, inputs);
    // A march that only grazes a solid may stop just past its outline, which is not its inside.
    const float away = glm::dot(Vec3(own), ray.direction) + 0.01F;
    const Vec3 normal = Vec3(own) - (away > 0 && away < 0.5F ? away : 0) * ray.direction;
    kernel::Surface surface = surfaceAt(ray, unitOr(normal, -ray.direction), inputs);
    for (const unsigned way : {1U, 2U}) {
      const Vec4 next = at(static_cast<int>(static_cast<unsigned>(lane) ^ way));
      const float apartM = glm::length(Vec2(next.w - own.w, lens_.pixelAt(own.w)));
      if (next.w > 0) surface.curvature = std::max(surface.curvature, glm::distance(Vec3(own), Vec3(next)) / apartM);
    }
    return surface;
  }

 private:
  const shader::Machine& machine_;
  const kernel::Lens& lens_;
  MaterialOutputs material_;
  const shader::Port& surface_ = machine_.output("out_surface");
  const shader::Port& litDepth_ = machine_.output("out_litDepth");
};

}  // namespace

bool drawsLitSurfaces(const scene::Pass& pass) {
  return pass.stage == scene::PassStage::Opaque && pass.into.empty() &&
         portIn(pass.shader->program->outputs, "out_litDepth")->rows[0] != shader::Program::kZero;
}

bool hasSurfacesToLight(const scene::Scene& scene) {
  return hasMeshes(scene) || std::ranges::any_of(scene.screen.passes, drawsLitSurfaces);
}

shader::Shader aimed(shader::Shader shader, const scene::Camera& camera, glm::ivec2 size) {
  const kernel::Lens lens = lensOf(camera, size);
  const auto set = [&](std::string_view name, Vec3 value) { shader.set(name, {value.x, value.y, value.z}); };
  set("iResolution", Vec3(size, 1));
  set("iEye", lens.origin);
  set("iRight", lens.right);
  set("iUp", -lens.down);
  set("iAhead", lens.ahead);
  shader.set("iSlope", {lens.pixel * lens.middle.y});
  return shader;
}

OwnPasses::OwnPasses(const std::vector<scene::Light>& lights, const scene::Camera& camera, float gain)
    : camera_(camera), lights_(0, 1) {
  for (const scene::Light& light : lights) {
    const Vec3 color = light.color * (light.intensity * gain / kPi);
    if (light.kind == scene::LightKind::Portal || largest(color) <= 0) continue;
    const float halfAngle = glm::radians(light.angleDeg) / 2;
    const Vec2 cone = light.kind == scene::LightKind::Spot
                          ? Vec2(std::cos(halfAngle), std::cos(halfAngle * (1 - light.softness)) + 1e-4F)
                          : Vec2(-3, -2);
    lights_.pixels.insert(lights_.pixels.end(),
                          {Vec4(Vec3(light.frame[3]), light.kind == scene::LightKind::Sun),
                           Vec4(-unitOr(light.frame[2], {0, 1, 0}), light.radiusM), Vec4(color, 0), Vec4(cone, 0, 0)});
  }
  lights_.width = static_cast<int>(lights_.pixels.size());
}

void OwnPasses::run(const scene::Pass& pass, image::Image& frame) {
  using shader::Buffer;
  shader::Buffers buffers{{std::string(scene::kFrameBuffer), Buffer(frame)},
                          {std::string(scene::kSurfacesBuffer), Buffer(surfaces)},
                          {std::string(scene::kLightsBuffer), Buffer(lights_)}};
  for (const auto& [name, buffer] : buffers_) buffers.emplace(name, Buffer(buffer));
  for (const shader::Picture& picture : pass.shader->pictures) {
    if (!picture.buffer.empty() && !buffers.contains(picture.buffer))
      throw Error(
          "render.no_buffer",
          fmt::format(R"(the pass "{}" reads the buffer "{}", which no pass before it has drawn into; a buffer )"
                      "of the opaque stage lasts only for that stage",
                      pass.name, picture.buffer));
  }
  const glm::ivec2 size = glm::max(glm::ivec2(Vec2(frame.width, frame.height) * pass.scale + 0.5F), 1);
  shader::Shader shader = aimed(*pass.shader, camera_, size);
  shader.set("iLightCount", {ratio(lights_.width, 4)});
  const shader::Machines machines(shader, std::move(buffers));
  if (pass.into.empty()) return drawOver(frame, pass, machines);
  buffers_[pass.into] = bufferOf(machines, size);
}

void OwnPasses::drawOver(image::Image& frame, const scene::Pass& pass, const shader::Machines& machines) {
  const glm::ivec2 size(frame.width, frame.height);
  const kernel::Lens lens = lensOf(camera_, size);
  image::Image next = frame;
  image::Picture nearer = pass.stage == scene::PassStage::Opaque ? surfaces : image::Picture();
  const auto paint = [&](glm::ivec2 pixel, Vec3 color) {
    next.at(pixel.x, pixel.y) = glm::mix(next.at(pixel.x, pixel.y), glm::max(color, 0.0F), pass.opacity);
  };
  inParallel(stripsIn(size), [&](int strip) {
    std::vector<Drawn> lit;
    machines.use([&](shader::Machine& machine) {
      const shader::Port& color = machine.output("out_color");
      const DrawnOutputs drawn(machine, lens);
      eachPixelOf(machine, size, strip, [&](int lane, glm::ivec2 pixel) {
        if (const Vec4 surface = nearer.width > 0 ? drawn.at(lane) : Vec4(0); surface.w > 0) {
          if (surface.w >= nearer.at(pixel.x, pixel.y).w) return;
          nearer.at(pixel.x, pixel.y) = surface;
          if (drawn.hasAMaterial(lane)) return lit.push_back({pixel, drawn.surfaceOf(lane, pixel)});
        }
        paint(pixel, machine.get<3>(color, lane));
      });
    });
    if (lighter && !lit.empty()) lighter(lit);
    for (const Drawn& one : lit) paint(one.pixel, one.light);
  });
  frame = std::move(next);
  if (nearer.width > 0) surfaces = std::move(nearer);
}

}  // namespace backlot::render
