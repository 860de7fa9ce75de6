#include "formats/gltf_meshopt.h"

#include <fmt/core.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "formats/gltf_file.h"
#include "formats/limits.h"

namespace backlot::formats {
namespace {

enum class Mode { Attributes, Triangles, Indices };
constexpr std::array<Named<Mode>, 3> kModes{
    {{"ATTRIBUTES", Mode::Attributes}, {"TRIANGLES", Mode::Triangles}, {"INDICES", Mode::Indices}}};

struct Filter {
  void (*undo)(void* elements, size_t count, size_t stride) = nullptr;
  size_t leastStride = 0;
  size_t mostStride = 256;
};
constexpr std::array<Named<Filter>, 4> kFilters{{{"NONE", {}},
                                                 {"OCTAHEDRAL", {meshopt_decodeFilterOct, 4, 8}},
                                                 {"QUATERNION", {meshopt_decodeFilterQuat, 8, 8}},
                                                 {"EXPONENTIAL", {meshopt_decodeFilterExp, 4, 256}}}};

}  // namespace

std::string unpackedView(std::string_view packed, const Field& extension) {
  constexpr size_t kMostGrowth = 2048;  // More than the format can reach.
  const Mode mode = extension["mode"].choice(kModes);
  const Filter filter = extension["filter"].choice(kFilters, Filter());
  const size_t count = sizeIn(extension["count"]);
  const size_t stride = extension["byteStride"].wholeIn(2, 256);
  // The library asserts these.
  const bool isStrideRight =
      mode == Mode::Attributes ? stride % 4 == 0 : (stride == 2 || stride == 4) && filter.undo == nullptr;
  if (!isStrideRight || stride < filter.leastStride || stride > filter.mostStride)
    extension["byteStride"].fail("does not suit its mode and its filter");
  if (mode == Mode::Triangles && count % 3 != 0) extension["count"].fail("must be a multiple of 3");
  if (count * stride > std::min(kMostUnpackedBytes, kMostGrowth * packed.size()))
    extension["count"].fail(fmt::format("is {}, which is more than {} bytes can hold", count, packed.size()));

  std::string bytes(count * stride, '\0');
  using Decoder = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
  const std::array<Decoder, 3> decoders{meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer,
                                        meshopt_decodeIndexSequence};
  const auto* data = reinterpret_cast<const unsigned char*>(packed.data());
  if (decoders.at(static_cast<size_t>(mode))(bytes.data(), count, stride, data, packed.size()) != 0)
    extension.fail("cannot be unpacked: it is damaged, or of a newer kind than EXT_meshopt_compression has");
  if (filter.undo != nullptr) filter.undo(bytes.data(), count, stride);
  return bytes;
}

std::string packedView(std::string_view bytes, size_t stride, bool areTriangles) {
  // The versions that the extension names, whatever the library's defaults are.
  [[maybe_unused]] static const bool kVersions = (meshopt_encodeVertexVersion(0), meshopt_encodeIndexVersion(1), true);
  const size_t count = bytes.size() / stride;
  std::vector<unsigned char> packed;
  if (areTriangles) {
    std::vector<unsigned> indices(count);
    for (size_t i = 0; i < count; ++i) std::memcpy(&indices[i], &bytes[i * stride], stride);
    packed.resize(meshopt_encodeIndexBufferBound(count, *std::ranges::max_element(indices) + 1));
    packed.resize(meshopt_encodeIndexBuffer(packed.data(), packed.size(), indices.data(), count));
  } else {
    packed.resize(meshopt_encodeVertexBufferBound(count, stride));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), bytes.data(), count, stride));
  }
  return {packed.begin(), packed.end()};
}

}  // namespace backlot::formats
