#include "formats/obj_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "formats/limits.h"
#include "formats/mtl_reader.h"
#include "formats/obj_lines.h"
#include "geometry/polygon.h"
#include "image/color.h"

namespace backlot::formats {
namespace {

constexpr size_t kMostCorners = 2000;  // Of one face.
constexpr size_t kMostLibraries = 64;
constexpr uint32_t kNone = ~0U;

/// Of a face that need be neither flat nor convex, as it looks along its mean normal.
std::vector<glm::uvec3> trianglesOf(const std::vector<Vec3>& corners) {
  Vec3 area(0);
  for (size_t i = 2; i < corners.size(); ++i) area += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  const int axis = largestAxis(glm::abs(area));
  geometry::Polygon flat;
  for (const Vec3 corner : corners)
    flat.outline.emplace_back(corner[(axis + 1) % 3], corner[(axis + 2) % 3] * (area[axis] < 0 ? -1.0F : 1.0F));
  return geometry::triangulate(flat);
}

class Reader {
 public:
  Reader(std::string_view text, const std::string& source, const AssetSource& beside, Warnings& warnings)
      : lines_(text, source), source_(source), beside_(beside), warnings_(warnings) {}

  scene::Scene read() {
    while (lines_.next()) {
      const std::string_view keyword = lines_.words().front();
      if (keyword == "v") addPosition();
      if (keyword == "vt") uvs_.emplace_back(lines_.number(1), 1 - lines_.numberIfAny(2).value_or(0));
      if (keyword == "f") addFace();
      if (keyword == "usemtl") wear(lines_.from(1));
      if (keyword == "mtllib" && libraries_.size() < kMostLibraries)
        libraries_.emplace_back(lines_.from(1), Names(lines_.words().begin() + 1, lines_.words().end()));
    }
    finishVertices();
    scene::Scene scene;
    scene.materials = materials();
    scene::Node& node = scene.nodes.emplace_back();
    for (int m = 0; m < std::ssize(scene.materials); ++m) node.materials.push_back(m);
    if (!mesh_.faces.empty()) node.mesh = geometry::share(std::move(mesh_));
    return scene;
  }

 private:
  /// A position, and a UV or kNone.
  using Corner = std::pair<uint32_t, uint32_t>;
  /// A face as the file has it: a run of `corners_`.
  struct Polygon {
    uint32_t first;
    uint16_t count;
    uint16_t slot;
  };

  void addPosition() {
    const Vec3 position{lines_.number(1), lines_.number(2), lines_.number(3)};
    positions_.push_back(position);
    if (lines_.words().size() < 7) return;
    colors_.resize(positions_.size(), Vec3(1));
    colors_.back() = {lines_.number(4), lines_.number(5), lines_.number(6)};
  }

  void wear(const std::string& name) {
    const auto [found, isNew] = slots_.try_emplace(name, worn_.size());
    if (isNew) worn_.push_back(name);
    if (worn_.size() > kMostSlots) lines_.fail(fmt::format("has more than {} materials", kMostSlots));
    slot_ = found->second;
  }

  /// They count from 1, or back from the last so far. One that looks ahead is tested at the end.
  [[nodiscard]] uint32_t indexIn(std::string_view digits, size_t count) const {
    int index = 0;
    const auto [end, failure] = std::from_chars(digits.begin(), digits.end(), index);
    if (failure != std::errc() || end != digits.end() || index == 0 || index < -static_cast<int64_t>(count))
      lines_.fail(fmt::format("\"{:.20}\" is not the number of one of its {} vertices", digits, count));
    return index > 0 ? index - 1 : count + index;
  }

  void addFace() {
    const std::vector<std::string_view>& words = lines_.words();
    if (words.size() < 4) lines_.fail("a face needs three corners; is the file cut short?");
    if (words.size() > kMostCorners + 1) lines_.fail(fmt::format("a face has at most {} corners", kMostCorners));
    if (worn_.empty()) wear("");
    const auto first = static_cast<uint32_t>(corners_.size());
    for (size_t w = 1; w < words.size(); ++w) {
      const std::string_view position = words[w].substr(0, words[w].find('/'));
      const std::string_view rest = words[w].substr(std::min(position.size() + 1, words[w].size()));
      const std::string_view uv = rest.substr(0, rest.find('/'));
      corners_.emplace_back(indexIn(position, positions_.size()), uv.empty() ? kNone : indexIn(uv, uvs_.size()));
      if (corners_.back().first >= std::max<size_t>(furthest_.first, positions_.size()))
        furthest_ = {corners_.back().first + 1, lines_.where()};
    }
    polygons_.push_back({first, static_cast<uint16_t>(words.size() - 1), slot_});
    if (corners_.size() - 2 * polygons_.size() > kMostTriangles)
      lines_.fail(fmt::format("takes the file past {} triangles; simplify it", kMostTriangles));
  }

  uint32_t vertexOf(Corner corner) {
    if (corner.second >= uvs_.size()) corner.second = kNone;  // Exporters do name UVs that they never wrote.
    uint32_t& vertex = lastVertex_[corner.first];
    const Vec2 uv = corner.second == kNone ? Vec2(0) : uvs_[corner.second];
    if (vertex != kNone && (uvs_.empty() || mesh_.uvs[vertex] == uv)) return vertex;
    mesh_.positions.push_back(positions_[corner.first]);
    if (!uvs_.empty()) mesh_.uvs.push_back(uv);
    if (!colors_.empty()) mesh_.colors.emplace_back(colors_[corner.first], 1);
    return vertex = mesh_.positions.size() - 1;
  }

  void finishVertices() {
    if (furthest_.first > positions_.size()) {
      throw Error("obj.invalid", fmt::format("{}: names vertex {}, and there are {}", furthest_.second, furthest_.first,
                                             positions_.size()));
    }
    if (!colors_.empty()) colors_.resize(positions_.size(), Vec3(1));
    // Scanners write them as they are shown, from 0 to 1 or to 255.
    const float white = std::ranges::any_of(colors_, [](Vec3 color) { return largest(color) > 2; }) ? 255 : 1;
    for (Vec3& color : colors_) {
      for (int c = 0; c < 3; ++c) color[c] = image::srgbToLinear(saturate(color[c] / white));
    }
    lastVertex_.assign(positions_.size(), kNone);
    std::vector<Vec3> places;
    for (const Polygon& polygon : polygons_) {
      const Corner* corners = &corners_[polygon.first];
      places.clear();
      for (size_t c = 0; c < polygon.count; ++c) places.push_back(positions_[corners[c].first]);
      for (const glm::uvec3 three : places.size() == 3 ? std::vector{glm::uvec3(0, 1, 2)} : trianglesOf(places)) {
        const glm::uvec3 vertices{vertexOf(corners[three.x]), vertexOf(corners[three.y]), vertexOf(corners[three.z])};
        mesh_.faces.push_back({vertices, polygon.slot});
      }
    }
  }

  /// One line may name one file with spaces in its name, or several files.
  std::map<std::string, scene::Material> library() {
    std::map<std::string, scene::Material> found;
    const auto fetch = [&](const std::string& name) -> std::optional<std::string> {
      try {
        return beside_(name);
      } catch (const Error& error) {
        warnings_.push_back({"obj.no_mtl", name, fmt::format("its materials are grey: {}", error.what())});
        return std::nullopt;
      }
    };
    for (const auto& [whole, words] : libraries_) {
      const bool isAList = words.size() > 1 && std::ranges::all_of(words, [](const std::string& word) {
                             return slugOf(word).ends_with("_mtl");
                           });
      for (const std::string& name : isAList ? words : Names{whole}) {
        if (const std::optional<std::string> text = fetch(name))
          found.merge(readMtl(*text, name, worn_, beside_, warnings_));
      }
    }
    return found;
  }

  std::vector<scene::Material> materials() {
    std::map<std::string, scene::Material> found = library();
    std::vector<scene::Material> result;
    for (const std::string& name : worn_) {
      if (!found.empty() && !name.empty() && !found.contains(name))
        warnings_.push_back(
            {"obj.no_material", name, fmt::format("{}: \"{}\" is in no .mtl, so it is grey", source_, name)});
      result.push_back(found.contains(name) ? found.at(name) : plainGrey());
      if (!name.empty()) result.back().name = name;
      if (!found.contains(name) && !colors_.empty()) result.back().inputs.baseColor = Vec3(1);
    }
    return result;
  }

  ObjLines lines_;
  const std::string& source_;
  const AssetSource& beside_;
  Warnings& warnings_;

  std::vector<Vec3> positions_;
  std::vector<Vec3> colors_;
  std::vector<Vec2> uvs_;
  std::vector<Corner> corners_;
  std::vector<Polygon> polygons_;
  std::pair<uint32_t, std::string> furthest_;  ///< The highest vertex that was named before it was given, and where.
  std::vector<std::pair<std::string, Names>> libraries_;
  Names worn_;  ///< By slot.
  std::map<std::string, uint16_t> slots_;
  uint16_t slot_ = 0;

  geometry::Mesh mesh_;
  std::vector<uint32_t> lastVertex_;  ///< For each position.
};

}  // namespace

scene::Scene readObj(std::string_view text, const std::string& source, const AssetSource& beside, Warnings& warnings) {
  return Reader(text, source, beside, warnings).read();
}

}  // namespace backlot::formats
