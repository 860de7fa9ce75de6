// A project whose films of layers and shaders are drawn small.
#pragma once

#include "image/codec.h"
#include "support/film_bench.h"

namespace backlot {

using Levels = glm::ivec3;

class LayerBench : public FilmBench {
 protected:
  /// It is 64 by 48, at 10 frames a second. At z = 0 a metre is 20 pixels, and the origin is in the middle.
  void stage(const std::string& nodes, const std::string& more = kDark, const std::string& camera = "") {
    open(fmt::format(R"("timelines": [{{"id": "main", "size": [64, 48], "fps": 10, "steadyFrames": 0}}],
        "scenes": [{{"id": "s", "seconds": 4, "nodes": [{}], {}, "shots": [{{"id": "a", "camera": {{{}}}}}]}}])",
                     nodes, more, camera.empty() ? R"("from": [0, 0, 10], "to": [0, 0, 0], "focalMm": 100)" : camera));
  }

  reel::Printer printer(const char* style = "real") { return {*film_, {shipped().style({style, ""}), true, 16}}; }
  image::Shown shown(int frame = 0, const char* style = "real") {
    return render::finished(printer(style).latentOf(frame));
  }
  Levels at(int x, int y, int frame = 0) { return shown(frame).at(x, y); }

  std::string faultOfNodes(const std::string& nodes, const std::string& more = kDark) {
    return errorOf([&] {
      stage(nodes, more);
      shown();
    });
  }

  void asset(const std::string& name, const std::string& bytes) { writeFile(scratch_ / "assets" / name, bytes); }
  void shader(const std::string& name, const std::string& text) {
    writeFile(scratch_ / "shaders" / (name + ".glsl"), text);
  }
  /// 20 by 20.
  void square(const std::string& name, Vec4 color) {
    asset(name, image::encodePng(image::Print(20, 20, image::texelOf(color))));
  }

  static int apart(Levels a, Levels b) { return static_cast<int>(largest(glm::abs(a - b))); }

  static constexpr const char* kDark =
      R"("view": {"transform": "standard", "exposure": 1, "bloom": 0, "vignette": 0, "contrast": 1, "saturation": 1},
      "lighting": {"key": {"intensity": 0}, "fill": {"intensity": 0}, "rim": {"intensity": 0}, "ambient": {"intensity": 0},
                   "exposure": 1, "sky": {"intensity": 0, "backdrop": "#000000"}})";
  /// White shows what faces the camera in its own colour.
  static constexpr const char* kSun = R"({"id": "sun", "light": "sun", "at": [0, 0, 5], "aim": [0, 0, 0]})";
};

}  // namespace backlot
