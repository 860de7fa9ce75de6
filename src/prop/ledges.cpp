#include "prop/ledges.h"

#include <algorithm>
#include <map>

#include "geometry/topology.h"

namespace backlot::prop {
namespace {

constexpr int kAcross = 56;
constexpr float kOpenSkyM = 100;

struct Foothold {
  Vec3 point;
  float headroomM;
};

/// From the top down. The inside of a solid's underside is level too, but has no way out.
std::vector<Foothold> footholdsUnder(Vec3 from, const geometry::Mesh& mesh, const Survey& survey) {
  constexpr int kMostFaces = 64;
  constexpr float kLevel = 0.85F;
  const float leastRoomM = 0.03F * survey.diagonalM;
  std::vector<Foothold> found;
  for (int i = 0; i < kMostFaces; ++i) {
    const std::optional<geometry::Spot> hit = survey.tree.hit(from, {0, -1, 0});
    if (!hit) break;
    const float headroomM = i == 0 ? kOpenSkyM : hit->distance;
    const auto escapes = [&](float yawDeg) {
      return !survey.tree.hit(hit->point + Vec3(0, 0.9F * leastRoomM, 0), heading(yawDeg));
    };
    if (std::abs(unitOr(areaVector(mesh, mesh.faces[hit->face]), Vec3(0)).y) > kLevel && headroomM > leastRoomM &&
        (i == 0 || std::ranges::any_of(std::array{0.0F, 90.0F, 180.0F, 270.0F}, escapes)))
      found.push_back({hit->point, headroomM});
    from = hit->point - Vec3(0, 1e-4F * survey.diagonalM, 0);
  }
  return found;
}

Ledge ledgeOf(std::vector<Foothold> footholds, float stepM) {
  Ledge ledge{.areaM2 = square(stepM) * static_cast<float>(footholds.size())};
  for (const Foothold& one : footholds) ledge.bounds.add(ledge.points.emplace_back(one.point));
  ledge.bounds = ledge.bounds.grown({stepM / 2, 0, stepM / 2});
  std::ranges::sort(footholds, {}, [](const Foothold& one) { return one.point.y; });
  ledge.heightM = footholds[footholds.size() / 2].point.y;
  std::ranges::sort(footholds, {}, &Foothold::headroomM);
  ledge.headroomM = footholds[footholds.size() / 2].headroomM;
  return ledge;
}

}  // namespace

Vec3 Ledge::pointNear(Vec3 point) const {
  return std::ranges::min(points, {}, [&](Vec3 own) { return square(own.x - point.x) + square(own.z - point.z); });
}

void Ledge::add(const Ledge& other) {
  points.insert(points.end(), other.points.begin(), other.points.end());
  bounds.add(other.bounds);
  areaM2 += other.areaM2;
}

std::vector<Ledge> ledgesOf(const geometry::Mesh& mesh, const Survey& survey) {
  const Vec3 size = survey.bounds.size();
  const float stepM =
      std::max({std::sqrt(size.x * size.z), size.x / 3, size.z / 3, 0.01F * survey.diagonalM}) / kAcross;
  // An odd number puts one on each middle line.
  const glm::ivec2 count = 2 * glm::ivec2(Vec2(size.x, size.z) / (2 * stepM)) + 1;
  std::vector<Foothold> all;
  std::vector<uint32_t> starts{0};  // Of each column's footholds.
  for (int column = 0; column < count.x * count.y; ++column) {
    const Vec2 off = stepM * Vec2(glm::ivec2(column % count.x, column / count.x) - count / 2);
    std::ranges::copy(footholdsUnder(survey.bounds.middle() + Vec3(off.x, size.y + stepM, off.y), mesh, survey),
                      std::back_inserter(all));
    starts.push_back(all.size());
  }

  // Neighbours up to three columns off are joined, which steps over the gaps between slats.
  geometry::Groups groups(all.size());
  const auto join = [&](int column, int other, float riseM) {
    for (uint32_t a = starts[column]; a < starts[column + 1]; ++a) {
      for (uint32_t b = starts[other]; b < starts[other + 1]; ++b) {
        if (std::abs(all[a].point.y - all[b].point.y) < riseM) groups.join(a, b);
      }
    }
  };
  for (int column = 0; column < count.x * count.y; ++column) {
    for (int reach = 1; reach <= 3; ++reach) {
      if (column % count.x >= reach) join(column, column - reach, 0.65F * stepM);
      if (column / count.x >= reach) join(column, column - reach * count.x, 0.65F * stepM);
    }
  }
  std::map<uint32_t, std::vector<Foothold>> members;
  for (uint32_t f = 0; f < all.size(); ++f) members[groups.of(f)].push_back(all[f]);
  std::vector<Ledge> ledges;
  for (auto& [first, footholds] : members) {
    if (footholds.size() >= 4) ledges.push_back(ledgeOf(std::move(footholds), stepM));
  }
  std::ranges::stable_sort(ledges, std::greater(), &Ledge::areaM2);
  return ledges;
}

}  // namespace backlot::prop
