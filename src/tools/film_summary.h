// What `read_film` answers, as lines for a person.
#pragma once

#include <string>

#include "base/json.h"

namespace backlot::tools {

std::string summaryOfOutline(const Json& outline);
std::string summaryOfLanes(const Json& lanes, const std::string& target);

}  // namespace backlot::tools
