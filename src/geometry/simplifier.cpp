#include "geometry/simplifier.h"

#include <algorithm>
#include <array>

#include "base/parallel.h"
#include "geometry/topology.h"
#include "geometry/triangle.h"

namespace backlot::geometry {
namespace {

using Point = Quadric::Point;

// Weights, beside that of a face's own plane.
constexpr double kStay = 2e-5;    // Holds a vertex near its faces where they are flat, so short edges go first.
constexpr double kBorder = 3;     // Holds an open edge.
constexpr double kSeam = 0.3;     // Holds an edge between materials or UV islands.
constexpr double kStretch = 0.1;  // Holds a corner whose UV cannot follow it.

constexpr double kTip = 0.5;   // Holds a point that would be left far from every face.
constexpr double kSpan = 2;    // Holds a face that would come to lie far from those before it.
constexpr double kPlug = 1;    // Holds a hole open.
constexpr double kStrut = 40;  // Holds a strut whole.

constexpr size_t kMeasuredBelow = 16'000;  // Faces.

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
        worn.positions.push_back(worn.positions[wedge]);
        if (!worn.uvs.empty()) worn.uvs.push_back(worn.uvs[wedge]);
        if (!worn.colors.empty()) worn.colors.push_back(worn.colors[wedge]);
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
  worn_.faces = std::vector<Face>();
  worn_.positions = std::vector<Vec3>();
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

Mat3 Simplifier::cornersOf(uint32_t f) const {
  return {places_[faces_[f].corners.x], places_[faces_[f].corners.y], places_[faces_[f].corners.z]};
}

/// Planes do not see a rod grow shorter, or a face come to span a bend. This does, by distances between the faces.
float Simplifier::strayOf(const Collapse& collapse) const {
  constexpr size_t kMostFaces = 40;
  thread_local std::vector<Mat3> before;
  thread_local std::vector<Mat3> after;
  before.clear();
  after.clear();
  if (fans_.around(collapse.from).size() + fans_.around(collapse.into).size() > kMostFaces) return 0;
  for (const auto& [moved, other] : {std::pair(collapse.from, collapse.into), {collapse.into, collapse.from}}) {
    for (const uint32_t f : fans_.around(moved)) {
      const bool goes = cornerOf(faces_[f], other) >= 0;
      if (!goes || moved == collapse.from) before.push_back(cornersOf(f));
      if (!goes) after.emplace_back(cornersOf(f))[cornerOf(faces_[f], moved)] = collapse.place;
    }
  }
  const auto gapTo = [&](Vec3 point, const std::vector<Mat3>& faces) {
    float least = glm::dot(point - collapse.place, point - collapse.place);
    for (const Mat3& corners : faces) least = std::min(least, squaredDistance(point, corners));
    return least;
  };
  double stray = 0;
  for (const uint32_t end : {collapse.from, collapse.into})
    stray += kTip * quadrics_[end].weight() * gapTo(places_[end], after);
  for (size_t i = 0; i < after.size() && alive_ < kMeasuredBelow / 2; ++i) {
    const Mat3& face = after[i];
    stray +=
        kSpan * glm::length(glm::cross(face[1] - face[0], face[2] - face[0])) * gapTo(face * Vec3(1.0F / 3), before);
  }
  return static_cast<float>(stray);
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
  Collapse collapse{from, into, best, static_cast<float>(std::max(sum.at(best), 0.0))};
  if (alive_ < kMeasuredBelow) collapse.cost += strayOf(collapse);
  return collapse;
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
           return isAlive(f) && isLocked_[corners.x] + isLocked_[corners.y] + isLocked_[corners.z] == 0 &&
                  fans_.around(corners.x).size() == 3 && fans_.around(corners.y).size() == 3 &&
                  fans_.around(corners.z).size() == 3;
         });
}

std::vector<Simplifier::Collapse> Simplifier::plans() const {
  constexpr size_t kRun = 256;
  std::vector<std::vector<Collapse>> runs((places_.size() + kRun - 1) / kRun);
  inParallel(runs.size(), [&](int run) {
    std::vector<uint32_t> round;
    for (uint32_t v = run * kRun; v < std::min(places_.size(), (run + 1) * kRun); ++v) {
      listNeighbours(v, round);
      round.erase(std::unique(round.begin(), round.end()), round.end());
      // A tetrahedron can only go whole, which costs as if all of it moved by its own length.
      float whole = 0;
      for (size_t n = 0; n < round.size() && isASpeck(v); ++n)
        whole += quadrics_[round[n]].weight() * square(glm::distance(places_[v], places_[round[n]])) / 6;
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
  constexpr float kLeastAgreement = 0.05F;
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

/// Those round `vertex` on the left of a path through it. None when an open edge is in the way.
std::vector<uint32_t> Simplifier::facesLeftOf(uint32_t before, uint32_t vertex, uint32_t after) const {
  const std::span<const uint32_t> fan = fans_.around(vertex);
  const auto cornerAfter = [&](uint32_t f, int steps) {
    return faces_[f].corners[(cornerOf(faces_[f], vertex) + steps) % 3];
  };
  std::vector<uint32_t> left;
  for (uint32_t spoke = after; spoke != before; spoke = cornerAfter(left.back(), 2)) {
    const auto next = std::ranges::find_if(fan, [&](uint32_t f) { return isAlive(f) && cornerAfter(f, 1) == spoke; });
    if (next == fan.end() || left.size() == fan.size()) return {};
    left.push_back(*next);
  }
  return left;
}

/// An edge cannot collapse while it is one of three that go round a hole or a strut. This cuts along the three and
/// caps both sides, if that does less harm than collapses have come to.
bool Simplifier::cutLoop(const Collapse& collapse) {
  std::array<std::vector<uint32_t>, 3> lefts;
  listNeighbours(collapse.from, lefts[0]);
  listNeighbours(collapse.into, lefts[1]);
  const auto closesALoop = [&](uint32_t third) {
    const auto isTheirFace = [&](uint32_t f) {
      return isAlive(f) && cornerOf(faces_[f], collapse.from) >= 0 && cornerOf(faces_[f], third) >= 0;
    };
    return isLocked_[third] == 0 && std::ranges::binary_search(lefts[1], third) &&
           std::ranges::none_of(fans_.around(collapse.into), isTheirFace);
  };
  const auto third = std::ranges::find_if(lefts[0], closesALoop);
  if (third == lefts[0].end()) return false;
  const glm::uvec3 loop(collapse.from, collapse.into, *third);
  const Mat3 cap(places_[loop.x], places_[loop.y], places_[loop.z]);
  const Vec3 middle = cap * Vec3(1.0F / 3);
  Vec4 beside(0);  // The sum of the middles of the faces on the left, and their number.
  for (int c = 0; c < 3; ++c) {
    lefts.at(c) = facesLeftOf(loop[(c + 2) % 3], loop[c], loop[(c + 1) % 3]);
    if (lefts.at(c).empty()) return false;
    for (const uint32_t f : lefts.at(c)) beside += Vec4(cornersOf(f) * Vec3(1.0F / 3), 1);
  }
  const Vec3 toLeft = Vec3(beside) / beside.w - middle;
  const Vec3 area = glm::cross(cap[1] - cap[0], cap[2] - cap[0]);
  const bool isAStrut = glm::dot(area, toLeft) > 0;
  const double harm =
      kPlug * glm::dot(area, area) + (isAStrut ? kStrut * quadrics_[loop.x].weight() * glm::dot(toLeft, toLeft) : 0);
  if (collapse.cost + harm > dearest_) return false;

  glm::uvec3 copies(0);
  glm::uvec3 worn(0);
  for (int c = 0; c < 3; ++c) {
    copies[c] = places_.size();
    worn[c] = wedgeOf(lefts.at(c).front(), loop[c]);
    // The copies go a little their own way, so that the two sides never meet again.
    places_.push_back(cap[c] + 0.02F * toLeft);
    quadrics_[loop[c]] *= 0.5;
    Quadric quadric = quadrics_[loop[c]];
    quadric += Quadric::ofPoint(cap[c] + toLeft, 1e-3 * quadric.weight());
    quadrics_.push_back(quadric);
    isOnSeam_.push_back(uint8_t{isOnSeam_[loop[c]]});
    isLocked_[loop[c]] = isLocked_.emplace_back(1);
    for (const uint32_t f : lefts.at(c)) faces_[f].corners[cornerOf(faces_[f], loop[c])] = copies[c];
  }
  Face face = faces_[lefts[0].front()];
  for (const bool isLeft : {false, true}) {
    face.corners = isLeft ? glm::uvec3(copies.y, copies.x, copies.z) : loop;
    faces_.push_back(face);
    wedges_.push_back(isLeft ? glm::uvec3(worn.y, worn.x, worn.z) : worn);
    ++alive_;
  }
  return true;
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

/// Drops the faces and vertices that have gone.
void Simplifier::closeUp() {
  std::vector<uint32_t> names(places_.size(), 0);
  size_t kept = 0;
  for (uint32_t f = 0; f < faces_.size(); ++f) {
    if (!isAlive(f)) continue;
    for (int c = 0; c < 3; ++c) names[faces_[f].corners[c]] = 1;
    faces_[kept] = faces_[f];
    wedges_[kept++] = wedges_[f];
  }
  faces_.resize(kept);
  wedges_.resize(kept);
  kept = 0;
  for (size_t v = 0; v < names.size(); ++v) {
    if (names[v] == 0) continue;
    std::tie(places_[kept], quadrics_[kept], isOnSeam_[kept]) = std::tuple(places_[v], quadrics_[v], isOnSeam_[v]);
    names[v] = kept++;
  }
  places_.resize(kept);
  quadrics_.resize(kept);
  isOnSeam_.resize(kept);
  for (Face& face : faces_) face.corners = {names[face.corners.x], names[face.corners.y], names[face.corners.z]};
  fans_ = Fans(faces_, kept);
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
  size_t cuts = 0;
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
      dearest_ = std::max(dearest_, one->cost);
    } else if (alive_ > target + 8 && cutLoop(*one)) {
      ++cuts;
    } else {
      ++turns;
    }
  }

  closeUp();
  return before + 3 * cuts - alive_ > (before - target) / 200;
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
