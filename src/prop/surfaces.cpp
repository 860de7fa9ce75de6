#include "prop/surfaces.h"

#include <algorithm>

namespace backlot::prop {
namespace {

using geometry::Bounds;

float stepOf(const Ledge& ledge) { return std::sqrt(ledge.areaM2 / static_cast<float>(ledge.points.size())); }

/// Which cells of its bounds a ledge has, in rows along X. The gaps between slats count as had.
std::vector<std::vector<bool>> cellsOf(const Ledge& ledge) {
  constexpr int kWidestGap = 2;
  const float stepM = stepOf(ledge);
  const glm::ivec3 count = glm::max(glm::ivec3(glm::round(ledge.bounds.size() / stepM)), 1);
  std::vector own(count.z, std::vector<bool>(count.x));
  for (const Vec3 point : ledge.points) {
    const glm::ivec3 cell = glm::min(glm::ivec3((point - ledge.bounds.min) / stepM), count - 1);
    own[cell.z][cell.x] = true;
  }
  const auto gapFrom = [&](int x, int z, glm::ivec2 way) {
    for (int gap = 0; gap <= kWidestGap; ++gap, x += way.x, z += way.y) {
      if (x >= 0 && z >= 0 && x < count.x && z < count.z && own[z][x]) return gap;
    }
    return kWidestGap + 1;
  };
  std::vector<std::vector<bool>> cells = own;
  for (int z = 0; z < count.z; ++z) {
    for (int x = 0; x < count.x; ++x) {
      const int alongX = gapFrom(x, z, {1, 0}) + gapFrom(x, z, {-1, 0});
      const int alongZ = gapFrom(x, z, {0, 1}) + gapFrom(x, z, {0, -1});
      cells[z][x] = std::min(alongX, alongZ) <= kWidestGap + 1;
    }
  }
  return cells;
}

/// In cells. A broad one is worth more than a strip of the same area, and of equals the foremost is taken.
Bounds largestRectangleIn(const std::vector<std::vector<bool>>& cells) {
  Bounds best{Vec3(0), Vec3(0)};
  int mostWorth = 0;
  std::vector<int> depths(cells.front().size());
  for (int z = 0; z < std::ssize(cells); ++z) {
    for (int x = 0; x < std::ssize(depths); ++x) {
      depths[x] = cells[z][x] ? depths[x] + 1 : 0;
      int depth = depths[x];
      for (int first = x; first >= 0 && depths[first] > 0; --first) {
        depth = std::min(depth, depths[first]);
        const int width = x + 1 - first;
        const int worth = width * depth * std::min(width, depth);
        if (worth >= mostWorth) best = {Vec3(first, 0, z + 1 - depth), Vec3(x + 1, 0, z + 1)};
        mostWorth = std::max(mostWorth, worth);
      }
    }
  }
  return best;
}

}  // namespace

std::optional<Ledge> topOf(const std::vector<Ledge>& ledges) {
  if (ledges.empty()) return std::nullopt;
  return *std::ranges::max_element(ledges, {}, [&](const Ledge& one) {
    return std::tuple(one.areaM2 > 0.35F * ledges.front().areaM2, one.heightM <= kOverheadM, one.heightM);
  });
}

bool isRound(const Ledge& ledge) {
  const Vec3 size = ledge.bounds.size();
  return ledge.areaM2 < 0.86F * size.x * size.z && std::abs(size.x - size.z) < 0.15F * size.x;
}

std::optional<Ledge> partOf(const Ledge& ledge, const Bounds& bounds) {
  const float stepM = stepOf(ledge);
  Ledge part{.heightM = ledge.heightM, .headroomM = ledge.headroomM};
  for (const Vec3 point : ledge.points) {
    if (bounds.holds(Vec3(point.x, bounds.min.y, point.z))) part.bounds.add(part.points.emplace_back(point));
  }
  if (part.points.empty()) return std::nullopt;
  part.bounds = part.bounds.grown({stepM / 2, 0, stepM / 2});
  part.areaM2 = square(stepM) * static_cast<float>(part.points.size());
  return part;
}

Ledge clearestOf(const Ledge& ledge) {
  const float stepM = stepOf(ledge);
  const Vec3 size = ledge.bounds.size();
  const Vec3 middle = ledge.bounds.middle();
  const bool hasAMiddle = glm::length((ledge.pointNear(middle) - middle) * Vec3(1, 0, 1)) < 3 * stepM;
  if (hasAMiddle && ledge.areaM2 > (isRound(ledge) ? 0.65F : 0.85F) * size.x * size.z) return ledge;
  const Bounds cells = largestRectangleIn(cellsOf(ledge));
  return partOf(ledge, {ledge.bounds.min + stepM * cells.min, ledge.bounds.min + stepM * cells.max}).value_or(ledge);
}

scene::Socket surfaceOf(const Ledge& ledge, const std::string& role, float marginM) {
  const Vec3 size = ledge.bounds.size();
  scene::Socket socket{scene::SocketKind::Place, role, ledge.pointNear(ledge.bounds.middle())};
  const Vec3 room = glm::max(size - 2.0F * (glm::abs(socket.positionM - ledge.bounds.middle()) + marginM), 0.02F);
  socket.radiusM = std::min(room.x, room.z) / 2;
  if (!isRound(ledge)) socket.sizeM = {room.x, room.z};
  return socket;
}

}  // namespace backlot::prop
