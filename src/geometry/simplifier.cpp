#include "geometry/simplifier.h"

#include <algorithm>
#include <array>

#include "base/parallel.h"
#include "geometry/topology.h"

namespace backlot::geometry {
namespace {

using Point = Quadric::Point;

// Weights, beside that of a face's own plane.
constexpr double kStay = 2e-5;    // Holds a vertex near its faces where they are flat, so short edges go first.
constexpr double kBorder = 3;     // Holds an open edge.
constexpr double kSeam = 0.3;     // Holds an edge between materials or UV islands.
constexpr double kStretch = 0.1;  // Holds a corner whose UV cannot follow it.

/// Without normals, and with a vertex for each material that meets at one.
Mesh wedgesOf(const Mesh& mesh) {
  Mesh plain = mesh;
  plain.normals.clear();
  plain = compacted(plain);
  Mesh worn = plain;
  std::vector<int> slots(plain.positions.size(), -1);
  std::vector<uint32_t> nextCopy(plain.positions.size(), 0);
  for (Face& face : worn.faces) {
    for (int c = 0; c < 3; ++c) {
      uint32_t& wedge = face.corners[c];
      while (slots[wedge] != face.slot && nextCopy[wedge] != 0) wedge = nextCopy[wedge];
      if (slots[wedge] >= 0 && slots[wedge] != face.slot) {
        worn.positions.push_back(Vec3(worn.positions[wedge]));
        if (!worn.uvs.empty()) worn.uvs.push_back(Vec2(worn.uvs[wedge]));
        if (!worn.colors.empty()) worn.colors.push_back(Vec4(worn.colors[wedge]));
        wedge = nextCopy[wedge] = slots.size();
        slots.push_back(-1);
        nextCopy.push_back(0);
      }
      slots[wedge] = face.slot;
    }
  }
  return worn;
}

}  // namespace

Simplifier::Simplifier(const Mesh& mesh)
    : middle_(boundsOf(mesh).middle()),
      size_(std::max(glm::length(boundsOf(mesh).size()), 1e-12F)),
      worn_(wedgesOf(mesh)),
      fans_({}, 0) {
  const Mesh joined = bare(worn_);
  for (const Vec3 position : joined.positions) places_.push_back((position - middle_) / size_);
  for (size_t f = 0; f < joined.faces.size(); ++f) {
    const glm::uvec3 corners = joined.faces[f].corners;
    if (corners.x == corners.y || corners.y == corners.z || corners.z == corners.x) continue;
    faces_.push_back(joined.faces[f]);
    wedges_.push_back(worn_.faces[f].corners);
  }
  worn_.faces = {};
  alive_ = faces_.size();
  fans_ = Fans(faces_, places_.size());
  addQuadrics();
}

uint32_t Simplifier::wedgeOf(uint32_t f, uint32_t vertex) const { return wedges_[f][cornerOf(faces_[f], vertex)]; }

void Simplifier::addQuadrics() {
  quadrics_.resize(places_.size());
  isOnSeam_.resize(places_.size());
  for (uint32_t f = 0; f < faces_.size(); ++f) {
    const glm::uvec3 corners = faces_[f].corners;
    const Vec3 area = glm::cross(places_[corners.y] - places_[corners.x], places_[corners.z] - places_[corners.x]);
    const Quadric plane = Quadric::ofPlane(unitOr(area, Vec3(0)), places_[corners.x], glm::length(area));
    for (int c = 0; c < 3; ++c) {
      quadrics_[corners[c]] += plane;
      quadrics_[corners[c]] += Quadric::ofPoint(places_[corners[c]], kStay * glm::length(area));
      if (wedges_[f][c] != wedgeOf(fans_.around(corners[c]).front(), corners[c])) isOnSeam_[corners[c]] = 1;
      addEdgeQuadric(f, c);
    }
  }
}

void Simplifier::addEdgeQuadric(uint32_t f, int corner) {
  const uint32_t a = faces_[f].corners[corner];
  const uint32_t b = faces_[f].corners[(corner + 1) % 3];
  double weight = kBorder;
  for (const uint32_t other : fans_.around(fans_.around(a).size() < fans_.around(b).size() ? a : b)) {
    if (other == f || cornerOf(faces_[other], a) < 0 || cornerOf(faces_[other], b) < 0) continue;
    if (wedgeOf(other, a) == wedgeOf(f, a) && wedgeOf(other, b) == wedgeOf(f, b)) return;
    weight = kSeam;
  }
  const Vec3 along = places_[b] - places_[a];
  const Vec3 normal = glm::cross(along, places_[faces_[f].corners[(corner + 2) % 3]] - places_[a]);
  const Quadric wall = Quadric::ofPlane(unitOr(glm::cross(along, normal), Vec3(0)), places_[a],
                                        weight * std::max(glm::dot(along, along) / 4, glm::length(normal)));
  quadrics_[a] += wall;
  quadrics_[b] += wall;
}

void Simplifier::pairUp(uint32_t a, uint32_t b, Pairs& pairs) const {
  pairs.clear();
  for (const uint32_t f : fans_.around(a)) {
    if (isAlive(f) && cornerOf(faces_[f], b) >= 0) pairs.emplace_back(wedgeOf(f, a), wedgeOf(f, b));
  }
}

double Simplifier::stretchedArea(uint32_t moved, uint32_t toward) const {
  if (isOnSeam_[moved] == 0) return 0;
  thread_local Pairs pairs;
  pairUp(moved, toward, pairs);
  const auto strays = std::ranges::count_if(fans_.around(moved), [&](uint32_t f) {
    return std::ranges::count(pairs, wedgeOf(f, moved), &Pairs::value_type::first) == 0;
  });
  return quadrics_[moved].weight() * static_cast<double>(strays) / static_cast<double>(fans_.around(moved).size());
}

Simplifier::Collapse Simplifier::plan(uint32_t from, uint32_t into) const {
  const Point a = places_[from];
  const Point b = places_[into];
  Quadric sum = quadrics_[from];
  sum += quadrics_[into];
  sum += Quadric::ofPoint(a, kStretch * stretchedArea(from, into));
  sum += Quadric::ofPoint(b, kStretch * stretchedArea(into, from));
  const Point middle = (a + b) / 2.0;
  Point best = sum.least(middle);
  // Nearly parallel planes meet far away, which would make a spike.
  if (glm::distance(best, middle) > 1.5 * glm::distance(a, b))
    best = std::min({a, b, middle}, [&](Point p, Point q) { return sum.at(p) < sum.at(q); });
  return {from, into, best, static_cast<float>(std::max(sum.at(best), 0.0))};
}

void Simplifier::listNeighbours(uint32_t vertex, std::vector<uint32_t>& neighbours) const {
  neighbours.clear();
  for (const uint32_t f : fans_.around(vertex)) {
    for (int c = 0; isAlive(f) && c < 3; ++c) {
      if (faces_[f].corners[c] != vertex) neighbours.push_back(faces_[f].corners[c]);
    }
  }
  std::ranges::sort(neighbours);
}

bool Simplifier::isASpeck(uint32_t vertex) const {
  const std::span<const uint32_t> fan = fans_.around(vertex);
  return fan.size() == 3 && std::ranges::all_of(fan, [&](uint32_t f) {
           const glm::uvec3 corners = faces_[f].corners;
           return isAlive(f) && fans_.around(corners.x).size() == 3 && fans_.around(corners.y).size() == 3 &&
                  fans_.around(corners.z).size() == 3 &&
                  isLocked_[corners.x] + isLocked_[corners.y] + isLocked_[corners.z] == 0;
         });
}

std::vector<Simplifier::Collapse> Simplifier::plans() const {
  constexpr size_t kRun = 4096;
  std::vector<std::vector<Collapse>> runs((places_.size() + kRun - 1) / kRun);
  inParallel(runs.size(), [&](int run) {
    std::vector<uint32_t> round;
    for (uint32_t v = run * kRun; v < std::min(places_.size(), (run + 1) * kRun); ++v) {
      listNeighbours(v, round);
      round.erase(std::unique(round.begin(), round.end()), round.end());
      // A tetrahedron can only go whole, which costs as if all of it moved by its own length.
      float whole = 0;
      for (size_t n = 0; n < round.size() && isASpeck(v); ++n)
        whole += quadrics_[round[n]].weight() * square(glm::distance(places_[v], places_[round[n]])) / 16;
      for (const uint32_t other : round) {
        if (other < v) continue;
        runs[run].push_back(plan(other, v));
        runs[run].back().cost += whole;
      }
    }
  });
  std::vector<Collapse> all;
  for (const std::vector<Collapse>& run : runs) all.insert(all.end(), run.begin(), run.end());
  return all;
}

/// The link condition (Dey and others, 1999): the ends share no neighbour but the tips of the edge's own faces.
bool Simplifier::keepsTopology(const Collapse& collapse) const {
  thread_local std::array<std::vector<uint32_t>, 2> rounds;
  listNeighbours(collapse.from, rounds[0]);
  listNeighbours(collapse.into, rounds[1]);
  const auto faces = std::ranges::count(rounds[0], collapse.into);
  int borders = 0;
  for (std::vector<uint32_t>& round : rounds) {
    const size_t listed = round.size();
    round.erase(std::unique(round.begin(), round.end()), round.end());
    borders += 2 * round.size() > listed ? 1 : 0;
  }
  const auto shared =
      std::ranges::count_if(rounds[0], [&](uint32_t other) { return std::ranges::binary_search(rounds[1], other); });
  const bool closesUp = faces == 2 && rounds[0].size() + rounds[1].size() <= 6;
  return shared == faces && !closesUp && (faces != 2 || borders < 2);
}

bool Simplifier::folds(const Collapse& collapse) const {
  constexpr float kLeastAgreement = 0.2F;
  for (const auto& [moved, other] : {std::pair(collapse.from, collapse.into), {collapse.into, collapse.from}}) {
    for (const uint32_t f : fans_.around(moved)) {
      if (!isAlive(f) || cornerOf(faces_[f], other) >= 0) continue;
      const int corner = cornerOf(faces_[f], moved);
      const Vec3 a = places_[faces_[f].corners[(corner + 1) % 3]];
      const Vec3 side = places_[faces_[f].corners[(corner + 2) % 3]] - a;
      const Vec3 before = glm::cross(side, places_[moved] - a);
      const Vec3 after = glm::cross(side, collapse.place - a);
      const bool wasASliver = glm::length(before) < 1e-4F * glm::dot(side, side);
      if (!wasASliver && glm::dot(unitOr(before, Vec3(0)), unitOr(after, Vec3(0))) < kLeastAgreement) return true;
    }
  }
  return false;
}

void Simplifier::remove(uint32_t f) {
  if (!isAlive(f)) return;
  faces_[f].corners.y = faces_[f].corners.x;
  --alive_;
}

void Simplifier::apply(const Collapse& collapse) {
  const auto [from, into, place, cost] = collapse;
  thread_local Pairs pairs;
  pairUp(from, into, pairs);
  const Vec3 edge = places_[from] - places_[into];
  const float along = saturate(glm::dot(place - places_[into], edge) / std::max(glm::dot(edge, edge), 1e-30F));
  for (auto pair = pairs.begin(); pair != pairs.end(); ++pair) {
    const auto [gone, kept] = *pair;
    if (std::ranges::count(pairs.begin(), pair, kept, &Pairs::value_type::second) > 0) continue;
    if (!worn_.uvs.empty()) worn_.uvs[kept] = glm::mix(worn_.uvs[kept], worn_.uvs[gone], along);
    if (!worn_.colors.empty()) worn_.colors[kept] = glm::mix(worn_.colors[kept], worn_.colors[gone], along);
  }
  for (const uint32_t f : fans_.around(from)) {
    if (cornerOf(faces_[f], into) >= 0) remove(f);
    if (!isAlive(f)) continue;
    const int corner = cornerOf(faces_[f], from);
    faces_[f].corners[corner] = into;
    const auto pair = std::ranges::find(pairs, wedges_[f][corner], &Pairs::value_type::first);
    if (pair != pairs.end()) wedges_[f][corner] = pair->second;
  }
  places_[into] = place;
  quadrics_[into] += quadrics_[from];
  isOnSeam_[into] |= isOnSeam_[from];
  isLocked_[from] = isLocked_[into] = 1;
}

bool Simplifier::pass(size_t target, bool isForced) {
  constexpr size_t kCarefulBelow = 40'000;  // Faces. Shorter passes keep more nearly to the order of cost.
  isLocked_.assign(places_.size(), 0);
  std::vector<Collapse> collapses = plans();
  const auto isCheaper = [](const Collapse& a, const Collapse& b) {
    return std::tie(a.cost, a.from, a.into) < std::tie(b.cost, b.from, b.into);
  };
  if (alive_ > kCarefulBelow && !isForced) {
    const auto half = collapses.begin() + std::ssize(collapses) / 2;
    std::nth_element(collapses.begin(), half, collapses.end(), isCheaper);
    collapses.erase(half, collapses.end());
  }
  std::ranges::sort(collapses, isCheaper);

  const size_t before = alive_;
  size_t turns = 1 + std::min(alive_ - target, alive_ / (alive_ > kCarefulBelow ? 2 : 8));
  for (auto one = collapses.begin(); one != collapses.end() && turns > 0 && alive_ > target; ++one, --turns) {
    if (isLocked_[one->from] + isLocked_[one->into] > 0) continue;
    const auto takes = std::ranges::count_if(
        fans_.around(one->from), [&](uint32_t f) { return isAlive(f) && cornerOf(faces_[f], one->into) >= 0; });
    if (takes == 0) continue;
    if (isASpeck(one->into) && alive_ > 4) {
      for (const uint32_t end : {one->from, one->into}) {
        for (const uint32_t f : fans_.around(end)) remove(f);
      }
    } else if (static_cast<size_t>(takes) < alive_ && (isForced || (keepsTopology(*one) && !folds(*one)))) {
      apply(*one);
    } else {
      ++turns;
    }
  }

  size_t kept = 0;
  for (uint32_t f = 0; f < faces_.size(); ++f) {
    if (!isAlive(f)) continue;
    faces_[kept] = faces_[f];
    wedges_[kept++] = wedges_[f];
  }
  faces_.resize(kept);
  wedges_.resize(kept);
  fans_ = Fans(faces_, places_.size());
  return before - alive_ > (before - target) / 200;
}

void Simplifier::reduceTo(size_t faces) {
  constexpr size_t kLeastForced = 8;  // Fewer faces than these cannot give up their shape and still enclose anything.
  while (alive_ > faces) {
    if (!pass(faces, false) && (alive_ <= faces || alive_ <= kLeastForced || !pass(faces, true))) return;
  }
}

Mesh Simplifier::mesh() const {
  Mesh result{.faces = faces_};
  for (size_t f = 0; f < faces_.size(); ++f) {
    for (int c = 0; c < 3; ++c) {
      result.faces[f].corners[c] = result.positions.size();
      result.positions.push_back(middle_ + size_ * places_[faces_[f].corners[c]]);
      if (!worn_.uvs.empty()) result.uvs.push_back(worn_.uvs[wedges_[f][c]]);
      if (!worn_.colors.empty()) result.colors.push_back(worn_.colors[wedges_[f][c]]);
    }
  }
  return compacted(result);
}

}  // namespace backlot::geometry
