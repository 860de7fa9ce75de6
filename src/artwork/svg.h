// SVG as a flat picture, drawn by librsvg.
#pragma once

#include "artwork/artwork.h"
#include "base/assets.h"

namespace backlot::artwork {

/// The pictures that it names come from `beside`, and it reads nothing else. Its parts are its elements that have an
/// id; of very many, only those whose ids are in `mentions`. A `sizePx` of 0 is its own.
Artwork svgArtwork(const std::string& bytes, const std::string& source, const AssetSource& beside, const Canvas& canvas,
                   Vec2 sizePx = Vec2(0), std::string_view mentions = "");

}  // namespace backlot::artwork
