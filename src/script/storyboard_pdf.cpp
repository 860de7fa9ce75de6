// The storyboard as a PDF.
#include <cairo-pdf.h>
#include <pango/pangocairo.h>

#include <algorithm>
#include <memory>

#include "script/storyboard.h"

namespace backlot::script {
namespace {

template <auto Release>
struct Releaser {
  void operator()(auto* handle) const { Release(handle); }
};
template <class T, auto Release>
using Owned = std::unique_ptr<T, Releaser<Release>>;
using Surface = Owned<cairo_surface_t, cairo_surface_destroy>;

// In points.
constexpr double kPageWidth = 595;
constexpr double kPageHeight = 842;
constexpr double kMargin = 40;
constexpr double kWidth = kPageWidth - 2 * kMargin;
constexpr double kGap = 6;

struct Type {
  const char* font;
  double grey;
};
constexpr Type kTitle{"Lato Bold 20px", 0.1};
constexpr Type kHeading{"Lato Bold 10.5px", 0.1};
constexpr Type kBody{"Lato 8.5px", 0.13};
constexpr Type kFacts{"Lato 8px", 0.42};

class Pages {
 public:
  explicit Pages(const std::string& title)
      : surface_(cairo_pdf_surface_create_for_stream(append, &bytes_, kPageWidth, kPageHeight)),
        pen_(cairo_create(surface_.get())) {
    cairo_pdf_surface_set_metadata(surface_.get(), CAIRO_PDF_METADATA_TITLE, title.c_str());
    y_ += write(title, kTitle) + 2 * kGap;
  }

  void add(const Panel& panel) {
    const double frameWidth = (kWidth - kGap) / 2;
    const double frameHeight =
        panel.frames.empty() ? 0
                             : std::min(frameWidth * panel.frames[0].height / panel.frames[0].width, kPageHeight / 2);
    Names lines;
    for (const Passage& line : panel.lines)
      lines.push_back(line.speaker + (line.speaker.empty() ? "" : ":  ") + line.text);
    makeRoom(heightOf(panel.title, kHeading) + frameHeight + heightOf(joined(lines, "\n"), kBody) + 5 * kGap);
    y_ += write(panel.title, kHeading) + 1;
    writeFacts(panel);
    for (size_t i = 0; i < panel.frames.size(); ++i)
      draw(panel.frames[i], kMargin + static_cast<double>(i) * (frameWidth + kGap), frameHeight);
    y_ += frameHeight + kGap / 2;
    y_ += write(joined(lines, "\n"), kBody) + 2 * kGap;
  }

  void add(const Table& table) {
    makeRoom(12 * kGap);
    y_ += write(table.title, kHeading) + kGap / 2;
    addRow(table.columns, kFacts);
    for (const Names& row : table.rows) addRow(row, kBody);
    y_ += 2 * kGap;
  }

  std::string finish() {
    cairo_surface_finish(surface_.get());
    return std::move(bytes_);
  }

 private:
  static cairo_status_t append(void* bytes, const unsigned char* data, unsigned int length) {
    static_cast<std::string*>(bytes)->append(data, data + length);
    return CAIRO_STATUS_SUCCESS;
  }

  /// Text is set as it is, never as markup, and cut short after a third of a page.
  [[nodiscard]] Owned<PangoLayout, g_object_unref> laidOut(const std::string& text, const Type& type,
                                                           double width) const {
    Owned<PangoLayout, g_object_unref> layout(pango_cairo_create_layout(pen_.get()));
    const Owned<PangoFontDescription, pango_font_description_free> font(pango_font_description_from_string(type.font));
    pango_context_set_round_glyph_positions(pango_layout_get_context(layout.get()), 0);
    pango_layout_set_font_description(layout.get(), font.get());
    pango_layout_set_width(layout.get(), pango_units_from_double(width));
    pango_layout_set_height(layout.get(), pango_units_from_double(kPageHeight / 3));
    pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout.get(), PANGO_ELLIPSIZE_END);
    pango_layout_set_text(layout.get(), text.c_str(), -1);
    return layout;
  }

  [[nodiscard]] glm::ivec2 sizeOf(const std::string& text, const Type& type, double width = kWidth) const {
    glm::ivec2 size;
    pango_layout_get_pixel_size(laidOut(text, type, width).get(), &size.x, &size.y);
    return size;
  }
  [[nodiscard]] double heightOf(const std::string& text, const Type& type, double width = kWidth) const {
    return sizeOf(text, type, width).y;
  }

  /// Gives its height.
  double write(const std::string& text, const Type& type, double x = kMargin, double width = kWidth) {
    cairo_set_source_rgb(pen_.get(), type.grey, type.grey, type.grey);
    cairo_move_to(pen_.get(), x, y_);
    pango_cairo_show_layout(pen_.get(), laidOut(text, type, width).get());
    return heightOf(text, type, width);
  }

  void makeRoom(double height) {
    if (y_ + height <= kPageHeight - kMargin) return;
    cairo_show_page(pen_.get());
    y_ = kMargin;
  }

  void writeFacts(const Panel& panel) {
    const double height = write(panel.facts, kFacts);
    double x = kMargin + sizeOf(panel.facts, kFacts).x;
    for (const Character& one : panel.people) {
      const double width = sizeOf(one.name, kFacts).x + 3 * kGap;
      if (x + width > kMargin + kWidth) break;
      cairo_set_source_rgb(pen_.get(), image::linearToSrgb(one.color.r), image::linearToSrgb(one.color.g),
                           image::linearToSrgb(one.color.b));
      cairo_new_path(pen_.get());
      cairo_arc(pen_.get(), x + 2 * kGap, y_ + height / 2, kGap / 2, 0, 2 * kPi);
      cairo_fill(pen_.get());
      write(one.name, kFacts, x + 3 * kGap);
      x += width;
    }
    y_ += height + kGap / 2;
  }

  /// Cairo copies the JPEG into the file, and never reads the blank pixels that carry it.
  void draw(const Frame& frame, double x, double height) {
    const Surface picture(cairo_image_surface_create(CAIRO_FORMAT_RGB24, frame.width, frame.height));
    cairo_surface_set_mime_data(picture.get(), CAIRO_MIME_TYPE_JPEG,
                                static_cast<const unsigned char*>(static_cast<const void*>(frame.jpeg.data())),
                                frame.jpeg.size(), nullptr, nullptr);
    cairo_save(pen_.get());
    cairo_translate(pen_.get(), x, y_);
    cairo_scale(pen_.get(), height / frame.height, height / frame.height);
    cairo_set_source_surface(pen_.get(), picture.get(), 0, 0);
    cairo_paint(pen_.get());
    cairo_restore(pen_.get());
  }

  /// The first and the last of three columns are narrow.
  void addRow(const Names& cells, const Type& type) {
    constexpr double kNarrow = 120;
    const auto widthOf = [&](size_t i) {
      return (i == 1 ? kWidth - static_cast<double>(cells.size() - 1) * kNarrow : kNarrow) - kGap;
    };
    double height = 0;
    for (size_t i = 0; i < cells.size(); ++i) height = std::max(height, heightOf(cells[i], type, widthOf(i)));
    makeRoom(height);
    double x = kMargin;
    for (size_t i = 0; i < cells.size(); ++i) {
      write(cells[i], type, x, widthOf(i));
      x += widthOf(i) + kGap;
    }
    y_ += height + kGap / 2;
  }

  std::string bytes_;
  Surface surface_;
  Owned<cairo_t, cairo_destroy> pen_;
  double y_ = kMargin;
};

}  // namespace

std::string toPdf(const Storyboard& storyboard) {
  Pages pages(storyboard.title);
  for (const Panel& panel : storyboard.panels) pages.add(panel);
  for (const Table& table : storyboard.tables) pages.add(table);
  return pages.finish();
}

}  // namespace backlot::script
