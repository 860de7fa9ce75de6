// Who made something that was brought in, and on what terms.
#pragma once

#include <string>
#include <vector>

#include "base/field.h"

namespace backlot::scene {

struct Credit {
  std::string title;
  std::string author;
  std::string license;

  bool operator==(const Credit&) const = default;
};

using Credits = std::vector<Credit>;

/// Adds those that `credits` does not have yet.
void addCredits(Credits& credits, const Credits& more);

Credits readCredits(const Field& list);
Json toJson(const Credits& credits);

/// `"Chair" by Kay Lousberg, CC0-1.0; ...`
std::string lineOf(const Credits& credits);

}  // namespace backlot::scene
