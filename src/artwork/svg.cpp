#include "artwork/svg.h"

#include <fmt/core.h>
#include <librsvg/rsvg.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "artwork/drawing.h"
#include "base/error.h"
#include "base/text.h"
#include "image/codec.h"

namespace backlot::artwork {
namespace {

using image::Owned;

[[noreturn]] void fail(const std::string& source, std::string_view why) {
  throw Error("picture.invalid", fmt::format("{}: is not a readable SVG: {}", source, why));
}

/// librsvg is given no folder, so it loads nothing that is not inside the document.
std::string withItsFilesInside(const std::string& bytes, const std::string& source, const AssetSource& beside,
                               Names& ids) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(bytes.data(), bytes.size(), pugi::parse_cdata | pugi::parse_doctype | pugi::parse_ws_pcdata);
  if (!parsed) {
    const auto end = bytes.begin() + std::min(parsed.offset, std::ssize(bytes));
    fail(fmt::format("{}:{}", source, 1 + std::count(bytes.begin(), end, '\n')), parsed.description());
  }
  for (const pugi::xpath_node& id : document.select_nodes("//@id")) ids.emplace_back(id.attribute().value());
  for (const pugi::xpath_node& link :
       document.select_nodes("//*[name() != 'a']/@*[name() = 'href' or name() = 'xlink:href']")) {
    const std::string_view name = link.attribute().value();
    if (name.empty() || name.starts_with('#') || name.starts_with("data:")) continue;
    if (name.find("://") != std::string::npos)
      throw Error("asset.outside",
                  fmt::format("{}: names {}, and a layer reaches only files in the project", source, name));
    const size_t hash = std::min(name.find('#'), name.size());
    const Owned<char, g_free> path(g_uri_unescape_segment(name.data(), name.data() + hash, nullptr));
    const std::string file = beside(path ? path.get() : std::string(name));
    const std::string format = image::formatOf(file);
    const Owned<char, g_free> coded(g_base64_encode(reinterpret_cast<const guchar*>(file.data()), file.size()));
    link.attribute().set_value(
        fmt::format("data:image/{};base64,{}{}", format.empty() ? "svg+xml" : format, coded.get(), name.substr(hash))
            .c_str());
  }
  std::ostringstream text;
  document.save(text, "", pugi::format_raw | pugi::format_no_escapes | pugi::format_no_declaration);
  return std::move(text).str();
}

Vec2 ownSizeOf(RsvgHandle* svg, const std::string& source) {
  glm::dvec2 size(0);
  if (rsvg_handle_get_intrinsic_size_in_pixels(svg, &size.x, &size.y) != 0) return size;
  gboolean hasBox = FALSE;
  RsvgRectangle box{};
  rsvg_handle_get_intrinsic_dimensions(svg, nullptr, nullptr, nullptr, nullptr, &hasBox, &box);
  if (hasBox == 0) fail(source, R"(it has no size; give it a viewBox, or give the layer a "sizePx")");
  return {box.width, box.height};
}

}  // namespace

Artwork svgArtwork(const std::string& bytes, const std::string& source, const AssetSource& beside, const Canvas& canvas,
                   Vec2 sizePx, std::string_view mentions) {
  constexpr size_t kMostUnasked = 40;  // Measuring one takes as long as drawing them all.
  constexpr double kCssPixelsAnInch = 96;
  Names ids;
  const std::string whole = withItsFilesInside(bytes, source, beside, ids);
  GError* failure = nullptr;
  RsvgHandle* read = rsvg_handle_new_from_data(reinterpret_cast<const guint8*>(whole.data()), whole.size(), &failure);
  if (const Owned<GError, g_error_free> error(failure); read == nullptr) fail(source, error->message);
  const std::shared_ptr<RsvgHandle> svg(read, g_object_unref);
  rsvg_handle_set_dpi(read, kCssPixelsAnInch);
  Artwork artwork{sizePx.x > 0 ? sizePx : ownSizeOf(read, source)};
  artwork.area = canvas.areaFor({Vec2(0), artwork.sizePx});
  const RsvgRectangle viewport{0, 0, artwork.sizePx.x, artwork.sizePx.y};
  for (const std::string& id : ids) {
    RsvgRectangle box{};
    if ((ids.size() <= kMostUnasked || mentions.find(id + '"') != std::string::npos) &&
        rsvg_handle_get_geometry_for_layer(read, fmt::format("#{}", id).c_str(), &viewport, &box, nullptr, nullptr) !=
            0 &&
        box.width > 0)
      artwork.parts[id] = {{box.x, box.y}, {box.x + box.width, box.y + box.height}};
  }
  artwork.sheet = drawnSheet(canvas, artwork.area, whole, [=](const image::Pen& pen) {
    GError* trouble = nullptr;
    rsvg_handle_render_document(svg.get(), pen.cairo.get(), &viewport, &trouble);
    if (const Owned<GError, g_error_free> error(trouble); error) fail(source, error->message);
  });
  return artwork;
}

}  // namespace backlot::artwork
