// What an edit does to a file, as a person would list it.
#pragma once

#include "project/vault.h"

namespace backlot::project {

struct Difference {
  std::string what;   ///< "added", "removed" or "changed".
  std::string where;  ///< A path by ids, such as `/elements/sofa_1/originM`. Empty for the whole file.
  std::string detail;
};

std::vector<Difference> differencesOf(const Edit& edit, const Project& project);

}  // namespace backlot::project
