// The layers of text: plain, typed, or as a headline whose lines rise in.
#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "artwork/text.h"
#include "base/hash.h"
#include "film/drawn_roles.h"
#include "film/flat.h"
#include "film/typing.h"
#include "image/lettering.h"

namespace backlot::film {
namespace {

using artwork::Artwork;
using artwork::Box;
using artwork::Lettering;

std::string readWords(const Field& field) {
  constexpr size_t kMostBytes = 20'000;
  std::string text = joined(field.texts(), "\n");
  if (text.size() > kMostBytes) field.fail(fmt::format("is over {} bytes, which is the limit for a layer", kMostBytes));
  std::erase(text, '\0');
  return text;
}

Lettering readLettering(const Field& node, const Workshop& workshop) {
  static constexpr std::array<Named<float>, 3> kAligns{{{"left", 0}, {"center", 0.5F}, {"right", 1}}};
  const bool isAHeadline(node["headline"]);
  const Vec2 screenPx = workshop.stock.screen.sizePx;
  const float sidePx = std::min(screenPx.x, screenPx.y);
  Lettering lettering{.text = readWords(node[isAHeadline ? "headline" : "text"]),
                      .font = node["font"].choice(image::kFonts, image::kFonts[0].second),
                      .sizePx = node["fontPx"].numberIn(2, 2000, sidePx / (isAHeadline ? 11.0F : 20.0F)),
                      .weight = node["weight"].wholeIn(100, 1000, isAHeadline && !node["font"] ? 900 : 0),
                      .isItalic = node["italic"].flag(),
                      .accent = {1, 0.55F, 0.13F},
                      .align = node["align"].choice(kAligns, 0.5F),
                      .wrapPx = node["wrapPx"].numberIn(1, 1e5F, 0),
                      .lineHeight = node["lineHeight"].numberIn(0.5F, 5, isAHeadline ? 1.1F : 1.3F),
                      .trackingEm = node["trackingEm"].numberIn(-0.5F, 3, isAHeadline ? -0.015F : 0)};
  const float safePx = 0.9F * screenPx.x;
  if (isAHeadline && !node["wrapPx"] && artwork::textArtwork(lettering, {node.where(), 0, 0.05F}).sizePx.x > safePx)
    lettering.wrapPx = safePx;
  return lettering;
}

/// A text's `color` and `accent`.
struct Inks {
  Motion color;
  Motion accent;

  [[nodiscard]] bool changes() const { return color.changes() || accent.changes(); }

  /// To the nearest level, as a sheet's key has them.
  [[nodiscard]] Lettering on(Lettering lettering, const Now& now) const {
    const auto levelled = [](Vec3 light) { return image::parseColor(image::formatColor(light)).value_or(light); };
    if (color) lettering.color = levelled(color.at(now, lettering.color));
    if (accent) lettering.accent = levelled(accent.at(now, lettering.accent));
    return lettering;
  }
};

/// Some of a text, in the colours that it has at a moment.
using Typesetter = std::function<Flat::Look(const Lettering&, const Now& held)>;

/// Lines rise in out of a blur, one after another, and fall out into one.
class Rise {
 public:
  /// It leaves at `out`, and else as its life ends or its scene is left by a swish.
  Rise(const Field& node, const Clock& clock, const Workshop& workshop, float emPx, int lines) {
    const Field field = node["rise"].isFlag() ? Field() : node["rise"];
    field.allowOnly("at seconds staggerS byPx blurPx out");
    in_ = clock.span(field, {0, 0.7});
    staggerS_ = clock.length(field["staggerS"], 0, 0.11);
    byPx_ = field["byPx"].numberIn(-1e4F, 1e4F, 0.45F * emPx);
    blurPx_ = field["blurPx"].numberIn(0, 1000, 0.16F * emPx);
    const bool ends = node["life"]["seconds"] || node["life"]["until"];
    const double leavingS = kOutS + lines * staggerS_ / 2;
    outS_ = clock.time(field["out"], ends ? clock.lengthS() - leavingS : kLongestFilmS);
    const Scene& scene = workshop.script;
    if (scene.swishOutS > 0 && !field["out"])
      swishS_ = scene.span.seconds() - std::max(scene.swishOutS, leavingS + 1 / workshop.stock.screen.fps);
    readS = std::min({outS_, clock.lengthS(), scene.span.atS + swishS_ - clock.originS()}) - in_.atS;
  }

  /// Of the line that is `rank` in order. It moves within a frame, and keeps one blur for the whole of it.
  void apply(Flat::Look& look, int rank, const Take& take, const Now& now) const {
    const double timeS = now.timeS;
    const double heldS = take.held(now).timeS;
    // A copy, or a life that has come round again, has a clock of its own.
    const double outS = std::min(outS_, swishS_ - (take.timeS - timeS));
    const auto awayAt = [&](double atS) {
      const float coming = 1 - in_.shareAt(atS - rank * staggerS_);
      return Vec2(coming * square(coming), square(Span{outS, outS + kOutS}.shareAt(atS - rank * staggerS_ / 2)));
    };
    const Vec2 shift(0, byPx_ * (awayAt(timeS).x + 0.6F * awayAt(timeS).y));
    const float away = std::max(awayAt(heldS).x, awayAt(heldS).y);
    look.area = {look.area.min + shift, look.area.max + shift};
    look.layer.opacity *= 1 - away;
    look.layer.blurPx = std::hypot(look.layer.blurPx, std::round(10 * blurPx_ * away) / 10);
  }

  double readS = 0;  ///< For how long it can be read.

 private:
  static constexpr double kOutS = 0.35;
  Span in_;
  double outS_;
  double swishS_ = 2 * kLongestFilmS;  ///< In the scene's time.
  double staggerS_;
  float byPx_;
  float blurPx_;
};

Flat::Look lookOf(const Artwork& artwork) { return {{artwork.sheet}, artwork.area}; }

/// A soft dark patch under the text, for busy pictures.
Flat::Look scrimFor(Box text, float emPx, float opacity) {
  constexpr int kSide = 64;
  static const auto kBlack =
      std::make_shared<image::Sheet>(image::Sheet{hashOf("scrim"), [] {
                                                    return image::Print(kSide, kSide, image::texelOf({0, 0, 0, 1}));
                                                  }});
  return {{.sheet = kBlack, .opacity = opacity, .blurPx = 1.1F * emPx},
          {text.min - 0.9F * emPx, text.max + 0.9F * emPx}};
}

/// Small, spaced and in the accent colour, above the first line.
Flat::Look eyebrowFor(const Field& words, const Lettering& lettering, float widthPx, const artwork::Canvas& canvas) {
  const float gapPx = 0.12F * lettering.sizePx;
  const Lettering small{.text = readWords(words),
                        .font = image::kFonts[0].second,
                        .sizePx = 0.3F * lettering.sizePx,
                        .weight = 700,
                        .color = lettering.accent,
                        .accent = lettering.color,
                        .align = lettering.align,
                        .lineHeight = 1.3F,
                        .trackingEm = 0.16F};
  const Artwork eyebrow = artwork::textArtwork(small, canvas);
  const Vec2 shift = glm::round(Vec2(lettering.align * (widthPx - eyebrow.sizePx.x), -eyebrow.sizePx.y - gapPx));
  return {{eyebrow.sheet}, {eyebrow.area.min + shift, eyebrow.area.max + shift}};
}

Typesetter typist(const Field& typing, size_t letters, const artwork::Canvas& canvas, Stock& stock,
                  const Reader& reader) {
  typing.allowOnly("at seconds until caret");
  const std::vector<double> keysS = keystrokesOf(typing, letters, 0, reader["typing"], stock);
  return [=, hasCaret = typing["caret"].flag(true)](const Lettering& lettering, const Now& held) {
    const size_t typed = std::ranges::upper_bound(keysS, held.timeS + 1e-6) - keysS.begin();
    const bool isOn = std::fmod(held.timeS - (typed > 0 ? keysS[typed - 1] : 0), 1) < 0.55;
    return lookOf(artwork::textArtwork(lettering, canvas, {-1, typed, hasCaret && isOn}));
  };
}

void checkPace(const Field& node, const std::string& text, double readS, Stock& stock) {
  constexpr double kWordsASecond = 3.5;
  constexpr double kToNoticeS = 0.6;
  std::istringstream stream(text);
  const auto words = std::distance(std::istream_iterator<std::string>(stream), {});
  if (const double neededS = kToNoticeS + static_cast<double>(words) / kWordsASecond; readS < neededS)
    stock.hurry(node, fmt::format("{} can be read for {:.2g} s, and reading takes {:.2g} s", counted(words, "word"),
                                  std::max(readS, 0.0), neededS));
}

}  // namespace

Role textRole(const Field& node, Workshop& workshop, const Reader& reader) {
  const bool isAHeadline(node["headline"]);
  const Lettering lettering = readLettering(node, workshop);
  Flat flat(
      node, workshop, reader,
      fmt::format(
          "{} font fontPx weight italic color accent align wrapPx lineHeight trackingEm eyebrow scrim rise typing",
          isAHeadline ? "headline" : "text"),
      {std::ceil(0.5F * lettering.sizePx), isAHeadline, {lettering.align, 0.5F}});
  if (!artwork::isAllInItsFont(lettering))
    workshop.stock.warn(
        {"layer.missing_letters", lettering.text,
         node.where() + ": its font lacks some of its letters, so they come from whatever font this machine has"});
  const Artwork whole = artwork::textArtwork(lettering, flat.canvas);
  const int lines = static_cast<int>(whole.parts.size());
  const bool rises = node["rise"].isObject() || node["rise"].flag(isAHeadline && !node["typing"]);
  if (rises && node["typing"]) node["typing"].fail(R"(and "rise" both bring the text in; keep one)");
  const Rise rise(node, reader.clock, workshop, lettering.sizePx, lines);
  const Inks inks{motionIn(node, "color", Sort::Color, reader), motionIn(node, "accent", Sort::Color, reader)};
  int rank = 0;
  // What never changes is set once.
  const auto add = [&](std::string name, bool changes, const Typesetter& typeset) {
    const Flat::Look still = changes ? Flat::Look() : typeset(inks.changes() ? lettering : inks.on(lettering, {}), {});
    flat.add(std::move(name), [=](const Take& take, const Body& /*body*/, const Now& now) {
      Flat::Look look = changes ? typeset(inks.on(lettering, take.held(now)), take.held(now)) : still;
      if (rises) rise.apply(look, rank, take, now);
      return look;
    });
  };
  const artwork::Canvas canvas = flat.canvas;
  if (const Field scrim = node["scrim"]) {
    const float opacity = scrim.isFlag() ? (scrim.flag() ? 0.6F : 0) : scrim.numberIn(0, 1);
    add("scrim", false,
        [look = scrimFor({Vec2(0), whole.sizePx}, lettering.sizePx, opacity)](auto&&... /*text*/) { return look; });
  }
  if (const Field words = node["eyebrow"]) {
    add("eyebrow", inks.changes(), [=, widthPx = whole.sizePx.x](const Lettering& inked, const Now& /*held*/) {
      return eyebrowFor(words, inked, widthPx, canvas);
    });
    ++rank;
  }
  const auto excerpt = [&](int line) {
    return [=](const Lettering& inked, const Now& /*held*/) {
      return lookOf(artwork::textArtwork(inked, canvas, {line}));
    };
  };
  for (int line = 0; rises && line < lines; ++line, ++rank)
    add(fmt::format("line_{}", line + 1), inks.changes(), excerpt(line));
  if (node["typing"])
    add("text", true, typist(node["typing"], artwork::letterCountOf(lettering), canvas, workshop.stock, reader));
  if (!rises && !node["typing"]) add("text", inks.changes(), excerpt(-1));
  if (rises) checkPace(node, lettering.text, rise.readS, workshop.stock);
  Role role = std::move(flat).finish(whole);
  role.channels.insert(role.channels.end(),
                       {{"color", Sort::Color, lettering.color}, {"accent", Sort::Color, lettering.accent}});
  return role;
}

}  // namespace backlot::film
