// Small helpers for names in messages and documents.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace backlot {

using Names = std::vector<std::string>;

bool contains(std::span<const std::string> names, std::string_view name);

std::string joined(std::span<const std::string> names, std::string_view separator = ", ");

/// "1 piece", "2 pieces"
std::string counted(size_t count, std::string_view noun);

/// What follows the last dot: `table_lamp` of `kit.lighting.table_lamp`.
std::string lastPart(std::string_view dotted);

/// Lower-case ASCII letters, digits and single underscores: safe as an id and as a file's name. May be empty.
std::string slugOf(std::string_view text);

/// The end of a message about an unknown name: `; did you mean "height"?`, or the choices when none is near.
std::string suggestion(std::string_view unknown, std::span<const std::string> known);

/// The keys of a map, or of any list of pairs.
template <class Pairs>
Names keysOf(const Pairs& pairs) {
  Names names;
  names.reserve(pairs.size());
  for (const auto& [key, value] : pairs) names.emplace_back(key);
  return names;
}

}  // namespace backlot
