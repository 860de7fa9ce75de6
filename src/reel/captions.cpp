#include "reel/captions.h"

#include <fmt/core.h>

#include <algorithm>

#include "film/rig.h"
#include "image/codec.h"
#include "image/lettering.h"

namespace backlot::reel {
namespace {

using film::BurnIn;

std::string textOf(const film::Line& line) {
  std::string text = line.speaker.empty() ? line.text : line.speaker + ": " + line.text;
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' '; }, ' ');
  return text;
}

/// SubRip has no escapes, so an invisible joiner follows each character that could open a tag.
std::string withoutMarkup(const std::string& text) {
  std::string plain;
  for (const char c : text) plain.append(1, c).append(c == '<' || c == '{' || c == '\\' ? "\u2060" : "");
  return plain;
}

std::string clockOf(double timeS) {
  const long ms = std::lround(timeS * 1000);
  return fmt::format("{:02}:{:02}:{:02},{:03}", ms / 3'600'000, ms / 60'000 % 60, ms / 1000 % 60, ms % 1000);
}

std::string lensOf(const scene::Camera& camera) {
  return fmt::format("{:.0f} mm{}", film::focalMmOf(camera.fovDeg),
                     camera.fStop > 0 ? fmt::format("  f/{:.2g}", camera.fStop) : "");
}

/// White on a darkened plate. `anchor` is where on the plate `at` is, from 0 to 1 across and down.
void drawPlate(image::Image& picture, const std::string& text, Vec2 at, Vec2 anchor, float heightPx, float mostPx) {
  if (text.empty()) return;
  const Vec2 size(std::min(image::labelWidthPx(text, heightPx), mostPx) + heightPx, 1.5F * heightPx);
  const Vec2 corner = at - anchor * size;
  for (int y = std::max(roundToInt(corner.y), 0); y < std::min(roundToInt(corner.y + size.y), picture.height); ++y) {
    for (int x = std::max(roundToInt(corner.x), 0); x < std::min(roundToInt(corner.x + size.x), picture.width); ++x)
      picture.at(x, y) *= 0.12F;
  }
  image::drawLabel(picture, text, corner + size / 2.0F, heightPx, ceilToInt(size.x), Vec3(0.92F));
}

}  // namespace

std::string subtitlesOf(const film::Sequence& sequence, film::Span span) {
  std::string file;
  int count = 0;
  for (const film::Scene& scene : sequence.scenes) {
    for (const film::Line& line : scene.lines) {
      const double atS = std::max({scene.span.atS + line.span.atS, scene.span.atS, span.atS});
      const double untilS = std::min({scene.span.atS + line.span.untilS, scene.span.untilS, span.untilS});
      if (untilS - atS < 1e-3 || textOf(line).find_first_not_of(' ') == std::string::npos) continue;
      file += fmt::format("{}\n{} --> {}\n{}\n\n", ++count, clockOf(atS - span.atS), clockOf(untilS - span.atS),
                          withoutMarkup(textOf(line)));
    }
  }
  return file;
}

std::string timecodeOf(int frame, const film::Timeline& timeline) {
  const auto rate = static_cast<int>(std::lround(timeline.fps()));
  return fmt::format("{:02}:{:02}:{:02}:{:02}", frame / rate / 3600, frame / rate / 60 % 60, frame / rate % 60,
                     frame % rate);
}

Caption captionOf(film::Film& film, int frame, const std::vector<BurnIn>& wanted) {
  const double timeS = film.timeline().timeOf(frame);
  const film::Shot& shot = film.sequence().shotAt(timeS);
  const film::Scene& scene = film.sequence().scenes[shot.scene];
  const auto line =
      std::ranges::find_if(scene.lines, [&](const film::Line& one) { return one.span.holds(timeS - scene.span.atS); });
  Caption caption;
  for (const BurnIn burnIn : wanted) {
    std::string& text = caption[static_cast<size_t>(burnIn)];
    switch (burnIn) {
      case BurnIn::Scene: text = scene.name; break;
      case BurnIn::Shot: text = shot.id; break;
      case BurnIn::Lens: text = lensOf(film.at(shot, timeS).camera); break;
      case BurnIn::Timecode: text = timecodeOf(frame, film.timeline()); break;
      case BurnIn::Dialogue: text = line == scene.lines.end() ? "" : textOf(*line); break;
    }
    std::ranges::replace(text, '\n', ' ');
  }
  return caption;
}

std::string burnedIn(const std::string& png, const Caption& caption) {
  if (std::ranges::all_of(caption, &std::string::empty)) return png;
  image::Image picture = image::decodeImage(png, "a frame");
  const Vec2 size(picture.width, picture.height);
  const float smallPx = std::max(std::min(size.y, 0.6F * size.x) / 32, 6.0F);
  const auto plate = [&](BurnIn burnIn, Vec2 corner, float share) {
    drawPlate(picture, caption[static_cast<size_t>(burnIn)], corner * size + (0.5F - corner) * smallPx, corner, smallPx,
              share * size.x);
  };
  plate(BurnIn::Scene, {0, 0}, 0.55F);
  plate(BurnIn::Shot, {1, 0}, 0.35F);
  plate(BurnIn::Timecode, {0, 1}, 0.4F);
  plate(BurnIn::Lens, {1, 1}, 0.4F);
  // A line that is too long is broken at the space nearest its middle.
  const std::string& line = caption[static_cast<size_t>(BurnIn::Dialogue)];
  const float largePx = 1.4F * smallPx;
  const size_t cut =
      image::labelWidthPx(line, largePx) > 0.85F * size.x ? std::min(line.find(' ', line.size() / 2), line.size()) : 0;
  const Vec2 foot(size.x / 2, size.y - 2.4F * smallPx);
  drawPlate(picture, line.substr(0, cut), foot - Vec2(0, 1.5F * largePx), {0.5F, 1}, largePx, 0.9F * size.x);
  drawPlate(picture, line.substr(cut), foot, {0.5F, 1}, largePx, 0.9F * size.x);
  return image::encodePng(picture, 0);
}

}  // namespace backlot::reel
