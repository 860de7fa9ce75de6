#include "geometry/face_tree.h"

#include <algorithm>

#include "geometry/triangle.h"

namespace backlot::geometry {
namespace {

constexpr uint32_t kLeafTriangles = 4;
constexpr int kUnevenLevels = 32;  // Below these, branches are halved, so no tree is deeper than kMostLevels.
constexpr size_t kMostLevels = 66;

}  // namespace

FaceTree::FaceTree(const Mesh& mesh) {
  triangles_.reserve(mesh.faces.size());
  for (uint32_t f = 0; f < mesh.faces.size(); ++f) {
    const glm::uvec3 corners = mesh.faces[f].corners;
    const Vec3 corner = mesh.positions[corners.x];
    triangles_.push_back({corner, mesh.positions[corners.y] - corner, mesh.positions[corners.z] - corner, f});
  }
  if (triangles_.empty()) return;
  branches_.push_back({.count = static_cast<uint32_t>(triangles_.size())});
  split(0, 0);
}

void FaceTree::split(uint32_t branch, int depth) {
  const auto [unset, start, count] = branches_[branch];
  const auto begin = triangles_.begin() + start;
  const auto end = begin + count;
  if (count <= kLeafTriangles) {
    for (auto one = begin; one != end; ++one) {
      for (const Vec3 side : {Vec3(0), one->first, one->second}) branches_[branch].bounds.add(one->corner + side);
    }
    return;
  }
  const auto middleOf = [](const Triangle& one) { return one.corner + (one.first + one.second) * (1.0F / 3); };
  Bounds middles;
  for (auto one = begin; one != end; ++one) middles.add(middleOf(*one));
  const int axis = largestAxis(middles.size());
  const float plane = middles.middle()[axis];
  auto cut = std::partition(begin, end, [&](const Triangle& one) { return middleOf(one)[axis] < plane; });
  if (cut == begin || cut == end || depth > kUnevenLevels) cut = begin + count / 2;

  const auto children = static_cast<uint32_t>(branches_.size());
  const auto before = static_cast<uint32_t>(cut - begin);
  branches_.push_back({{}, start, before});
  branches_.push_back({{}, start + before, count - before});
  split(children, depth + 1);
  split(children + 1, depth + 1);
  branches_[branch] = {branches_[children].bounds, children, 0};
  branches_[branch].bounds.add(branches_[children + 1].bounds);
}

template <class Gap, class Visit>
void FaceTree::search(const float& limit, Gap gapTo, Visit visit) const {
  if (branches_.empty()) return;
  struct Waiting {
    uint32_t branch;
    float gap;
  };
  std::array<Waiting, kMostLevels> stack;
  size_t size = 0;
  stack[size++] = {0, gapTo(branches_[0].bounds)};
  while (size > 0) {
    const Waiting next = stack[--size];
    if (!(next.gap < limit)) continue;
    const Branch& branch = branches_[next.branch];
    for (uint32_t t = branch.start; t < branch.start + branch.count; ++t) visit(triangles_[t]);
    if (branch.count > 0) continue;
    const Waiting a{branch.start, gapTo(branches_[branch.start].bounds)};
    const Waiting b{branch.start + 1, gapTo(branches_[branch.start + 1].bounds)};
    stack[size++] = a.gap < b.gap ? b : a;
    stack[size++] = a.gap < b.gap ? a : b;
  }
}

std::optional<Spot> FaceTree::nearest(Vec3 point, float within) const {
  float squared = within * within;
  std::optional<Spot> best;
  const auto gapTo = [&](const Bounds& box) {
    const Vec3 off = point - glm::clamp(point, box.min, box.max);
    return glm::dot(off, off);
  };
  search(squared, gapTo, [&](const Triangle& one) {
    const Vec2 weights = nearestWeights(one.first, one.second, point - one.corner);
    const Vec3 spot = one.corner + weights.x * one.first + weights.y * one.second;
    const float gap = glm::dot(spot - point, spot - point);
    if (!(gap < squared)) return;
    squared = gap;
    best = Spot{spot, one.face, weights};
  });
  if (best) best->distance = std::sqrt(squared);
  return best;
}

float FaceTree::distanceTo(Vec3 point, float most) const {
  const std::optional<Spot> spot = nearest(point, most);
  return spot ? spot->distance : most;
}

std::optional<Spot> FaceTree::hit(Vec3 from, Vec3 way, float within) const {
  constexpr float kOverlap = 1e-5F;  // So that no ray slips between two faces.
  const Vec3 slowness = 1.0F / glm::mix(way, Vec3(1e-20F), glm::equal(way, Vec3(0)));
  std::optional<Spot> best;
  const auto gapTo = [&](const Bounds& box) {
    const Vec3 a = (box.min - 1e-6F - from) * slowness;
    const Vec3 b = (box.max + 1e-6F - from) * slowness;
    const float enter = std::max(largest(glm::min(a, b)), 0.0F);
    return enter <= smallest(glm::max(a, b)) * (1 + kOverlap) ? enter : kAnyDistance;
  };
  // Moeller and Trumbore, 1997.
  search(within, gapTo, [&](const Triangle& one) {
    const Vec3 across = glm::cross(way, one.second);
    const Vec3 off = from - one.corner;
    const Vec3 up = glm::cross(off, one.first);
    const Vec3 found =
        Vec3(glm::dot(off, across), glm::dot(way, up), glm::dot(one.second, up)) / glm::dot(one.first, across);
    const bool isOnIt = found.x >= -kOverlap && found.y >= -kOverlap && found.x + found.y <= 1 + kOverlap;
    if (!(isOnIt && found.z >= 0 && found.z < within)) return;
    within = found.z;
    best = Spot{from + within * way, one.face, Vec2(found), within};
  });
  return best;
}

}  // namespace backlot::geometry
