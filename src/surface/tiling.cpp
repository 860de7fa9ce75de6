#include "surface/tiling.h"

#include "surface/grid.h"

namespace backlot::surface {
namespace {

/// Where each block of a course begins, and then where the last ends.
std::vector<float> jointsOf(int course, float lengthM, float jitter, Dice dice) {
  const int count = std::max(1, roundToInt(kPitchM / lengthM));
  const float step = kPitchM / static_cast<float>(count);
  const float clearM = std::min(0.14F, step / 5);
  const float start = (course % 2 == 0 ? 0 : 0.5F) + dice["start"].spread(0.2F * jitter);
  std::vector<float> joints;
  for (int i = 0; i < count; ++i) {
    const float x = step * (start + static_cast<float>(i) + dice[i].spread(0.3F * jitter));
    const float off = x - kPilasterColumn * kPitchM;
    joints.push_back(std::abs(off) < clearM ? x - off + std::copysign(clearM, off) : x);
  }
  joints.push_back(joints.front() + kPitchM);
  return joints;
}

/// The part of `tile` that is nearer to `site` than to `other`.
Tile nearerPart(const Tile& tile, Vec2 site, Vec2 other) {
  const auto past = [&](Vec2 point) { return glm::dot(point - (site + other) / 2.0F, other - site); };
  Tile kept;
  Vec2 from = tile.back();
  for (const Vec2 to : tile) {
    if ((past(from) > 0) != (past(to) > 0)) kept.push_back(glm::mix(from, to, past(from) / (past(from) - past(to))));
    if (past(to) <= 0) kept.push_back(to);
    from = to;
  }
  return kept;
}

}  // namespace

std::vector<Tile> courses(std::span<const float> heightsM, float lengthM, float jitter, Dice dice) {
  std::vector<Tile> tiles;
  float low = 0;
  for (int course = 0; course < std::ssize(heightsM); ++course) {
    const float high = low + heightsM[course];
    const std::vector<float> joints = jointsOf(course, lengthM, jitter, dice[course]);
    for (size_t i = 1; i < joints.size(); ++i) {
      tiles.push_back({{joints[i - 1], low}, {joints[i], low}, {joints[i], high}, {joints[i - 1], high}});
    }
    low = high;
  }
  return tiles;
}

std::vector<Tile> cells(int columns, int rows, float jitter, Dice dice) {
  constexpr int kReach = 2;
  const auto siteOf = [&](int x, int y) {
    const int row = (y + kReach * rows) % rows;
    const Dice own = dice[(x + kReach * columns) % columns][row];
    return Vec2(x, y) + Vec2(row % 2 == 0 ? 0.25F : 0.75F, 0.5F) +
           0.48F * jitter * Vec2(own[0].spread(1), own[1].spread(1));
  };
  std::vector<Tile> tiles;
  for (int i = 0; i < columns * rows; ++i) {
    const int x = i % columns;
    const int y = i / columns;
    const Vec2 site = siteOf(x, y);
    Tile tile{site + Vec2(-2, -2), site + Vec2(2, -2), site + Vec2(2, 2), site + Vec2(-2, 2)};
    for (int down = -kReach; down <= kReach; ++down) {
      for (int across = -kReach; across <= kReach; ++across) {
        if (across != 0 || down != 0) tile = nearerPart(tile, site, siteOf(x + across, y + down));
      }
    }
    for (Vec2& corner : tile) corner *= kPitchM / Vec2(columns, rows);
    tiles.push_back(std::move(tile));
  }
  return tiles;
}

Hewn hewn(const Tile& tile, float gapM, float chipM, Dice dice) {
  const auto [low, high] = extentOf(tile);
  Hewn result{.block = {.half = (high - low) / 2.0F + chipM}, .at = (low + high) / 2.0F};
  const float roughness = saturate(chipM / 0.04F);
  const auto add = [&](Vec2 outward, Vec2 through, float inM, Dice own) {
    result.block.sides.push_back(
        {outward, glm::dot(outward, through - result.at) - inM - gapM / 2, 1 - 0.5F * roughness * own["bevel"].unit()});
  };
  for (size_t i = 0; i < tile.size(); ++i) {
    const Vec2 corner = tile[i];
    const Vec2 next = tile[(i + 1) % tile.size()];
    const Vec2 before = corner - tile[(i + tile.size() - 1) % tile.size()];
    if (glm::distance(corner, next) < 1e-4F) continue;
    const Vec2 run = glm::normalize(next - corner);
    const Vec2 outward(run.y, -run.x);
    const float lean = dice[i]["lean"].spread(0.3F) * chipM / std::max(glm::distance(corner, next), 0.3F);
    add(glm::normalize(outward + lean * run), (corner + next) / 2.0F, 0.1F * chipM * dice[i].unit(), dice[i]);
    if (chipM == 0 || glm::length(before) < 1e-4F) continue;
    const Dice chip = dice[i]["chip"];
    const Vec2 slant = glm::mix(outward, glm::normalize(Vec2(before.y, -before.x)), chip["slant"].between(0.3F, 0.7F));
    add(glm::normalize(slant), corner, 0.2F * gapM + chipM * (0.25F + 0.75F * square(chip.unit())), chip);
  }
  return result;
}

}  // namespace backlot::surface
