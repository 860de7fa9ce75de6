#include "model/scan.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <unordered_map>
#include <utility>

#include "base/dice.h"
#include "geometry/quadric.h"
#include "geometry/samples.h"
#include "geometry/topology.h"

namespace backlot::model {
namespace {

using geometry::Bounds;
using geometry::Face;
using geometry::Mesh;
using geometry::Spot;

struct Plane {
  Vec3 point{0};
  Vec3 normal{0, 1, 0};

  [[nodiscard]] float heightOf(Vec3 p) const { return glm::dot(p - point, normal); }
};

/// By RANSAC (Fischler and Bolles, 1981): the nearly level plane with most of the surface on it and next to none under
/// it.
std::optional<Plane> groundOf(const std::vector<Spot>& spots, float bandM) {
  constexpr int kTries = 600;
  constexpr float kLeastLevel = 0.9F;
  constexpr float kLeastShare = 0.08F;
  std::optional<Plane> best;
  auto most = static_cast<ptrdiff_t>(kLeastShare * static_cast<float>(spots.size()));
  for (int i = 0; i < kTries; ++i) {
    const auto drawn = [&](int which) { return Dice(i)[which].pick(spots).point; };
    const Vec3 normal = unitOr(glm::cross(drawn(1) - drawn(0), drawn(2) - drawn(0)), Vec3(0));
    if (std::abs(normal.y) < kLeastLevel) continue;
    const Plane plane{drawn(0), normal * std::copysign(1.0F, normal.y)};
    const auto on =
        std::ranges::count_if(spots, [&](const Spot& s) { return std::abs(plane.heightOf(s.point)) < bandM; });
    const auto under =
        std::ranges::count_if(spots, [&](const Spot& s) { return plane.heightOf(s.point) < -3 * bandM; });
    if (on > most && under < on / 10) std::tie(most, best) = std::pair(on, plane);
  }
  return best;
}

/// The least-squares plane through the spots that are on `rough`.
Plane refined(const Plane& rough, const std::vector<Spot>& spots, float bandM) {
  geometry::Quadric sum;  // Of the three numbers of y = a x + b z + c.
  for (const Spot& spot : spots) {
    const Vec3 p = (spot.point - rough.point) / bandM;
    if (std::abs(rough.heightOf(spot.point)) < bandM)
      sum += geometry::Quadric::ofPlane({p.x, p.z, 100}, {0, 0, p.y / 100}, 1);
  }
  const Vec3 fit = sum.least({-rough.normal.x / rough.normal.y, -rough.normal.z / rough.normal.y, 0});
  return {rough.point + Vec3(0, 100 * fit.z * bandM, 0), glm::normalize(Vec3(-fit.x, 1, -fit.y))};
}

/// What is above y = `height`, with the faces that cross it cut.
Mesh above(Mesh mesh, float height) {
  const auto crossing = [&](uint32_t high, uint32_t low) {
    const float share = (mesh.positions[high].y - height) / (mesh.positions[high].y - mesh.positions[low].y);
    const auto addMixed = [&](auto& values) {
      if (!values.empty()) values.push_back(glm::mix(values[high], values[low], share));
    };
    addMixed(mesh.positions);
    addMixed(mesh.normals);
    addMixed(mesh.uvs);
    addMixed(mesh.colors);
    mesh.positions.back().y = height;
    return static_cast<uint32_t>(mesh.positions.size() - 1);
  };
  for (Face face : std::exchange(mesh.faces, {})) {
    std::vector<uint32_t> kept;
    for (int c = 0; c < 3; ++c) {
      const uint32_t here = face.corners[c];
      const uint32_t next = face.corners[(c + 1) % 3];
      const bool isUp = mesh.positions[here].y > height;
      if (isUp) kept.push_back(here);
      if (isUp != (mesh.positions[next].y > height)) kept.push_back(isUp ? crossing(here, next) : crossing(next, here));
    }
    for (size_t c = 2; c < kept.size(); ++c) {
      face.corners = {kept[0], kept[c - 1], kept[c]};
      mesh.faces.push_back(face);
    }
  }
  return geometry::compacted(mesh);
}

}  // namespace

std::optional<Mesh> withoutGround(const Mesh& mesh) {
  const float bandM = 0.006F * glm::length(geometry::boundsOf(mesh).size());
  const std::vector<Spot> spots = geometry::samplesOf(mesh, 4000);
  const std::optional<Plane> rough = spots.empty() ? std::nullopt : groundOf(spots, bandM);
  if (!rough) return std::nullopt;
  const Plane ground = refined(*rough, spots, bandM);
  const Mat4 levelling = glm::mat4_cast(glm::quat(ground.normal, Vec3(0, 1, 0))) * placement(-ground.point);

  std::vector<float> bumps;
  Bounds underfoot;
  for (const Spot& spot : spots) {
    const Vec3 p = transformPoint(levelling, spot.point);
    if (std::abs(p.y) >= bandM) continue;
    bumps.push_back(std::abs(p.y));
    underfoot.add(p);
  }
  if (bumps.empty()) return std::nullopt;
  std::ranges::sort(bumps);
  Mesh rest = above(geometry::transformed(mesh, levelling), std::max(4.5F * bumps[bumps.size() / 2], bandM / 10));
  if (rest.faces.empty()) return std::nullopt;
  // A crate's own bottom is a level plane too, but it reaches no further than the crate.
  const Vec3 thing = geometry::boundsOf(withoutDebris(rest)).size();
  if (underfoot.size().x * underfoot.size().z < 1.2F * thing.x * thing.z) return std::nullopt;
  return rest;
}

Mesh withoutDebris(const Mesh& mesh) {
  constexpr float kLeastShare = 0.02F;  // Of the largest thing's area.
  constexpr size_t kSamples = 200'000;
  const Bounds bounds = geometry::boundsOf(mesh);
  const std::vector<uint32_t> shells = geometry::shellsOf(mesh);
  const float cellM = std::max(0.01F * std::sqrt(geometry::areaOf(mesh)), 1e-5F * glm::length(bounds.size()));
  // Shells that share a cell of either of two staggered grids are one thing.
  geometry::Groups things(shells.size());
  std::unordered_map<uint64_t, uint32_t> owners;
  const auto claim = [&](Vec3 point, uint32_t face) {
    for (const uint64_t grid : {0, 1}) {
      const glm::u64vec3 cell((point - bounds.min) / cellM + 0.5F * static_cast<float>(grid));
      const uint64_t key = grid << 60U | cell.x << 40U | cell.y << 20U | cell.z;
      things.join(owners.try_emplace(key, shells[face]).first->second, shells[face]);
    }
  };
  for (const Spot& spot : geometry::samplesOf(mesh, kSamples)) claim(spot.point, spot.face);
  for (uint32_t f = 0; f < mesh.faces.size(); ++f) claim(mesh.positions[mesh.faces[f].corners.x], f);

  std::vector<float> areas(shells.size());
  for (uint32_t f = 0; f < mesh.faces.size(); ++f)
    areas[things.of(shells[f])] += glm::length(areaVector(mesh, mesh.faces[f]));
  const float least = kLeastShare * *std::ranges::max_element(areas);
  return geometry::facesWhere(mesh, [&](uint32_t f) { return areas[things.of(shells[f])] >= least; });
}

}  // namespace backlot::model
