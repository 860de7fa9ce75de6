#include "formats/gltf_file.h"

#include <fmt/core.h>
#include <glib.h>

#include <charconv>
#include <cstring>
#include <nlohmann/json.hpp>

#include "base/json_parser.h"
#include "formats/gltf_meshopt.h"
#include "formats/gltf_terms.h"
#include "formats/limits.h"

namespace backlot::formats {
namespace {

struct Chunks {
  std::string_view json;
  std::string_view binary;
};

Error cutShort(const std::string& where, size_t has, size_t needs) {
  return {"gltf.truncated",
          fmt::format("{}: is cut short: it has {} bytes and needs {}; copy or export it again", where, has, needs)};
}

Chunks chunksOf(std::string_view bytes, const std::string& source) {
  constexpr size_t kHeaderBytes = 12;
  constexpr size_t kChunkHeaderBytes = 8;
  if (!bytes.starts_with("glTF")) return {bytes, {}};
  const auto part = [&](size_t start, size_t size) {
    if (start + size <= bytes.size()) return bytes.substr(start, size);
    throw cutShort(source, bytes.size(), start + size);
  };
  const auto numberAt = [&](size_t start) {
    uint32_t number = 0;
    std::memcpy(&number, part(start, sizeof number).data(), sizeof number);
    return number;
  };
  if (numberAt(4) != 2)
    throw Error("gltf.version", fmt::format("{}: is GLB version {}; export it as glTF 2.0", source, numberAt(4)));
  bytes = part(0, numberAt(8));
  Chunks chunks;
  for (size_t at = kHeaderBytes; at + kChunkHeaderBytes <= bytes.size();) {
    const std::string_view type = part(at + 4, 4);
    const std::string_view content = part(at + kChunkHeaderBytes, numberAt(at));
    if (type == "JSON" && chunks.json.empty()) chunks.json = content;
    if (type.starts_with("BIN") && chunks.binary.empty()) chunks.binary = content;
    at += kChunkHeaderBytes + content.size();
  }
  return chunks;
}

Field documentIn(std::string_view text, const std::string& source) try {
  // A million nodes have more values than any document of ours, and some exporters repeat a key.
  return {parseJson(text, source, {.mostMillionValues = 50, .mayRepeatKeys = true}), source};
} catch (const Error& error) {
  constexpr size_t kMostShown = 200;
  if (error.code() != "json.syntax") throw;
  // What follows the reason quotes the file, whose bytes may not be text.
  const std::string_view said = error.what();
  throw Error(error.code(),
              fmt::format("{}; it is neither a GLB nor the JSON of a glTF",
                          said.substr(0, std::min(said.find("; last read"), source.size() + kMostShown))));
}

/// A percent sign with no two hex digits after it stands for itself.
std::string percentDecoded(std::string_view uri) {
  std::string name;
  for (size_t i = 0; i < uri.size(); ++i) {
    const char* digits = uri.data() + i + 1;
    uint8_t byte = 0;
    if (uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      name += static_cast<char>(byte);
      i += 2;
    } else {
      name += uri[i];
    }
  }
  return name;
}

std::string base64Decoded(std::string_view text) {
  std::string bytes = std::string(text) + "==";  // GLib drops a last group that is not padded.
  gsize size = 0;
  g_base64_decode_inplace(bytes.data(), &size);
  bytes.resize(size);
  return bytes;
}

}  // namespace

GltfFile::GltfFile(std::string_view bytes, const std::string& source, const AssetSource& beside, Warnings& warnings,
                   bool isAModel)
    : beside_(beside), warnings_(warnings), isAModel_(isAModel) {
  const Chunks chunks = chunksOf(bytes, source);
  root_ = documentIn(chunks.json, source);
  binaryChunk_ = chunks.binary;
  if (const std::string version = root_["asset"]["version"].text(); !version.starts_with("2."))
    throw Error("gltf.version", fmt::format("{}: is glTF {:.20}; export it as glTF 2.0", source, version));
}

const std::vector<Field>& GltfFile::list(const std::string& name) {
  const auto found = lists_.find(name);
  return found != lists_.end() ? found->second : lists_.emplace(name, root_[name].items()).first->second;
}

const Field& GltfFile::item(const std::string& name, const Field& index) {
  const std::vector<Field>& items = list(name);
  return items[indexIn(index, items.size(), name)];
}

std::string_view GltfFile::buffer(const Field& index) {
  const int number = indexIn(index, list("buffers").size(), "buffers");
  if (const auto found = buffers_.find(number); found != buffers_.end()) return found->second;
  const Field& entry = list("buffers")[number];
  const bool isChunk = number == 0 && !entry["uri"];
  const std::string_view bytes = isChunk ? binaryChunk_ : fetched_.emplace_back(fetch(entry["uri"]));
  const size_t length = sizeIn(entry["byteLength"]);
  if (length > bytes.size()) throw cutShort(entry.where(), bytes.size(), length);
  return buffers_[number] = bytes.substr(0, length);
}

std::string_view GltfFile::view(const Field& index) {
  const Field& entry = item("bufferViews", index);
  const Field packed = entry["extensions"][entry["extensions"][kMeshopt] ? kMeshopt : kKhronosMeshopt];
  if (!packed) return range(entry);
  const auto [found, isNew] = unpacked_.try_emplace(sizeIn(index));
  if (isNew) found->second = unpackedView(range(packed), packed);
  if (isNew && (unpackedBytes_ += found->second.size()) > kMostUnpackedBytes) packed.fail("takes the file past 1 GiB");
  return found->second;
}

std::string_view GltfFile::range(const Field& entry) {
  const std::string_view bytes = buffer(entry["buffer"]);
  const size_t start = sizeIn(entry["byteOffset"], 0);
  const size_t length = sizeIn(entry["byteLength"]);
  if (start + length > bytes.size())
    entry.fail(fmt::format("ends at byte {}, and its buffer has only {}", start + length, bytes.size()));
  return bytes.substr(start, length);
}

std::string GltfFile::fetch(const Field& uri) const {
  const std::string text = uri.text();
  if (!text.starts_with("data:")) {
    const std::string name = percentDecoded(text);
    if (name.find('\0') != std::string::npos) uri.fail("names a file with a NUL character");
    return beside_(name);
  }
  const size_t comma = text.find(',');
  if (comma == std::string::npos) uri.fail("is a data URI with no comma before its data");
  const std::string_view whole = text;
  const std::string_view data = whole.substr(comma + 1);
  return whole.substr(0, comma).ends_with(";base64") ? base64Decoded(data) : percentDecoded(data);
}

void GltfFile::refuse(std::string_view extension) const {
  throw Error("gltf.unsupported",
              fmt::format("{}: needs {}, which Backlot does not read; export it without", root_.where(), extension));
}

void GltfFile::warn(const std::string& code, const Field& about, const std::string& message) {
  if (said_.insert(message).second) warnings_.push_back({code, root_.where(), about.where() + ": " + message});
}

int indexIn(const Field& index, size_t count, std::string_view what) {
  const size_t value = sizeIn(index);
  if (value >= count) index.fail(fmt::format("is {}, and there are {} {}, counted from 0", value, count, what));
  return static_cast<int>(value);
}

size_t sizeIn(const Field& field, std::optional<int> fallback) {
  return field.wholeIn(0, std::numeric_limits<int>::max(), fallback);
}

Field extra(const Field& owner, std::string_view key) {
  const Field extras = owner["extras"];
  return extras.isObject() ? extras[key] : Field();
}

float shareIn(const Field& field, float fallback) {
  constexpr float kRounding = 1e-3F;
  const float value = field.number(fallback);
  return std::abs(value - saturate(value)) < kRounding ? saturate(value) : field.numberIn(0, 1);
}

Vec3 colorIn(const Field& list, Vec3 fallback) {
  if (!list) return fallback;
  const std::vector<Field> items = list.items(3, 4);
  return {shareIn(items[0], 0), shareIn(items[1], 0), shareIn(items[2], 0)};
}

}  // namespace backlot::formats
