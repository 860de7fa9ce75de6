// Text set in named fonts, so that nothing depends on a machine's defaults.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/field.h"
#include "image/color.h"
#include "image/image.h"

namespace backlot::image {

/// Pango's description of each font that a document can name. All are under the Open Font License.
inline constexpr std::array<Named<std::string_view>, 6> kFonts{{
    {"sans", "Lato Bold"},
    {"display", "League Spartan Bold"},
    {"script", "Kaushan Script"},
    {"serif", "EB Garamond"},
    {"mono", "JetBrains Mono"},
    {"typewriter", "Courier Prime"},
}};

/// By its description.
bool isInstalled(std::string_view font);

/// The closed contours of `text`, its lines centred, with Y up and one unit to the em.
std::vector<std::vector<Vec2>> contoursOf(const std::string& text, std::string_view font);

/// Draws one line centred on `middle`, shortened with an ellipsis when it is wider than `widthPx`.
void drawLabel(Image& image, const std::string& text, Vec2 middle, float heightPx, int widthPx, Color color);

float labelWidthPx(const std::string& text, float heightPx);

}  // namespace backlot::image
