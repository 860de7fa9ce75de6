// Open Image Denoise, loaded at run time so that Backlot builds and runs without it.
#pragma once

#include <optional>

#include "render/exposure.h"

namespace backlot::render {

/// Nothing when the library is not there or fails. BACKLOT_OIDN names its file, or is "off"; without that, it is
/// looked for where `./dev` installs it and then on the system's path.
std::optional<image::Image> denoiseWithOidn(const Exposure& exposure);

/// As 20300 for 2.3.0, or 0 when it is not there.
int oidnVersion();

}  // namespace backlot::render
