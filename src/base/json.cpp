#include "base/json.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"

namespace backlot {
namespace {

constexpr int kMostDepth = 64;

std::string placeIn(std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset == 0 ? 0 : offset - 1);
  return fmt::format("{}:{}", std::ranges::count(before, '\n') + 1, before.size() - before.rfind('\n'));
}

std::string after(std::string_view message, std::string_view mark) {
  const size_t at = message.find(mark);
  return std::string(at == std::string_view::npos ? message : message.substr(at + mark.size()));
}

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

/// The parser would keep the last of two values in silence.
[[noreturn]] void refuseRepeat(Names keys, const Json& object, const std::string& source) {
  std::ranges::sort(keys);
  const std::string owner = object.contains("id") ? "the object with the id " + object["id"].dump() : "one object";
  throw Error("json.repeated_key", fmt::format(R"({}: "{}" is written twice in {}; keep one, or join them)", source,
                                               *std::ranges::adjacent_find(keys), owner));
}

}  // namespace

Json parseJson(std::string_view text, const std::string& source) {
  std::vector<Names> open;  // The keys of each object that has begun and not ended.
  const auto watch = [&](int depth, Json::parse_event_t event, Json& value) {
    // The parser has no limit of its own, and copying or writing a value recurses.
    if (depth > kMostDepth) throw Error("json.too_deep", fmt::format("{}: nested over {} deep", source, kMostDepth));
    if (event == Json::parse_event_t::object_start) open.emplace_back();
    if (event == Json::parse_event_t::key) open.back().push_back(value.get<std::string>());
    if (event == Json::parse_event_t::object_end) {
      if (open.back().size() != value.size()) refuseRepeat(open.back(), value, source);
      open.pop_back();
    }
    return true;
  };
  try {
    return Json::parse(text, watch);
  } catch (const Json::parse_error& error) {
    throw Error("json.syntax", fmt::format("{}:{}: not valid JSON: {}", source, placeIn(text, error.byte),
                                           after(error.what(), " - ")));
  } catch (const Json::exception& error) {
    throw Error("json.syntax", fmt::format("{}: not valid JSON: {}", source, after(error.what(), "] ")));
  }
}

std::string formatJson(const Json& value) {
  std::string out;
  write(out, value, 0, true);
  return out + '\n';
}

Json toJson(float number) {
  const double rounded = std::round(static_cast<double>(number) * 1e4) / 1e4;
  return rounded == std::trunc(rounded) ? Json(static_cast<int64_t>(rounded)) : Json(rounded);
}

Json toJson(Vec3 vector) { return Json::array({toJson(vector.x), toJson(vector.y), toJson(vector.z)}); }

}  // namespace backlot
