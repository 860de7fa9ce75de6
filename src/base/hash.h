// Hashes of content.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace backlot {

uint64_t hashOf(std::span<const std::byte> bytes, uint64_t seed = 0);

inline uint64_t hashOf(std::string_view text, uint64_t seed = 0) {
  return hashOf(std::as_bytes(std::span(text)), seed);
}

/// 32 hex digits that name these bytes (XXH3-128). It guards against accidents, not against forgery.
std::string digestOf(std::string_view bytes);

}  // namespace backlot
