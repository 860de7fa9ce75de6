// The most that one model's file may hold, whatever its format.
#pragma once

#include <cstddef>
#include <cstdint>

namespace backlot::formats {

constexpr size_t kMostTriangles = 20'000'000;
constexpr size_t kMostSlots = 0xffff;              ///< Of one mesh: as many as a Face can tell apart.
constexpr int64_t kMostTexels = int64_t{1} << 29;  ///< In all of its textures.
constexpr size_t kMostUnpackedBytes = size_t{1} << 30U;

}  // namespace backlot::formats
