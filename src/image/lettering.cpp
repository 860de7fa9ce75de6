#include "image/lettering.h"

#include "image/pen.h"

namespace backlot::image {
namespace {

constexpr std::string_view kLabelFont = "Lato";

/// Text laid out on a sheet of coverage.
struct Typeset {
  Typeset(const std::string& text, std::string_view font, float emPx, int width, int height)
      : pen(CAIRO_FORMAT_A8, width, height), layout(newLayout(pen)) {
    const Owned<PangoFontDescription, pango_font_description_free> description(
        pango_font_description_from_string(std::string(font).c_str()));
    pango_font_description_set_absolute_size(description.get(), static_cast<double>(emPx) * PANGO_SCALE);
    pango_layout_set_font_description(layout.get(), description.get());
    pango_layout_set_alignment(layout.get(), PANGO_ALIGN_CENTER);
    pango_layout_set_text(layout.get(), text.c_str(), -1);
  }

  Pen pen;
  Owned<PangoLayout, g_object_unref> layout;
};

}  // namespace

bool isInstalled(std::string_view font) {
  using Description = Owned<PangoFontDescription, pango_font_description_free>;
  const Typeset typeset("", font, 16, 1, 1);
  const PangoFontDescription* wanted = pango_layout_get_font_description(typeset.layout.get());
  const Owned<PangoFont, g_object_unref> loaded(
      pango_context_load_font(pango_layout_get_context(typeset.layout.get()), wanted));
  if (!loaded) return false;
  const Description got(pango_font_describe(loaded.get()));
  return std::string_view(pango_font_description_get_family(got.get())) == pango_font_description_get_family(wanted);
}

std::vector<std::vector<Vec2>> contoursOf(const std::string& text, std::string_view font) {
  constexpr float kEmPx = 100;
  const Typeset typeset(text, font, kEmPx, 1, 1);
  cairo_set_tolerance(typeset.pen.cairo.get(), 0.6);
  pango_cairo_layout_path(typeset.pen.cairo.get(), typeset.layout.get());
  const Owned<cairo_path_t, cairo_path_destroy> path(cairo_copy_path_flat(typeset.pen.cairo.get()));

  std::vector<std::vector<Vec2>> contours;
  for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
    const cairo_path_data_type_t step = path->data[i].header.type;
    if (step == CAIRO_PATH_CLOSE_PATH) continue;
    if (step == CAIRO_PATH_MOVE_TO) contours.emplace_back();
    contours.back().push_back(Vec2(path->data[i + 1].point.x, -path->data[i + 1].point.y) / kEmPx);
  }
  std::erase_if(contours, [](const auto& contour) { return contour.size() < 3; });
  return contours;
}

float labelWidthPx(const std::string& text, float heightPx) {
  const Typeset typeset(text, kLabelFont, heightPx, 1, 1);
  int width = 0;
  pango_layout_get_pixel_size(typeset.layout.get(), &width, nullptr);
  return static_cast<float>(width);
}

void drawLabel(Image& image, const std::string& text, Vec2 middle, float heightPx, int widthPx, Color color) {
  const int rows = ceilToInt(heightPx * 1.3F);
  const Typeset typeset(text, kLabelFont, heightPx, widthPx, rows);
  pango_layout_set_width(typeset.layout.get(), widthPx * PANGO_SCALE);
  pango_layout_set_ellipsize(typeset.layout.get(), PANGO_ELLIPSIZE_END);
  pango_cairo_show_layout(typeset.pen.cairo.get(), typeset.layout.get());
  cairo_surface_flush(typeset.pen.sheet.get());

  const unsigned char* coverage = cairo_image_surface_get_data(typeset.pen.sheet.get());
  const int stride = cairo_image_surface_get_stride(typeset.pen.sheet.get());
  const glm::ivec2 corner = glm::ivec2(middle) - glm::ivec2(widthPx, rows) / 2;
  for (int y = std::max(0, -corner.y); y < std::min(rows, image.height - corner.y); ++y) {
    for (int x = std::max(0, -corner.x); x < std::min(widthPx, image.width - corner.x); ++x) {
      Color& pixel = image.at(corner.x + x, corner.y + y);
      pixel = glm::mix(pixel, color, srgbToLinear(ratio(coverage[y * stride + x], 255)));
    }
  }
}

}  // namespace backlot::image
