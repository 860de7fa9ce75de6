#include "base/skim.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"

namespace backlot {
namespace {

/// The offset of the quote that closes the one at `at`, or the text's end.
size_t endOfString(std::string_view text, size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
  return std::min(at, text.size());
}

/// The offset past the bracket that closes the one at `at`, or the text's end.
size_t endOfValue(std::string_view text, size_t at) {
  for (int depth = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      at = endOfString(text, at);
    } else if (text[at] == '[' || text[at] == '{') {
      ++depth;
    } else if ((text[at] == ']' || text[at] == '}') && --depth == 0) {
      return at + 1;
    }
  }
  return text.size();
}

/// Each value that was cut out is a list of its number.
void putBack(Json& value, const Names& keys, const std::vector<std::string_view>& cut) {
  for (auto member = value.begin(); member != value.end(); ++member) {
    if (!member->is_structured()) continue;
    if (value.is_object() && contains(keys, member.key())) {
      const std::string_view text = cut.at(member->at(0));
      *member = Json::binary({text.begin(), text.end()});
    } else {
      putBack(*member, keys, cut);
    }
  }
}

}  // namespace

Json skimJson(std::string_view text, const std::string& source, const Names& keys) {
  std::string rest;
  std::vector<std::string_view> cut;
  size_t copied = 0;
  for (size_t at = text.find('"'); at < text.size(); at = text.find('"', at)) {
    const size_t end = endOfString(text, at);
    const std::string_view key = text.substr(at + 1, end - at - 1);
    at = text.find_first_not_of(": \t\r\n", end + 1);
    if (at >= text.size() || (text[at] != '[' && text[at] != '{') || std::ranges::count(keys, key) == 0) continue;
    rest.append(text.substr(copied, at - copied)).append("[" + std::to_string(cut.size()) + "]");
    copied = endOfValue(text, at);
    cut.push_back(text.substr(at, copied - at));
    at = copied;
  }
  try {
    Json document = parseJson(rest.append(text.substr(copied)), source);
    if (document.is_structured()) putBack(document, keys, cut);
    return document;
  } catch (const std::exception&) {
    return parseJson(text, source);  // For the error, with its true line.
  }
}

bool holdsSkimmed(const Json& value) {
  return value.is_binary() || (value.is_structured() && std::any_of(value.begin(), value.end(), holdsSkimmed));
}

Json inFull(const Json& value, const std::string& source) {
  if (value.is_binary()) return parseJson(std::string(value.get_binary().begin(), value.get_binary().end()), source);
  Json whole = value;
  for (Json& inner : whole) {
    if (holdsSkimmed(inner)) inner = inFull(inner, source);
  }
  return whole;
}

}  // namespace backlot
