#include "base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace backlot {
namespace {

/// Levenshtein's distance.
size_t editsBetween(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    size_t diagonal = std::exchange(row[0], i);
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t changed = diagonal + (a[i - 1] == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({changed, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

bool contains(std::span<const std::string> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

std::string joined(std::span<const std::string> names, std::string_view separator) {
  return fmt::format("{}", fmt::join(names, separator));
}

std::string lastPart(std::string_view dotted) { return std::string(dotted.substr(dotted.rfind('.') + 1)); }

std::string slugOf(std::string_view text) {
  std::string slug;
  for (const unsigned char c : text) {
    if (std::isalnum(c) != 0) {
      slug += static_cast<char>(std::tolower(c));
    } else if (!slug.empty() && slug.back() != '_') {
      slug += '_';
    }
  }
  if (slug.ends_with('_')) slug.pop_back();
  return slug;
}

std::string suggestion(std::string_view unknown, std::span<const std::string> known) {
  constexpr size_t kLongestCompared = 100;
  constexpr size_t kMostListed = 24;
  unknown = unknown.substr(0, kLongestCompared);
  const std::string* nearest = nullptr;
  size_t fewest = std::min<size_t>(unknown.size() / 3 + 1, 4);
  for (const std::string& name : known) {
    const bool lacksOnlyAUnit = unknown.size() > 2 && name.starts_with(unknown) && name.size() <= unknown.size() + 3;
    const size_t edits = lacksOnlyAUnit ? 0 : editsBetween(unknown, name);
    if (edits < fewest) std::tie(fewest, nearest) = std::pair(edits, &name);
  }
  if (nearest != nullptr) return fmt::format("; did you mean \"{}\"?", *nearest);
  if (known.empty() || known.size() > kMostListed) return "";
  return "; use one of: " + joined(known);
}

}  // namespace backlot
