#include "render/diagram.h"

#include <algorithm>
#include <map>

#include "geometry/topology.h"
#include "image/lettering.h"

namespace backlot::render {

Diagram::Diagram(image::Image& picture, const scene::Camera& camera, const geometry::FaceTree& cover)
    : picture_(picture), camera_(camera), cover_(cover), toCamera_(inverseOf(camera.frame)) {}

Vec2 Diagram::pixelOf(Vec3 point) const {
  const Vec3 p = transformPoint(toCamera_, point);
  const float heightM = camera_.orthographicHeightM > 0
                            ? camera_.orthographicHeightM
                            : 2 * std::max(-p.z, 1e-3F) * std::tan(glm::radians(camera_.fovDeg / 2));
  return Vec2(picture_.width, picture_.height) / 2.0F +
         Vec2(p.x, -p.y) * (static_cast<float>(picture_.height) / heightM);
}

bool Diagram::isHidden(Vec3 point) const {
  const Vec3 toEye = Vec3(camera_.frame[3]) - point;
  const Vec3 way = camera_.orthographicHeightM > 0 ? Vec3(camera_.frame[2]) : unitOr(toEye, {0, 1, 0});
  return cover_.hit(point + 0.002F * glm::length(toEye) * way, way).has_value();
}

void Diagram::blend(glm::ivec2 pixel, image::Color color, float share) {
  if (pixel.x < 0 || pixel.y < 0 || pixel.x >= picture_.width || pixel.y >= picture_.height) return;
  Vec3& light = picture_.at(pixel.x, pixel.y);
  // Mixed about as it is seen, so that dark lines weigh as much as light ones.
  const Vec3 root = glm::mix(glm::sqrt(glm::max(light, 0.0F)), glm::sqrt(color), saturate(share));
  light = root * root;
}

void Diagram::line(Vec3 from, Vec3 to, image::Color color, float widthPx, float hidden) {
  const Vec2 start = pixelOf(from);
  const Vec2 run = pixelOf(to) - start;
  const int along = std::abs(run.x) > std::abs(run.y) ? 0 : 1;
  if (!(std::abs(run[along]) > 1e-3F)) return;
  const float slant = std::abs(run[along]) / glm::length(run);
  const auto limit = static_cast<float>(std::max(picture_.width, picture_.height));
  const int first = ceilToInt(std::clamp(std::min(start[along], start[along] + run[along]), 0.0F, limit) - 0.5F);
  const int last = floorToInt(std::clamp(std::max(start[along], start[along] + run[along]), 0.0F, limit) - 0.5F);
  for (int step = first; step <= last; ++step) {
    const float share = (static_cast<float>(step) + 0.5F - start[along]) / run[along];
    const float strength = isHidden(glm::mix(from, to, share)) ? hidden : 1;
    const float across = std::clamp(start[1 - along] + share * run[1 - along], -limit, 2 * limit);
    for (int side = floorToInt(across - widthPx - 1); side <= floorToInt(across + widthPx + 1); ++side) {
      const float off = slant * std::abs(static_cast<float>(side) + 0.5F - across);
      blend(along == 0 ? glm::ivec2(step, side) : glm::ivec2(side, step), color,
            strength * saturate(widthPx / 2 + 0.5F - off));
    }
  }
}

void Diagram::edges(const geometry::Mesh& mesh, float creaseDeg, image::Color color, float widthPx, float hidden) {
  const geometry::Mesh joined = geometry::bare(mesh);
  std::map<std::pair<uint32_t, uint32_t>, std::vector<Vec3>> normals;
  for (const geometry::Face& face : joined.faces) {
    for (int c = 0; c < 3; ++c)
      normals[std::minmax(face.corners[c], face.corners[(c + 1) % 3])].push_back(
          unitOr(areaVector(joined, face), Vec3(0)));
  }
  for (const auto& [ends, both] : normals) {
    if (both.size() != 2 || creaseDeg == 0 || glm::dot(both[0], both[1]) < std::cos(glm::radians(creaseDeg)))
      line(joined.positions[ends.first], joined.positions[ends.second], color, widthPx, hidden);
  }
}

void Diagram::dot(Vec3 at, image::Color color, float radiusPx) {
  const Vec2 middle = glm::clamp(pixelOf(at), -1e4F, 1e4F);
  const int reach = ceilToInt(radiusPx) + 2;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const glm::ivec2 pixel = glm::ivec2(middle) + glm::ivec2(x, y);
      const float inside = radiusPx + 0.5F - glm::distance(Vec2(pixel) + 0.5F, middle);
      blend(pixel, Vec3(0.01F), inside + 1);
      blend(pixel, color, inside);
    }
  }
}

void Diagram::label(Vec3 at, const std::string& text) {
  constexpr float kHeightPx = 12;
  const Vec3 half(0.27F * kHeightPx * static_cast<float>(text.size()) + 4, 0.7F * kHeightPx, 1);
  const Vec3 middle(glm::clamp(pixelOf(at) - Vec2(0, 1.3F * kHeightPx), Vec2(half),
                               Vec2(picture_.width, picture_.height) - Vec2(half)),
                    0);
  const geometry::Bounds box{middle - half, middle + half};
  if (std::ranges::any_of(labels_, [&](const geometry::Bounds& other) { return other.meets(box); })) return;
  labels_.push_back(box);
  for (int y = roundToInt(box.min.y); y < roundToInt(box.max.y); ++y) {
    for (int x = roundToInt(box.min.x); x < roundToInt(box.max.x); ++x) blend({x, y}, Vec3(0.01F), 0.75F);
  }
  image::drawLabel(picture_, text, middle, kHeightPx, picture_.width, Vec3(0.9F));
}

}  // namespace backlot::render
