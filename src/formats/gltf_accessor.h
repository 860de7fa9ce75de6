// Reads the typed arrays of a glTF file.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "formats/gltf_file.h"

namespace backlot::formats {

/// How many elements the accessor that `index` points to says it has.
size_t countOf(GltfFile& file, const Field& index);

/// Its elements, however they are stored. `Value` is uint32_t, Vec2, Vec3, Vec4 or Mat4. With a `count`, it must have
/// that many. Floats come as they are, finite or not.
template <class Value>
std::vector<Value> readAccessor(GltfFile& file, const Field& index, std::optional<size_t> count = {});

}  // namespace backlot::formats
