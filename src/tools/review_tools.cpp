// The tool that renders a review sheet, of one package or of a folder of them.
#include <fmt/core.h>

#include "geometry/topology.h"
#include "image/codec.h"
#include "image/contact_sheet.h"
#include "kit/stage.h"
#include "render/diagram.h"
#include "tools/open_package.h"
#include "tools/pictures.h"
#include "tools/prop_showing.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

using geometry::Bounds;
using image::Color;
using scene::Socket;

const Vec3 kThreeQuarters = glm::normalize(Vec3(0.6F, 0.45F, 1));
constexpr Color kCenterOfMass{1, 0.8F, 0.02F};

Color colorOf(size_t collider) {
  static const std::array<Color, 6> kColors{{{0.08F, 0.55F, 0.6F},
                                             {0.8F, 0.25F, 0.1F},
                                             {0.25F, 0.55F, 0.12F},
                                             {0.4F, 0.2F, 0.7F},
                                             {0.1F, 0.28F, 0.75F},
                                             {0.75F, 0.2F, 0.4F}}};
  return kColors.at(collider % kColors.size());
}

Color colorOf(const Socket& socket) {
  static const std::array<Color, 5> kColors{
      {{0.1F, 0.9F, 0.25F}, {0.55F, 0.3F, 1}, {1, 0.4F, 0.05F}, {0.05F, 0.7F, 1}, {1, 0.15F, 0.5F}}};
  return socket.isLight() ? kCenterOfMass : kColors.at(static_cast<size_t>(socket.kind));
}

/// From `back` of it, just far enough to show all of the points.
scene::Camera cameraOn(const std::vector<Vec3>& points, Vec3 back, bool isFlat = false) {
  constexpr float kFovDeg = 22;
  constexpr float kMargin = 1.16F;
  const Mat3 turn = lookingAt(Vec3(0), -back);
  Bounds seen;
  for (const Vec3 point : points) seen.add(point * turn);
  const Vec3 middle = turn * seen.middle();
  float distance = 0;
  float reach = 0;
  for (const Vec3 point : points) {
    const Vec3 p = (point - middle) * turn;
    reach = std::max({reach, std::abs(p.x), std::abs(p.y)});
    distance = std::max(distance,
                        p.z + kMargin * std::max(std::abs(p.x), std::abs(p.y)) / std::tan(glm::radians(kFovDeg / 2)));
  }
  return {.frame = lookingAt(middle + distance * back, middle),
          .fovDeg = kFovDeg,
          .orthographicHeightM = isFlat ? 2.2F * reach : 0};
}

render::Settings tileSettings(const Field& arguments, int sidePx) {
  const render::Settings settings =
      settingsOf(arguments, {.width = sidePx, .height = sidePx, .samples = 6, .bounces = 2});
  if (std::max(settings.width, settings.height) > 2048)
    arguments["size"].fail("is of one tile, and can be 2048 a side");
  return settings;
}

class Review {
 public:
  Review(Context& context, const prop::Package& package, const render::Settings& settings, Progress progress)
      : context_(context),
        progress_(std::move(progress)),
        package_(package),
        definition_(package.definition),
        style_(context.library.style({})),
        settings_(settings),
        bounds_(geometry::boundsOf(package.lods.front().mesh)),
        tree_(package.lods.front().mesh),
        portrait_(cameraOn(points(), kThreeQuarters)),
        centerOfMassM_(prop::bodyOf(definition_.colliders, definition_.physics).balance.centerM) {}

  /// Its one tile among those of other packages.
  image::Tile overview(const std::string& name) {
    constexpr int kLegiblePx = 280;
    return {socketTile(settings_.width >= kLegiblePx).picture,
            fmt::format("{}, {}{}", name, counted(definition_.lods.front().triangles, "triangle"),
                        definition_.isPrepared ? "" : ", draft")};
  }

  std::vector<image::Tile> tiles(const std::optional<model::Model>& source) {
    std::vector<image::Tile> all;
    if (source)
      all.push_back(
          {drawn(sceneOf(*source), portrait_), fmt::format("source, {} triangles", source->mesh.faces.size())});
    if (!source)
      all.push_back({drawn(sceneOf(package_.lods.front()), cameraOn(points(), kThreeQuarters * Vec3(-1, 1, -1))),
                     "LOD0 from behind"});
    for (size_t level = 0; level < package_.lods.size(); ++level) {
      const prop::LodEntry& lod = definition_.lods[level];
      all.push_back(
          {drawn(sceneOf(package_.lods[level]), portrait_), fmt::format("{}, {} triangles", lod.node, lod.triangles)});
    }
    all.push_back(colliderTile());
    for (size_t level = 0; level < package_.lods.size(); ++level)
      all.push_back(wireTile(level, all[level + 1].picture));
    all.push_back(fitTile({0, 0, 1}, "colliders from the front"));
    all.push_back(fitTile({1, 0, 0}, "colliders from the side"));
    all.push_back(socketTile(true));
    all.push_back(mannequinTile());
    return all;
  }

 private:
  [[nodiscard]] const std::vector<Vec3>& points() const { return package_.lods.front().mesh.positions; }

  image::Image drawn(scene::Scene scene, const scene::Camera& camera) {
    progress_("Drawing", ratio(drawn_++, static_cast<int>(package_.lods.size()) + 6));
    kit::addLighting(scene, context_.library.catalog().look({"studio", "the review sheet"}).lighting, {});
    if (camera.orthographicHeightM > 0) scene.ambient += 0.35F;  // In place of the floor's light.
    if (camera.orthographicHeightM == 0) addStudioFloor(scene, {bounds_.min, scene::boundsOf(scene).max});
    return render::developed(renderer_.render(scene, camera, style_, settings_).light, scene, style_);
  }

  image::Tile wireTile(size_t level, image::Image picture) {
    for (Vec3& pixel : picture.pixels) pixel = Vec3(0.3F + 0.5F * luminance(pixel));
    const geometry::Mesh& mesh = package_.lods[level].mesh;
    const geometry::FaceTree tree(mesh);
    render::Diagram(picture, portrait_, tree).edges(mesh, 0, Vec3(0.01F, 0.02F, 0.05F), 0.5F, 0);
    const float from = definition_.lods[level].minScreenHeight;
    return {std::move(picture),
            from > 0 ? fmt::format("down to {:.3g}% of the screen's height", 100 * from) : "and smaller"};
  }

  image::Tile colliderTile() {
    model::Model solids;
    for (size_t c = 0; c < definition_.colliders.size(); ++c) {
      geometry::Mesh skin = geometry::withNormals(geometry::bare(scene::meshOf(definition_.colliders[c], 32)), 15);
      model::append(solids, {std::move(skin), {{.inputs = {.baseColor = colorOf(c), .roughness = 0.7F}}}});
    }
    image::Image picture = drawn(sceneOf(solids), portrait_);
    render::Diagram(picture, portrait_, tree_).dot(centerOfMassM_, kCenterOfMass, 5);
    return {std::move(picture),
            fmt::format("{}, {}, {}", counted(definition_.colliders.size(), "collider"),
                        massInWords(definition_.physics.massKg), definition_.physics.isDynamic ? "dynamic" : "static")};
  }

  image::Tile fitTile(Vec3 back, std::string label) {
    const scene::Camera camera = cameraOn(points(), back, true);
    image::Image picture = drawn(sceneOf(package_.lods.front()), camera);
    for (Vec3& pixel : picture.pixels) pixel = image::saturated(pixel, 0.4F);
    render::Diagram diagram(picture, camera, tree_);
    for (size_t c = 0; c < definition_.colliders.size(); ++c)
      diagram.edges(scene::meshOf(definition_.colliders[c], 12), 8, glm::min(0.08F + 1.6F * colorOf(c), 1.0F), 1.2F,
                    0.55F);
    diagram.dot(centerOfMassM_, kCenterOfMass, 5);
    return {std::move(picture), std::move(label)};
  }

  static void drawReach(render::Diagram& diagram, const Socket& socket) {
    constexpr int kSteps = 24;
    const Mat4 frame = placement(socket.positionM, {0, socket.yawDeg, 0});
    const int steps = socket.sizeM.x > 0 ? 4 : (socket.radiusM > 0 ? kSteps : 0);
    const auto rim = [&](int step) {
      const Vec3 corner =
          glm::sign(heading(45 + 90 * static_cast<float>(step))) * Vec3(socket.sizeM.x, 0, socket.sizeM.y) / 2.0F;
      return transformPoint(frame, steps == 4 ? corner : socket.radiusM * heading(360 * ratio(step, kSteps)));
    };
    for (int step = 0; step < steps; ++step) diagram.line(rim(step), rim(step + 1), colorOf(socket));
  }

  image::Tile socketTile(bool hasLabels) {
    // Where to stand for a small thing is far from it, and would leave it a speck.
    const bool isSmall = largest(bounds_.size()) < 0.45F;
    std::vector<Vec3> shown = points();
    for (const Socket& socket : definition_.sockets) {
      shown.push_back(socket.positionM);
      for (const Vec3 approach : isSmall ? std::vector<Vec3>() : socket.approaches) shown.push_back(approach);
    }
    const scene::Camera camera = cameraOn(shown, glm::normalize(Vec3(0.5F, 0.8F, 1)));
    image::Image picture = drawn(sceneOf(package_.lods.front()), camera);
    render::Diagram diagram(picture, camera, tree_);
    for (const Socket& socket : definition_.sockets) {
      const Color color = colorOf(socket);
      for (const Vec3 approach : isSmall ? std::vector<Vec3>() : socket.approaches) {
        diagram.line(approach, socket.positionM * Vec3(1, 0, 1), color, 0.6F, 0.15F);
        diagram.dot(approach, color, 2.5F);
      }
      drawReach(diagram, socket);
      diagram.line(socket.positionM, socket.positionM + 0.15F * glm::length(bounds_.size()) * heading(socket.yawDeg),
                   color, 2.2F, 0.6F);
      diagram.dot(socket.positionM, color, 4.5F);
    }
    for (const Socket& socket : hasLabels ? definition_.sockets : std::vector<Socket>())
      diagram.label(socket.positionM,
                    nameIn(scene::kSocketKinds, socket.kind) + (socket.role.empty() ? "" : ":" + socket.role));
    return {std::move(picture), counted(definition_.sockets.size(), "socket")};
  }

  image::Tile mannequinTile() {
    scene::Scene scene = sceneOf(package_.lods.front());
    const Fitting fitting = addFitMannequins(scene, definition_.sockets, context_.library.store());
    const scene::Camera camera =
        cameraOn(model::flattened(scene, "").mesh.positions,
                 fitting.standsInFront ? glm::normalize(Vec3(1, 0.35F, 0.45F)) : kThreeQuarters);
    return {drawn(std::move(scene), camera), fitting.verdict};
  }

  Context& context_;
  Progress progress_;
  const prop::Package& package_;
  const prop::Definition& definition_;
  scene::Style style_;
  render::Settings settings_;
  Bounds bounds_;
  geometry::FaceTree tree_;
  scene::Camera portrait_;
  Vec3 centerOfMassM_;
  render::Renderer renderer_;
  int drawn_ = 0;
};

Answer reviewAll(Context& context, const Path& folder, const std::vector<Path>& packages, const Field& arguments) {
  constexpr int kUsualSheetPx = 3000;  // The side of a square of all the tiles.
  constexpr int kLargestSheetPx = 8192;
  const auto count = static_cast<int>(packages.size());
  const Path path = outputPath(arguments["out"], {"png"}, folder / "review.png");
  const float across = std::sqrt(static_cast<float>(count));
  const render::Settings settings = tileSettings(arguments, std::clamp(floorToInt(kUsualSheetPx / across), 32, 400));
  if (across * std::sqrt(static_cast<float>(settings.width * settings.height)) > kLargestSheetPx)
    arguments["size"].fail(
        fmt::format("can be {} a side for {} packages", floorToInt(kLargestSheetPx / across), count));
  Answer answer{{{"picture", path.string()}, {"packages", Json::array()}}};
  std::vector<image::Tile> tiles;
  for (int i = 0; i < count; ++i) {
    const std::string name = packages[i].lexically_relative(folder);
    context.progress(name, ratio(i, count));
    prop::Package package;
    try {
      package = prop::readPackage(packages[i]);
    } catch (const Error& error) {
      answer.warnings.push_back({"prop.failed", name, error.what()});
      continue;
    }
    tiles.push_back(Review(context, package, settings, ignoreProgress).overview(name));
    answer.data["packages"].push_back(name);
  }
  if (tiles.empty())
    throw Error("prop.failed", fmt::format("{}: none of its packages can be read; {}", folder.string(),
                                           answer.warnings.front().message));
  answer.summary =
      fmt::format("Rendered {} of {} in {}", tiles.size(), counted(packages.size(), "package"), path.string());
  answer.change.output(path, image::encodePng(image::contactSheet(tiles)));
  return answer;
}

Answer reviewProp(Context& context, const Field& arguments) {
  const Path named = arguments["package"].text();
  std::error_code ignored;
  if (is_directory(named, ignored) && !prop::isAPackage(named)) {
    const std::vector<Path> packages = pathsUnder(named, prop::isAPackage);
    if (!packages.empty()) return reviewAll(context, named, packages, arguments);
  }
  const Path folder = packageFolder(arguments["package"]);
  const Path path = outputPath(arguments["out"], {"png"}, folder / "review.png");
  const prop::Package package = prop::readPackage(folder);
  const std::vector<image::Tile> tiles = Review(context, package, tileSettings(arguments, 400), context.progress)
                                             .tiles(sourceIfAny(context, folder, package));
  Answer answer{{{"picture", path.string()}}, "Rendered " + path.string()};
  answer.change.output(path, image::encodePng(image::contactSheet(tiles, 3)));
  return answer;
}

}  // namespace

std::vector<Tool> reviewTools() {
  return {{"review_prop",
           "Render one sheet of a package's LODs, colliders and sockets, or of all the packages in a folder",
           {{"package", Type::Text, "A package's folder, or a folder of packages", true},
            {"out", Type::Text, "The .png to write; review.png in that folder by default"},
            {"size", Type::Text, "Of one tile; 400x400 by default, or less for many packages"},
            kSamplesArgument},
           reviewProp,
           Effect::Renders}};
}

}  // namespace backlot::tools
