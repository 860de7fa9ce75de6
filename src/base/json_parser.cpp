#include "base/json_parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/error.h"
#include "base/text.h"

namespace backlot {
namespace {

constexpr size_t kMostDepth = 64;

std::string placeIn(std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset == 0 ? 0 : offset - 1);
  return fmt::format("{}:{}", std::ranges::count(before, '\n') + 1, before.size() - before.rfind('\n'));
}

std::string after(std::string_view message, std::string_view mark) {
  const size_t at = message.find(mark);
  return std::string(at == std::string_view::npos ? message : message.substr(at + mark.size()));
}

/// Whether each key is written again after it.
std::vector<bool> repeatsIn(const Names& keys) {
  std::vector<size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) { return std::pair<std::string_view, size_t>(keys[i], i); });
  std::vector<bool> repeats(keys.size());
  for (size_t i = 1; i < order.size(); ++i) repeats[order[i - 1]] = keys[order[i - 1]] == keys[order[i]];
  return repeats;
}

/// Takes the parser's events. nlohmann's own builders take time as the square of an object's keys, have no limits, and
/// keep the last of two values in silence.
class Builder : public Json::json_sax_t {
 public:
  Builder(std::string_view text, const std::string& source, const JsonRules& rules)
      : text_(text), source_(source), rules_(rules) {}

  bool null() override { return put(nullptr); }
  bool boolean(bool value) override { return put(value); }
  bool number_integer(int64_t value) override { return put(value); }
  bool number_unsigned(uint64_t value) override { return put(value); }
  bool number_float(double value, const std::string& /*text*/) override { return put(value); }
  bool string(std::string& value) override { return put(std::move(value)); }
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
    const std::vector<bool> repeats = repeatsIn(object.keys);
    if (const auto repeat = std::find(repeats.begin(), repeats.end(), true);
        repeat != repeats.end() && !rules_.mayRepeatKeys)
      refuseRepeat(object, object.keys[repeat - repeats.begin()]);
    Json::object_t members;
    members.reserve(object.keys.size());
    for (size_t i = 0; i < object.keys.size(); ++i) {
      if (!repeats[i]) members.emplace_back(std::move(object.keys[i]), std::move(object.values[i]));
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

  [[noreturn]] void refuseRepeat(const Open& object, const std::string& key) const {
    const size_t id = std::ranges::find(object.keys, "id") - object.keys.begin();
    const std::string owner =
        id < object.keys.size() ? "the object with the id " + object.values[id].dump() : "one object";
    throw Error("json.repeated_key",
                fmt::format(R"({}: "{}" is written twice in {}; keep one, or join them)", source_, key, owner));
  }

  bool put(Json value) {
    if (++values_ > rules_.mostMillionValues * 1'000'000) {
      throw Error("json.too_large", fmt::format("{}: holds over {} million values, which is the limit", source_,
                                                rules_.mostMillionValues));
    }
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
  JsonRules rules_;
  /// The document, and each list or object in it that has begun and not ended.
  std::vector<Open> open_ = std::vector<Open>(1);
  size_t values_ = 0;
};

}  // namespace

Json parseJson(std::string_view text, const std::string& source, const JsonRules& rules) {
  Builder builder(text, source, rules);
  Json::sax_parse(text, &builder);
  return builder.take();
}

}  // namespace backlot
