#include "artwork/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "artwork/drawing.h"

namespace backlot::artwork {
namespace {

using image::Owned;
using Range = std::pair<size_t, size_t>;

float pixelsOf(int units) { return static_cast<float>(units) / PANGO_SCALE; }
int unitsOf(float pixels) { return roundToInt(pixels * PANGO_SCALE); }

/// An asterisk is a mark only where it hugs a word, so that "2 * 3" stays as it is.
std::string withoutMarks(const std::string& text, std::vector<Range>* accents = nullptr) {
  const auto isSpace = [&](size_t at) { return std::isspace(static_cast<unsigned char>(text[at])) != 0; };
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    const size_t end = text[at] == '*' ? text.find('*', at + 1) : std::string::npos;
    if (end == std::string::npos || end == at + 1 || isSpace(at + 1) || isSpace(end - 1)) {
      plain += text[at];
      continue;
    }
    if (accents != nullptr) accents->emplace_back(plain.size(), plain.size() + end - at - 1);
    plain.append(text, at + 1, end - at - 1);
    at = end;
  }
  return plain;
}

class Typeset {
 public:
  Typeset(const Lettering& lettering, const image::Pen& pen, size_t letters)
      : lettering_(lettering), layout_(newLayout(pen)) {
    pango_context_set_round_glyph_positions(pango_layout_get_context(layout_.get()), FALSE);
    const Owned<PangoFontDescription, pango_font_description_free> font(
        pango_font_description_from_string(std::string(lettering.font).c_str()));
    pango_font_description_set_absolute_size(font.get(), unitsOf(lettering.sizePx));
    if (lettering.weight > 0) pango_font_description_set_weight(font.get(), static_cast<PangoWeight>(lettering.weight));
    if (lettering.isItalic) pango_font_description_set_style(font.get(), PANGO_STYLE_ITALIC);
    pango_layout_set_font_description(layout_.get(), font.get());
    std::vector<Range> accents;
    const std::string plain = withoutMarks(lettering.text, &accents);
    pango_layout_set_text(layout_.get(), plain.data(), static_cast<int>(plain.size()));
    pango_layout_set_width(layout_.get(), lettering.wrapPx > 0 ? unitsOf(lettering.wrapPx) : -1);
    pango_layout_set_wrap(layout_.get(), PANGO_WRAP_WORD_CHAR);
    const Names all = letters < plain.size() ? lettersOf(plain) : Names{plain};
    shown_ = joined(std::span(all).first(std::min(letters, all.size())), "").size();
    const Vec3 accent = image::encoded(lettering.accent) * 65535.0F;
    add(pango_attr_letter_spacing_new(unitsOf(lettering.trackingEm * lettering.sizePx)), {0, plain.size()});
    for (const Range& range : accents) add(pango_attr_foreground_new(accent.r, accent.g, accent.b), range);
    add(pango_attr_foreground_alpha_new(1), {shown_, plain.size()});
    measure();
  }

  void add(PangoAttribute* attribute, Range range) {
    attribute->start_index = range.first;
    attribute->end_index = range.second;
    pango_attr_list_insert(attributes_.get(), attribute);
    pango_layout_set_attributes(layout_.get(), attributes_.get());
  }

  void draw(const image::Pen& pen, const Excerpt& excerpt) const {
    const Vec3 color = image::encoded(lettering_.color);
    cairo_t* cairo = pen.cairo.get();
    for (int i = 0; i < std::ssize(lines); ++i) {
      if (excerpt.line >= 0 && i != excerpt.line) continue;
      cairo_set_source_rgb(cairo, color.r, color.g, color.b);
      cairo_move_to(cairo, lines[i].min.x, lines[i].middle().y + baselinePx_);
      pango_cairo_show_layout_line(cairo, pango_layout_get_line_readonly(layout_.get(), i));
    }
    if (!excerpt.hasCaret) return;
    int line = 0;
    int x = 0;
    pango_layout_index_to_line_x(layout_.get(), static_cast<int>(shown_), FALSE, &line, &x);
    const float emPx = lettering_.sizePx;
    const Vec3 accent = image::encoded(lettering_.accent);
    cairo_set_source_rgb(cairo, accent.r, accent.g, accent.b);
    cairo_rectangle(cairo, lines[line].min.x + pixelsOf(x) + 0.03F * emPx, lines[line].middle().y - 0.52F * emPx,
                    0.07F * emPx, 1.04F * emPx);
    cairo_fill(cairo);
  }

  [[nodiscard]] bool lacksGlyphs() const { return pango_layout_get_unknown_glyphs_count(layout_.get()) > 0; }

  std::vector<Box> lines;
  Vec2 sizePx{0};

 private:
  /// Pango's own sum overflows at two million pixels.
  static float widthOf(const PangoLayoutLine& line) {
    double width = 0;
    for (const GSList* run = line.runs; run != nullptr; run = run->next) {
      const PangoGlyphString& glyphs = *static_cast<PangoGlyphItem*>(run->data)->glyphs;
      for (const PangoGlyphInfo& glyph : std::span(glyphs.glyphs, glyphs.num_glyphs)) width += glyph.geometry.width;
    }
    return static_cast<float>(width / PANGO_SCALE);
  }

  /// Each line's box is the line height tall, with the height of capitals in its middle.
  void measure() {
    constexpr float kCapitalsEm = 0.7F;
    const float heightPx = lettering_.lineHeight * lettering_.sizePx;
    baselinePx_ = kCapitalsEm / 2 * lettering_.sizePx;
    sizePx.x = lettering_.wrapPx;
    for (const GSList* line = pango_layout_get_lines_readonly(layout_.get()); line != nullptr; line = line->next) {
      lines.push_back({{0, sizePx.y}, {widthOf(*static_cast<PangoLayoutLine*>(line->data)), sizePx.y + heightPx}});
      sizePx = glm::max(sizePx, lines.back().max);
    }
    sizePx = glm::max(2.0F * glm::ceil(sizePx / 2.0F), 2.0F);  // Even, so that its middle is between two pixels.
    for (Box& line : lines) {
      line.min.x = lettering_.align * (sizePx.x - line.max.x);
      line.max.x += line.min.x;
    }
  }

  const Lettering& lettering_;
  Owned<PangoLayout, g_object_unref> layout_;
  Owned<PangoAttrList, pango_attr_list_unref> attributes_{pango_attr_list_new()};
  size_t shown_ = 0;  ///< In bytes.
  float baselinePx_ = 0;
};

}  // namespace

Names lettersOf(const std::string& text) {
  const glong count = g_utf8_strlen(text.c_str(), -1);
  std::vector<PangoLogAttr> breaks(count + 1);
  pango_get_log_attrs(text.c_str(), -1, -1, pango_language_from_string("en"), breaks.data(),
                      static_cast<int>(breaks.size()));
  Names letters;
  const char* at = text.c_str();
  for (glong i = 0; i < count; ++i, at = g_utf8_next_char(at)) {
    if (letters.empty() || breaks[i].is_cursor_position != 0) letters.emplace_back();
    letters.back().append(at, g_utf8_next_char(at) - at);
  }
  return letters;
}

size_t letterCountOf(const Lettering& lettering) { return lettersOf(withoutMarks(lettering.text)).size(); }

bool isAllInItsFont(const Lettering& lettering) {
  Typeset typeset(lettering, {CAIRO_FORMAT_A8, 1, 1}, Excerpt().letters);
  typeset.add(pango_attr_fallback_new(FALSE), {0, lettering.text.size()});
  return !typeset.lacksGlyphs();
}

Artwork textArtwork(const Lettering& lettering, const Canvas& canvas, const Excerpt& excerpt) {
  const Typeset typeset(lettering, {CAIRO_FORMAT_A8, 1, 1}, Excerpt().letters);
  Artwork artwork{typeset.sizePx,
                  canvas.areaFor(excerpt.line < 0 ? Box{Vec2(0), typeset.sizePx} : typeset.lines[excerpt.line])};
  for (const Box& line : typeset.lines) artwork.parts.emplace(fmt::format("line_{}", artwork.parts.size() + 1), line);
  const auto& [text, font, sizePx, weight, isItalic, color, accent, align, wrapPx, lineHeight, trackingEm] = lettering;
  const std::string content =
      fmt::format("{} {} {} {} {} {} {} {} {} {} {} {} {} {}", font, sizePx, weight, isItalic,
                  image::formatColor(color), image::formatColor(accent), align, wrapPx, lineHeight, trackingEm,
                  excerpt.line, excerpt.letters, excerpt.hasCaret, text);
  artwork.sheet = drawnSheet(canvas, artwork.area, content, [lettering, excerpt](const image::Pen& pen) {
    Typeset(lettering, pen, excerpt.letters).draw(pen, excerpt);
  });
  return artwork;
}

}  // namespace backlot::artwork
