// What a picture's last bits depend on, beyond its Scene.
#pragma once

#include <string>

#include "scene/style.h"

namespace backlot::render {

/// The widest vector instructions that Embree can choose here, such as `AVX2`.
std::string instructionSet();

/// As `3.13.5`.
std::string embreeVersion();

/// As `2.3.0`. Empty when Open Image Denoise is not there.
std::string denoiserVersion();

/// One line that people can read. Two machines with the same line draw the same bytes in that style.
std::string machineFor(const scene::Style& style);

}  // namespace backlot::render
