// Times passes over a 720p frame: the shipped grade, and the files in shaders/ beside the same text compiled as C++.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <glm/glm.hpp>

#include "base/files.h"
#include "image/rows.h"
#include "render/own_passes.h"

namespace native {
using namespace glm;
#include "shaders/clouds.glsl"
#include "shaders/mandelbrot.glsl"
#include "shaders/march.glsl"
#include "shaders/plasma.glsl"
}  // namespace native

namespace backlot {
namespace {

constexpr int kWidth = 1280;
constexpr int kHeight = 720;

double medianMs(const std::function<void()>& work) {
  std::array<double, 9> times{};
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    work();
    time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

double passMs(const Path& root, const std::string& text, image::Image& frame) {
  auto shader =
      std::make_shared<shader::Shader>(shader::Source{"bench", text}, shader::Use::Pass, [&](const std::string& name) {
        return shader::Source{name, readFile(root / "library/shaders" / name)};
      });
  shader->set("iPicture", {nullptr, std::string(scene::kFrameBuffer)});
  render::OwnPasses passes({}, {}, 1);
  return medianMs([&] { passes.run({.shader = shader}, frame); });
}

template <Vec4 (*Pixel)(Vec2)>
void compare(const Path& root, const std::string& name) {
  image::Image shaded(kWidth, kHeight);
  image::Image compiled;
  const double ownMs = passMs(root,
                              fmt::format("{}void mainImage(out vec4 c, in vec2 at) {{ c = {}(at); }}",
                                          readFile(root / "bench/shaders" / (name + ".glsl")), name),
                              shaded);
  const double nativeMs = medianMs([&] {
    compiled =
        image::eachPixel<Vec3>(kWidth, kHeight, [](int x, int y) { return Pixel(Vec2(x, kHeight - 1 - y) + 0.5F); });
  });
  double apart = 0;
  for (size_t i = 0; i < shaded.pixels.size(); ++i) apart += largest(glm::abs(shaded.pixels[i] - compiled.pixels[i]));
  fmt::print("| {} | {:.1f} ms | {:.1f} ms | {:.2f} | {:.0e} |\n", name, ownMs, nativeMs, ownMs / nativeMs,
             apart / kWidth / kHeight);
}

}  // namespace
}  // namespace backlot

int main(int /*count*/, char** arguments) try {
  using namespace backlot;
  const Path root = arguments[1];
  image::Image frame = image::eachPixel<Vec3>(
      kWidth, kHeight, [](int x, int y) { return Vec3(ratio(x, kWidth), ratio(y, kHeight), 0.5F); });
  fmt::print("The grade: {:.1f} ms\n\n", passMs(root, readFile(root / "library/shaders/grade.glsl"), frame));
  fmt::print("| Shader | Backlot | As C++ | Ratio | Mean difference |\n|---|---|---|---|---|\n");
  compare<native::plasma>(root, "plasma");
  compare<native::clouds>(root, "clouds");
  compare<native::march>(root, "march");
  compare<native::mandelbrot>(root, "mandelbrot");
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
