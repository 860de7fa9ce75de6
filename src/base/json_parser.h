// Parses JSON in time and memory that grow only as its text does.
#pragma once

#include "base/json.h"

namespace backlot {

/// The defaults are those of Backlot's own documents.
struct JsonRules {
  size_t mostMillionValues = 5;
  bool mayRepeatKeys = false;  ///< The last value then counts.
};

Json parseJson(std::string_view text, const std::string& source, const JsonRules& rules);

}  // namespace backlot
