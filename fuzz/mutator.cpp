// Changes a JSON input value by value. Changed byte by byte, it would seldom get past the syntax.
#include <nlohmann/json.hpp>
#include <random>

#include "base/error.h"
#include "base/json.h"

extern "C" size_t LLVMFuzzerMutate(char* data, size_t size, size_t most);

namespace backlot {
namespace {

void gather(Json& value, std::vector<Json*>& all) {
  all.push_back(&value);
  if (!value.is_structured()) return;
  for (Json& inner : value) gather(inner, all);
}

void mutate(Json& document, std::mt19937& random) {
  static const Json kOdd =
      Json::parse(R"([0, -1, 1, 2, 0.5, 1e-9, 1e-40, 255, 65536, 2147483647, 4294967296, -1e9, 1e38,
    "", "0/0", "1/0", true, null, [], {}, [0, 0, 0], [0, 1, 0], [[]]])");
  std::vector<Json*> all;
  gather(document, all);
  Json& value = *all[random() % all.size()];
  const Json other = *all[random() % all.size()];
  const auto anyOf = [&](auto& list) { return std::next(list.begin(), static_cast<int>(random() % list.size())); };
  const bool isFilled = value.is_structured() && !value.empty();
  const size_t way = random() % 8;
  if (way == 0) {
    value = other;
  } else if (way < 3 || value.empty()) {
    value = *anyOf(kOdd);
  } else if (value.is_number()) {
    value = value.get<double>() * std::array{-1.0, 0.001, 0.5, 2.0, 30.0}.at(way - 3);
  } else if (value.is_string()) {
    std::string text = value.get<std::string>();
    const size_t length = text.size();
    text.resize(length + 16);
    text.resize(LLVMFuzzerMutate(text.data(), length, text.size()));
    value = text;
  } else if (isFilled && way < 6) {
    value.erase(anyOf(value));
  } else if (value.is_array()) {
    value.push_back(Json(*anyOf(value)));
  } else if (value.is_object() && other.is_object() && !other.empty()) {
    const auto member = anyOf(other);
    value[member.key()] = *member;
  }
}

}  // namespace
}  // namespace backlot

/// What follows a line of `@@` is no part of the JSON.
extern "C" size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t most, unsigned seed) {
  std::mt19937 random(seed);
  const std::string_view input(data, size);
  if (!input.starts_with('{') || random() % 8 == 0) return LLVMFuzzerMutate(data, size, most);
  const size_t cut = std::min(input.find("\n@@\n"), size);
  try {
    backlot::Json document = backlot::parseJson(input.substr(0, cut), "");
    backlot::mutate(document, random);
    const std::string changed =
        document.dump(-1, ' ', false, backlot::Json::error_handler_t::ignore).append(input.substr(cut));
    return changed.size() > most ? size : changed.copy(data, most);
  } catch (const backlot::Error&) {
    return LLVMFuzzerMutate(data, size, most);
  }
}
