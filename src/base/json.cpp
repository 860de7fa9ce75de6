#include "base/json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json_parser.h"

namespace backlot {
namespace {

std::string scalar(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

bool holdsListOfObjects(const Json& value) {
  return value.is_structured() && std::any_of(value.begin(), value.end(), [&](const Json& inner) {
           return (value.is_array() && inner.is_object()) || holdsListOfObjects(inner);
         });
}

void write(std::string& out, const Json& value, size_t indent, bool maySpread) {
  constexpr size_t kLongestLine = 110;
  if (!value.is_structured() || value.empty()) {
    out += scalar(value);
    return;
  }
  const bool spread =
      holdsListOfObjects(value) || (maySpread && value.is_object() && scalar(value).size() > kLongestLine);
  const std::string newLine = spread ? "\n" + std::string(indent + 2, ' ') : "";
  out += value.is_object() ? '{' : '[';
  for (auto entry = value.begin(); entry != value.end(); ++entry) {
    if (entry != value.begin()) out += spread ? "," : ", ";
    out += newLine;
    if (value.is_object()) out += scalar(entry.key()) + ": ";
    write(out, *entry, indent + 2, spread && value.is_object());
  }
  if (spread) out += "\n" + std::string(indent, ' ');
  out += value.is_object() ? '}' : ']';
}

}  // namespace

Json parseJson(std::string_view text, const std::string& source) { return parseJson(text, source, JsonRules()); }

std::string formatJson(const Json& value) {
  std::string out;
  write(out, value, 0, true);
  return out + '\n';
}

Json toJson(float number) {
  const double rounded = std::round(static_cast<double>(number) * 1e4) / 1e4;
  return rounded == std::trunc(rounded) && std::abs(rounded) < 1e15 ? Json(static_cast<int64_t>(rounded))
                                                                    : Json(rounded);
}

Json toJson(Vec3 vector) { return Json::array({toJson(vector.x), toJson(vector.y), toJson(vector.z)}); }

}  // namespace backlot
