// What the files that draw with Cairo and Pango share.
#pragma once

#include <pango/pangocairo.h>

#include <memory>

namespace backlot::image {

template <auto Release>
struct Releaser {
  void operator()(auto* handle) const { Release(handle); }
};
template <class Handle, auto Release>
using Owned = std::unique_ptr<Handle, Releaser<Release>>;

struct Pen {
  Pen(cairo_format_t format, int width, int height)
      : sheet(cairo_image_surface_create(format, width, height)), cairo(cairo_create(sheet.get())) {}

  Owned<cairo_surface_t, cairo_surface_destroy> sheet;
  Owned<cairo_t, cairo_destroy> cairo;
};

/// Unhinted and in shades of grey, so that text is the same shape at any size.
inline Owned<PangoLayout, g_object_unref> newLayout(const Pen& pen) {
  Owned<PangoLayout, g_object_unref> layout(pango_cairo_create_layout(pen.cairo.get()));
  const Owned<cairo_font_options_t, cairo_font_options_destroy> options(cairo_font_options_create());
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(pango_layout_get_context(layout.get()), options.get());
  return layout;
}

}  // namespace backlot::image
