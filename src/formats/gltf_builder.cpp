#include "formats/gltf_builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/hash.h"
#include "formats/gltf_meshopt.h"
#include "formats/gltf_terms.h"

namespace backlot::formats {
namespace {

void padToFour(std::string& bytes, char with) { bytes.resize((bytes.size() + 3) / 4 * 4, with); }

std::string textOf(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

bool isFinite(const Json& json) {
  if (json.is_structured()) return std::all_of(json.begin(), json.end(), isFinite);
  return !json.is_number_float() || std::isfinite(json.get<double>());
}

void findExtensions(const Json& json, std::set<std::string>& names) {
  if (!json.is_structured()) return;
  if (const auto found = json.find("extensions"); found != json.end()) {
    for (const auto& extension : found->items()) names.insert(extension.key());
  }
  for (const Json& child : json) findExtensions(child, names);
}

}  // namespace

void requireFinite(const Json& item, std::string_view list) {
  if (isFinite(item)) return;
  throw Error("gltf.not_finite", fmt::format("\"{}\", among the {}, has a number that is not finite; correct it",
                                             item.value("name", ""), list));
}

int GltfBuilder::add(const std::string& list, Json item) {
  requireFinite(item, list);
  Json& items = lists_[list];
  items.push_back(std::move(item));
  return static_cast<int>(items.size()) - 1;
}

int GltfBuilder::share(const std::string& list, Json item) {
  const auto [found, isNew] = shared_.try_emplace(list + textOf(item));
  if (isNew) found->second = add(list, std::move(item));
  return found->second;
}

int GltfBuilder::shareView(std::string_view bytes, int target, size_t stride) {
  const auto [found, isNew] = shared_.try_emplace(fmt::format("{} {} {}", target, stride, digestOf(bytes)));
  if (!isNew) return found->second;
  Json view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
  if (target == kVertexBuffer) view["byteStride"] = stride;
  if (target > 0) view["target"] = target;
  if (packs_ && target > 0) {
    const std::string packed = packedView(bytes, stride, target == kIndexBuffer);
    view["buffer"] = 1;
    view["byteOffset"] = std::exchange(unpackedBytes_, (unpackedBytes_ + bytes.size() + 3) / 4 * 4);
    view["extensions"][kMeshopt] = {{"buffer", 0},
                                    {"byteOffset", buffer_.size()},
                                    {"byteLength", packed.size()},
                                    {"byteStride", stride},
                                    {"count", bytes.size() / stride},
                                    {"mode", target == kIndexBuffer ? "TRIANGLES" : "ATTRIBUTES"}};
    buffer_ += packed;
  } else {
    buffer_ += bytes;
  }
  padToFour(buffer_, '\0');
  return found->second = add("bufferViews", std::move(view));
}

std::string GltfBuilder::finish(Json root) {
  constexpr size_t kHeaderBytes = 12;
  constexpr size_t kChunkHeaderBytes = 8;
  if (!buffer_.empty()) add("buffers", {{"byteLength", buffer_.size()}});
  if (unpackedBytes_ > 0)
    add("buffers", {{"byteLength", unpackedBytes_}, {"extensions", {{kMeshopt, {{"fallback", true}}}}}});
  std::set<std::string> extensions;
  findExtensions(root, extensions);
  for (const auto& [name, list] : lists_) findExtensions(list, extensions);
  if (!extensions.empty()) root["extensionsUsed"] = extensions;
  // These are written with no fallback.
  for (const char* name : {kMeshopt, kWebp}) {
    if (extensions.contains(name)) root["extensionsRequired"].push_back(name);
  }
  // An ordered object copies its members as it grows, so it gets all of its keys first.
  for (const auto& [name, list] : lists_) root[name] = nullptr;
  for (auto& [name, list] : lists_) root[name] = std::move(list);
  std::string text = textOf(root);
  padToFour(text, ' ');

  const size_t size =
      kHeaderBytes + kChunkHeaderBytes + text.size() + (buffer_.empty() ? 0 : kChunkHeaderBytes + buffer_.size());
  if (size > std::numeric_limits<uint32_t>::max())
    throw Error("gltf.too_large", fmt::format("the GLB would be {} bytes, and can be 4 GiB; export less", size));
  const auto number = [](size_t value) { return std::string(bytesOf(std::vector{static_cast<uint32_t>(value)})); };
  std::string file;
  file.reserve(size);
  file.append("glTF").append(number(2)).append(number(size));
  file.append(number(text.size())).append("JSON").append(text);
  if (!buffer_.empty()) file.append(number(buffer_.size())).append("BIN\0", 4).append(buffer_);
  *this = GltfBuilder(packs_);
  return file;
}

Json exact(float number) {
  std::array<char, 32> digits{};
  double value = number;
  std::from_chars(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr, value);
  return value == std::trunc(value) && std::abs(value) < 1e9 ? Json(static_cast<int>(value)) : Json(value);
}

}  // namespace backlot::formats
