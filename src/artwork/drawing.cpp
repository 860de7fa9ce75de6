#include "artwork/drawing.h"

#include <algorithm>

namespace backlot::artwork {

image::SharedSheet drawnSheet(const Canvas& canvas, Box area, std::string_view content,
                              std::function<void(const image::Pen&)> draw) {
  const auto print = [=, draw = std::move(draw)] {
    const glm::ivec2 size = canvas.texelsIn(area);
    const image::Pen pen(CAIRO_FORMAT_ARGB32, size.x, size.y);
    cairo_scale(pen.cairo.get(), canvas.resolution, canvas.resolution);
    cairo_translate(pen.cairo.get(), -area.min.x, -area.min.y);
    draw(pen);
    cairo_surface_flush(pen.sheet.get());
    const auto* texels = reinterpret_cast<const uint32_t*>(cairo_image_surface_get_data(pen.sheet.get()));
    if (texels == nullptr) throw std::bad_alloc();
    image::Print result(size.x, size.y);
    std::transform(texels, texels + result.pixels.size(), result.pixels.begin(),
                   [](uint32_t argb) { return (argb & 0xff00ff00U) | (argb >> 16U & 0xffU) | (argb & 0xffU) << 16U; });
    return result;
  };
  return std::make_shared<image::Sheet>(image::Sheet{canvas.keyFor(area, content), print, canvas.padPx > 0});
}

}  // namespace backlot::artwork
