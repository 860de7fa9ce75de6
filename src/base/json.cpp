#include "base/json.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"

namespace backlot {
namespace {

constexpr size_t kMostDepth = 64;
constexpr size_t kMostValues = 5'000'000;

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

/// Takes the parser's events. nlohmann's own builders take time as the square of an object's keys, have no limits, and
/// keep the last of two values in silence.
class Builder : public Json::json_sax_t {
 public:
  Builder(std::string_view text, const std::string& source) : text_(text), source_(source) {}

  bool null() override { return put(nullptr); }
  bool boolean(bool value) override { return put(value); }
  bool number_integer(int64_t value) override { return put(value); }
  bool number_unsigned(uint64_t value) override { return put(value); }
  bool number_float(double value, const std::string& /*text*/) override { return put(value); }
  bool string(std::string& value) override { return put(value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(size_t /*size*/) override { return open(); }
  bool start_array(size_t /*size*/) override { return open(); }
  bool key(std::string& name) override {
    open_.back().keys.push_back(name);
    return true;
  }

  bool end_array() override { return put(close().values); }
  bool end_object() override {
    Open object = close();
    Json::object_t members;
    members.reserve(object.keys.size());
    for (size_t i = 0; i < object.keys.size(); ++i) members.emplace_back(object.keys[i], std::move(object.values[i]));
    std::ranges::sort(object.keys);
    if (const auto repeat = std::ranges::adjacent_find(object.keys); repeat != object.keys.end()) {
      const std::string owner =
          members.count("id") > 0 ? "the object with the id " + scalar(members["id"]) : "one object";
      throw Error("json.repeated_key",
                  fmt::format(R"({}: "{}" is written twice in {}; keep one, or join them)", source_, *repeat, owner));
    }
    return put(std::move(members));
  }

  bool parse_error(size_t byte, const std::string& /*token*/, const Json::exception& error) override {
    const bool isSyntax = dynamic_cast<const Json::parse_error*>(&error) != nullptr;
    throw Error("json.syntax", fmt::format("{}:{}: not valid JSON: {}", source_, placeIn(text_, byte),
                                           after(error.what(), isSyntax ? " - " : "] ")));
  }

  Json take() { return std::move(open_.front().values.front()); }

 private:
  struct Open {
    Names keys;
    Json::array_t values;
  };

  bool put(Json value) {
    if (++values_ > kMostValues)
      throw Error("json.too_large", fmt::format("{}: holds over 5 million values, which is the limit", source_));
    open_.back().values.push_back(std::move(value));
    return true;
  }

  // Copying or writing a value recurses.
  bool open() {
    if (open_.size() > kMostDepth)
      throw Error("json.too_deep", fmt::format("{}: nested over {} deep", source_, kMostDepth));
    open_.emplace_back();
    return true;
  }

  Open close() {
    Open last = std::move(open_.back());
    open_.pop_back();
    return last;
  }

  std::string_view text_;
  const std::string& source_;
  std::vector<Open> open_ =
      std::vector<Open>(1);  ///< The document, and each list or object in it that has begun and not ended.
  size_t values_ = 0;
};

}  // namespace

Json parseJson(std::string_view text, const std::string& source) {
  Builder builder(text, source);
  Json::sax_parse(text, &builder);
  return builder.take();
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
