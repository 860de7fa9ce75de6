#include "base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace backlot {
namespace {

/// Levenshtein's distance, with two letters swapped as one edit.
size_t editsBetween(std::string_view a, std::string_view b) {
  std::vector<size_t> older(b.size() + 1);
  std::vector<size_t> last(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    std::swap(older, last);
    std::swap(last, row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1), last[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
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

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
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
