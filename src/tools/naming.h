// The ids that things get from what they are called.
#pragma once

#include "base/error.h"
#include "base/field.h"

namespace backlot::tools {

constexpr size_t kLongestPieceId = 40;

/// Safe as an id and as a file's name. Empty when the title has no letter or digit that one can hold.
std::string idOf(const std::string& title, size_t longest);

/// Never empty: it falls back on `noun` and a digest of the title.
std::string idFor(const std::string& title, const std::string& noun, size_t longest = kLongestPieceId);

/// For a name that a user gave, when the id that was made of it holds only its start.
void warnIfCut(const Field& name, const std::string& id, Warnings& warnings);

/// Of a piece or a prop: the argument `id`, or else one made of `name`, or else `usual`.
std::string idAskedFor(const Field& arguments, const std::string& usual, Warnings& warnings);

}  // namespace backlot::tools
