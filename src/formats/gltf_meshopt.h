// The buffer views of EXT_meshopt_compression, in both directions.
#pragma once

#include <string>
#include <string_view>

#include "base/field.h"

namespace backlot::formats {

/// The bytes that `packed` stands for. `extension` says how it was packed.
std::string unpackedView(std::string_view packed, const Field& extension);

/// Without loss, but that a triangle may start from another of its corners. `stride` is the bytes of one element.
std::string packedView(std::string_view bytes, size_t stride, bool areTriangles);

}  // namespace backlot::formats
