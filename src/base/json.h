// JSON as text: parsing with places in errors, and writing in the layout that people edit.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "base/math.h"

namespace backlot {

/// Keeps its keys in the order written, so that a saved edit is a small diff.
using Json = nlohmann::ordered_json;

/// `source` names the text in errors: `kits/home.kit.json:12:7: ...`.
Json parseJson(std::string_view text, const std::string& source);

/// One line for each part, socket or element; whatever holds a list of objects is spread over lines.
std::string formatJson(const Json& value);

/// Rounded to a ten-thousandth, so that 0.1F is written as 0.1.
Json toJson(float number);
Json toJson(Vec3 vector);

}  // namespace backlot
