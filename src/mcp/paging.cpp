#include "mcp/paging.h"

#include <algorithm>

#include "tools/envelope.h"

namespace backlot::mcp {
namespace {

using Pointer = Json::json_pointer;

size_t bytesOf(const Json& value) { return tools::lineOf(value).size(); }

class Pager {
 public:
  explicit Pager(Json& more) : more_(more) {}

  Json cut(const Json& value, const Pointer& pointer, size_t from, size_t budget) {
    constexpr size_t kMostFields = 24;
    if (from == 0 && bytesOf(value) <= budget) return value;
    if (value.is_string()) return cutText(value.get_ref<const std::string&>(), pointer, from, budget);
    if (!value.is_structured()) return value;
    const bool isARecord =
        value.is_object() && value.size() <= kMostFields && from == 0 && budget >= 100 * value.size();
    return isARecord ? cutEach(value, pointer, budget) : cutShort(value, pointer, from, budget);
  }

 private:
  void note(const Pointer& pointer, size_t from, size_t of) {
    if (from < of) more_.push_back({{"pointer", pointer.to_string()}, {"from", from}, {"of", of}});
  }

  Json cutText(const std::string& text, const Pointer& pointer, size_t from, size_t budget) {
    from = std::min(from, text.size());
    size_t end = std::min(from + budget, text.size());
    while (end > from && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;  // Not within a character.
    note(pointer, end, text.size());
    return text.substr(from, end - from);
  }

  /// The first items whole. Only a page's very first is cut, when it alone is too long.
  Json cutShort(const Json& value, const Pointer& pointer, size_t from, size_t budget) {
    const bool isAWholePage = budget > kPageBytes / 2;
    Json page(value.type());
    size_t index = 0;
    for (const auto& item : value.items()) {
      if (index++ < from) continue;
      const size_t bytes = bytesOf(item.value()) + item.key().size() + 4;
      if (bytes > budget && !(page.empty() && isAWholePage)) {
        note(pointer, index - 1, value.size());
        break;
      }
      Json part = bytes > budget ? cut(item.value(), pointer / item.key(), 0, budget) : item.value();
      (value.is_array() ? page.emplace_back() : page[item.key()]) = std::move(part);
      budget -= std::min(bytes, budget);
    }
    return page;
  }

  /// Every member: the small ones whole, and the rest with equal shares of what is left.
  Json cutEach(const Json& value, const Pointer& pointer, size_t budget) {
    std::multimap<size_t, std::string> bySize;
    Json page = Json::object();
    for (const auto& item : value.items()) {
      bySize.emplace(bytesOf(item.value()), item.key());
      page[item.key()] = nullptr;
    }
    size_t left = bySize.size();
    for (const auto& [bytes, key] : bySize) {
      page[key] = cut(value[key], pointer / key, 0, budget / left--);
      budget -= std::min(bytesOf(page[key]), budget);
    }
    return page;
  }

  Json& more_;
};

}  // namespace

Json pageOf(const Json& value, const std::string& pointer, size_t from, Json& more) {
  return Pager(more).cut(value, Pointer(pointer), from, kPageBytes);
}

}  // namespace backlot::mcp
