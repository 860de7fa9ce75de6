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
                      .color = image::readColor(node["color"], Vec3(1)),
                      .accent = image::readColor(node["accent"], {1, 0.55F, 0.13F}),
                      .align = node["align"].choice(kAligns, 0.5F),
                      .wrapPx = node["wrapPx"].numberIn(1, 1e5F, 0),
                      .lineHeight = node["lineHeight"].numberIn(0.5F, 5, isAHeadline ? 1.1F : 1.3F),
                      .trackingEm = node["trackingEm"].numberIn(-0.5F, 3, isAHeadline ? -0.015F : 0)};
  const float safePx = 0.9F * screenPx.x;
  if (isAHeadline && !node["wrapPx"] && artwork::textArtwork(lettering, {node.where(), 0, 0.05F}).sizePx.x > safePx)
    lettering.wrapPx = safePx;
  return lettering;
}

/// Lines rise in out of a blur, one after another, and fall out into one.
class Rise {
 public:
  /// It leaves at `out`, and else as its life ends, if that is before its scene does.
  Rise(const Field& node, const Clock& clock, float emPx, int lines) {
    const Field field = node["rise"].isFlag() ? Field() : node["rise"];
    field.allowOnly("at seconds staggerS byPx blurPx out");
    in_ = clock.span(field, {0, 0.7});
    staggerS_ = clock.length(field["staggerS"], 0, 0.11);
    byPx_ = field["byPx"].numberIn(-1e4F, 1e4F, 0.45F * emPx);
    blurPx_ = field["blurPx"].numberIn(0, 1000, 0.16F * emPx);
    const bool ends = node["life"]["seconds"] || node["life"]["until"];
    const double outS =
        clock.time(field["out"], ends ? clock.lengthS() - kOutS - lines * staggerS_ / 2 : kLongestFilmS);
    out_ = {outS, outS + kOutS};
    readS = std::min(outS, clock.lengthS()) - in_.atS;
  }

  /// Of the line that is `rank` in order. It moves within a frame, and keeps one blur for the whole of it.
  void apply(Flat::Look& look, int rank, double timeS, double heldS) const {
    const auto awayAt = [&](double atS) {
      const float coming = 1 - in_.shareAt(atS - rank * staggerS_);
      return Vec2(coming * square(coming), square(out_.shareAt(atS - rank * staggerS_ / 2)));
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
  Span out_;
  double staggerS_;
  float byPx_;
  float blurPx_;
};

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
Flat::Look eyebrowFor(const Field& words, Lettering lettering, float widthPx, const artwork::Canvas& canvas) {
  const float gapPx = 0.12F * lettering.sizePx;
  lettering = {readWords(words),
               image::kFonts[0].second,
               0.3F * lettering.sizePx,
               700,
               false,
               lettering.accent,
               lettering.color,
               lettering.align,
               0,
               1.3F,
               0.16F};
  const Artwork eyebrow = artwork::textArtwork(lettering, canvas);
  const Vec2 shift = glm::round(Vec2(lettering.align * (widthPx - eyebrow.sizePx.x), -eyebrow.sizePx.y - gapPx));
  return {{eyebrow.sheet}, {eyebrow.area.min + shift, eyebrow.area.max + shift}};
}

Flat::Leaf typedLeaf(const Field& typing, const Lettering& lettering, const artwork::Canvas& canvas, Workshop& workshop,
                     const Reader& reader) {
  typing.allowOnly("at seconds until caret");
  const std::vector<double> keysS =
      keystrokesOf(typing, artwork::letterCountOf(lettering), 0, reader["typing"], workshop.stock);
  return [=, hasCaret = typing["caret"].flag(true)](const Take& take, const Body& /*body*/, const Now& now) {
    const double timeS = take.held(now).timeS;
    const size_t letters = std::ranges::upper_bound(keysS, timeS + 1e-6) - keysS.begin();
    const bool isOn = std::fmod(timeS - (letters > 0 ? keysS[letters - 1] : 0), 1) < 0.55;
    const Artwork typed = artwork::textArtwork(lettering, canvas, {-1, letters, hasCaret && isOn});
    return Flat::Look{{typed.sheet}, typed.area};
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
  const Rise rise(node, reader.clock, lettering.sizePx, lines);
  int rank = 0;
  const auto add = [&](std::string name, const Flat::Look& still) {
    flat.add(std::move(name), [=](const Take& take, const Body& /*body*/, const Now& now) {
      Flat::Look look = still;
      if (rises) rise.apply(look, rank, now.timeS, take.held(now).timeS);
      return look;
    });
  };
  if (const Field scrim = node["scrim"])
    add("scrim", scrimFor({Vec2(0), whole.sizePx}, lettering.sizePx,
                          scrim.isFlag() ? (scrim.flag() ? 0.6F : 0) : scrim.numberIn(0, 1)));
  if (node["eyebrow"]) {
    add("eyebrow", eyebrowFor(node["eyebrow"], lettering, whole.sizePx.x, flat.canvas));
    ++rank;
  }
  for (int line = 0; rises && line < lines; ++line, ++rank) {
    const Artwork one = artwork::textArtwork(lettering, flat.canvas, {line});
    add(fmt::format("line_{}", line + 1), {{one.sheet}, one.area});
  }
  if (node["typing"]) flat.add("text", typedLeaf(node["typing"], lettering, flat.canvas, workshop, reader));
  if (!rises && !node["typing"]) flat.add("text", whole);
  if (rises) checkPace(node, lettering.text, rise.readS, workshop.stock);
  return std::move(flat).finish(whole);
}

}  // namespace backlot::film
