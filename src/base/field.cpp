#include "base/field.h"

#include <fmt/core.h>

#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <sstream>

#include <set>
#include "base/error.h"
#include "base/skim.h"

namespace backlot {

struct Field::Document {
  Document(Json json, std::string name) : root(std::move(json)), source(std::move(name)) {}

  /// A value that was skimmed, parsed once. `where` names it in errors.
  const Json& whole(const Json& value, const std::string& where) const {
    const std::scoped_lock lock(mutex);
    const auto found = parsed.find(&value);
    return (found != parsed.end() ? found : parsed.emplace(&value, inFull(value, where)).first)->second;
  }

  Json root;
  std::string source;
  mutable std::mutex mutex;
  mutable std::map<const Json*, Json> parsed;
};

Field::Field(Json document, std::string source)
    : document_(std::make_shared<Document>(std::move(document), std::move(source))), value_(&document_->root) {}

Field Field::parse(std::string_view text, const std::string& source) { return {parseJson(text, source), source}; }

Field Field::child(const Json* value, std::string_view step) const {
  Field field;
  field.document_ = document_;
  field.value_ = value != nullptr && value->is_null() ? nullptr : value;
  field.pointer_.append(pointer_).append("/").append(step);
  if (value != nullptr && value->is_binary()) field.value_ = &document_->whole(*value, field.where());
  return field;
}

Field Field::operator[](std::string_view key) const {
  if (value_ == nullptr) return child(nullptr, key);
  require(isObject(), "an object");
  const auto found = value_->find(key);
  return child(found == value_->end() ? nullptr : &*found, key);
}

bool Field::isText() const { return value_ != nullptr && value_->is_string(); }
bool Field::isList() const { return value_ != nullptr && value_->is_array(); }
bool Field::isObject() const { return value_ != nullptr && value_->is_object(); }
bool Field::isFlag() const { return value_ != nullptr && value_->is_boolean(); }

std::vector<Field> Field::items() const {
  std::vector<Field> fields;
  if (value_ == nullptr) return fields;
  require(isList(), "a list");
  for (const Json& item : *value_) fields.push_back(child(&item, std::to_string(fields.size())));
  return fields;
}

std::vector<Field> Field::items(size_t least, size_t most) const {
  if (!isList() || value_->size() < least || value_->size() > most) {
    require(false, least == most ? fmt::format("a list of {}", least) : fmt::format("a list of {} to {}", least, most));
  }
  return items();
}

std::vector<Field> Field::oneOrMore() const { return isList() || !*this ? items() : std::vector{*this}; }

std::vector<std::pair<std::string, Field>> Field::members() const {
  std::vector<std::pair<std::string, Field>> fields;
  if (value_ == nullptr) return fields;
  require(isObject(), "an object");
  for (const auto& [key, value] : value_->items()) fields.emplace_back(key, child(&value, key));
  return fields;
}

std::string Field::text() const {
  require(isText(), "text");
  std::string text = value_->get<std::string>();
  require(text.find('\0') == std::string::npos, "text with no NUL character");
  return text;
}

std::string Field::slug() const {
  constexpr size_t kLongest = 80;
  std::string id = text();
  require(!id.empty() && id.size() <= kLongest && slugOf(id) == id,
          "up to 80 lower-case letters, digits and underscores, such as \"side_table\"");
  return id;
}

Names Field::texts() const {
  Names names;
  for (const Field& item : oneOrMore()) names.push_back(item.text());
  return names;
}

float Field::number() const {
  require(value_ != nullptr && value_->is_number(), "a number");
  require(std::abs(value_->get<double>()) < 1e9, "a number under a thousand million");
  return value_->get<float>();
}

float Field::numberIn(float least, float most, std::optional<float> fallback) const {
  if (!*this && fallback) return *fallback;
  const float value = number();
  if (value < least || value > most) require(false, fmt::format("from {} to {}", least, most));
  return value;
}

int Field::wholeIn(int least, int most, std::optional<int> fallback) const {
  if (!*this && fallback) return *fallback;
  require(value_ != nullptr && value_->is_number(), "a whole number");
  const auto value = value_->get<double>();
  if (value != std::trunc(value) || value < least || value > most) {
    require(false, fmt::format("a whole number from {} to {}", least, most));
  }
  return static_cast<int>(value);
}

bool Field::flag(bool fallback) const {
  if (value_ == nullptr) return fallback;
  require(isFlag(), "true or false");
  return value_->get<bool>();
}

Vec3 Field::vec3() const {
  const std::vector<Field> numbers = items(3, 3);
  return {numbers[0].number(), numbers[1].number(), numbers[2].number()};
}

const Json& Field::json() const {
  require(value_ != nullptr, "given");
  return holdsSkimmed(*value_) ? document_->whole(*value_, where()) : *value_;
}

void Field::allowOnly(std::string_view keys) const {
  if (value_ == nullptr) return;
  require(isObject(), "an object");
  const std::string padded = fmt::format(" {} ", keys);
  for (const auto& [key, value] : value_->items()) {
    if (!key.empty() && key.find(' ') == std::string::npos && padded.find(' ' + key + ' ') != std::string::npos)
      continue;
    std::istringstream words(padded);
    failUnknown("field", key, {std::istream_iterator<std::string>(words), {}});
  }
}

void Field::requireVersion() const {
  const int version = (*this)["version"].wholeIn(1, std::numeric_limits<int>::max());
  if (version > kFormatVersion) {
    throw Error("document.too_new", fmt::format("{}: is version {}, and this Backlot reads up to {}; upgrade Backlot",
                                                where(), version, kFormatVersion));
  }
}

std::string Field::where() const {
  const std::string source = document_ ? document_->source : "";
  return pointer_.empty() ? source : source + ": " + pointer_;
}

void Field::fail(const std::string& message) const { throw Error("document.invalid", where() + ": " + message); }

void Field::failUnknown(std::string_view what, std::string_view name, const Names& known) const {
  fail(fmt::format("no {} \"{}\"{}", what, name, suggestion(name, known)));
}

void Field::require(bool holds, std::string_view expected) const {
  constexpr size_t kMostShown = 60;
  if (holds) return;
  if (value_ == nullptr) fail(fmt::format("is missing; it must be {}", expected));
  const std::string found = json().dump(-1, ' ', true, Json::error_handler_t::replace);
  fail(fmt::format("must be {}, not {}", expected,
                   found.size() > kMostShown ? found.substr(0, kMostShown) + "..." : found));
}

Names idsOf(const Field& list) {
  constexpr size_t kMostItems = 20'000;
  Names ids;
  std::set<std::string> seen;
  for (const Field& item : list ? list.items(0, kMostItems) : list.items()) {
    ids.push_back(item["id"].slug());
    if (!seen.insert(ids.back()).second) item["id"].fail("is the id of an earlier item in this list");
  }
  return ids;
}

}  // namespace backlot
