// A sheet that Cairo draws.
#pragma once

#include "artwork/artwork.h"
#include "image/pen.h"

namespace backlot::artwork {

/// `draw` is given a pen that works in pixels of the content. Sheets of the same `content` must draw the same.
image::SharedSheet drawnSheet(const Canvas& canvas, Box area, std::string_view content,
                              std::function<void(const image::Pen&)> draw);

}  // namespace backlot::artwork
