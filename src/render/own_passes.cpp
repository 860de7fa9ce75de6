#include "render/own_passes.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/parallel.h"
#include "render/take.h"
#include "shader/machine.h"

namespace backlot::render {
namespace {

constexpr int kSide = 8;
static_assert(kSide * kSide == shader::kLanes);

/// In Z order, with y up.
glm::ivec2 placeOf(unsigned lane) {
  const auto evenBits = [](unsigned z) { return (z & 1U) | (z >> 1U & 2U) | (z >> 2U & 4U); };
  return {evenBits(lane), evenBits(lane >> 1U)};
}

/// Calls `keep(x, y, color, surface)` for each pixel that is not discarded.
template <class Keep>
void eachPixelOf(const shader::Machines& machines, glm::ivec2 size, const Keep& keep) {
  inParallel((size.y + kSide - 1) / kSide, [&](int row) {
    machines.use([&](shader::Machine& machine) {
      const shader::Port* at = machine.input("gl_FragCoord");
      const shader::Port& color = machine.output("out_color");
      const shader::Port& surface = machine.output("out_surface");
      const shader::Port& discarded = machine.output("discarded");
      const bool draws = surface.rows[3] != shader::Program::kZero;
      for (glm::ivec2 corner(0, row * kSide); corner.x < size.x; corner.x += kSide) {
        for (int lane = 0; lane < shader::kLanes; ++lane)
          machine.put(at, lane, Vec4(Vec2(corner + placeOf(lane)) + 0.5F, 0, 1));
        machine.run(shader::kLanes);
        for (int lane = 0; lane < shader::kLanes; ++lane) {
          const glm::ivec2 pixel = corner + placeOf(lane);
          if (pixel.x < size.x && pixel.y < size.y && machine.get(discarded, lane).x == 0)
            keep(pixel.x, size.y - 1 - pixel.y, machine.get<4>(color, lane),
                 draws ? machine.get<4>(surface, lane) : Vec4(0));
        }
      }
    });
  });
}

shader::Shader aimed(shader::Shader shader, const scene::Camera& camera, glm::ivec2 size, int lights) {
  const kernel::Lens lens = lensOf(camera, size);
  const auto set = [&](std::string_view name, Vec3 value) { shader.set(name, {value.x, value.y, value.z}); };
  set("iResolution", Vec3(size, 1));
  set("iEye", lens.origin);
  set("iRight", lens.right);
  set("iUp", -lens.down);
  set("iAhead", lens.ahead);
  shader.set("iSlope", {lens.pixel * lens.middle.y});
  shader.set("iLightCount", {static_cast<float>(lights)});
  return shader;
}

}  // namespace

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
  const shader::Shader shader = aimed(*pass.shader, camera_, size, lights_.width / 4);
  const shader::Machines machines(shader, std::move(buffers));
  if (!pass.into.empty()) {
    image::Picture buffer(size.x, size.y);
    eachPixelOf(machines, size, [&](int x, int y, Vec4 color, Vec4 /*surface*/) { buffer.at(x, y) = color; });
    buffers_[pass.into] = std::move(buffer);
    return;
  }
  image::Image next = frame;
  image::Picture nearer = pass.stage == scene::PassStage::Opaque ? surfaces : image::Picture();
  eachPixelOf(machines, size, [&](int x, int y, Vec4 color, Vec4 surface) {
    if (surface.w > 0 && nearer.width > 0) {
      if (surface.w >= nearer.at(x, y).w) return;
      nearer.at(x, y) = Vec4(unitOr(surface, Vec3(0)), surface.w);
    }
    next.at(x, y) = glm::mix(next.at(x, y), glm::max(Vec3(color), 0.0F), pass.opacity);
  });
  frame = std::move(next);
  if (nearer.width > 0) surfaces = std::move(nearer);
}

}  // namespace backlot::render
