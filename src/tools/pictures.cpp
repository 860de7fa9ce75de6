#include "tools/pictures.h"

#include <fmt/core.h>

#include <regex>

#include "geometry/sheets.h"

namespace backlot::tools {

std::string extensionOf(const Path& path) { return slugOf(path.extension().string()); }

Path outputPath(const Field& field, const Names& extensions, const Path& fallback) {
  Path path = field.text(fallback);
  if (!contains(extensions, extensionOf(path)))
    field.fail(fmt::format("\"{}\" must end in .{}", path.string(), joined(extensions, " or .")));
  requireWritable(path);
  return path;
}

render::Settings settingsOf(const Field& arguments, render::Settings base) {
  constexpr int kMostSamples = 65536;
  if (const Field size = arguments["size"]) {
    const std::string text = size.text().substr(0, 40);
    std::smatch sides;
    if (std::regex_match(text, sides, std::regex(R"(\s*(\d{1,5})\s*(?:x|X|×)\s*(\d{1,5})\s*)"))) {
      std::tie(base.width, base.height) = std::pair(std::stoi(sides[1]), std::stoi(sides[2]));
    }
    if (sides.empty() || std::min(base.width, base.height) < 1 ||
        std::max(base.width, base.height) > render::kLongestSide) {
      size.fail(fmt::format("must be like 1280x720, each side from 1 to {}, not \"{}\"", render::kLongestSide, text));
    }
  }
  if (arguments["samples"]) base.samples = arguments["samples"].wholeIn(1, kMostSamples);
  return base;
}

float timeOf(const Field& arguments) {
  constexpr float kDayS = 86400;
  return arguments["time"].numberIn(-kDayS, kDayS, 0);
}

const scene::Camera& cameraOf(const scene::Scene& scene, const set::Set& set, const std::string& shot) {
  return scene.cameras[&set.shot(shot) - set.shots.data()];
}

void addStudioFloor(scene::Scene& scene, const geometry::Bounds& piece) {
  scene.materials.push_back({.inputs = {.baseColor = Vec3(0.3F), .roughness = 0.9F}});
  scene.nodes.push_back({.name = "floor",
                         .transform = placement({0, piece.min.y - 0.001F, 0}),
                         .mesh = geometry::share(geometry::ground({Vec2(60 * largest(piece.size()))}, Dice())),
                         .materials = {static_cast<int>(scene.materials.size()) - 1}});
}

}  // namespace backlot::tools
