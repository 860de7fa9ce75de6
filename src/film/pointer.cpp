#include "film/pointer.h"

#include <fmt/core.h>

#include <algorithm>

namespace backlot::film {
namespace {

constexpr double kSettleS = 0.15;  // From arriving to pressing, and from pressing to letting go.

std::string readShape(const Field& field, const std::string& usual) {
  static const Names kShapes{"arrow", "hand", "text"};
  if (field && !contains(kShapes, field.text())) field.failUnknown("shape", field.text(), kShapes);
  return field.text(usual);
}

}  // namespace

Pointer::Pointer(const Field& field, const Clock& clock, Vec2 sizePx, Stock& stock, const Survey& survey) {
  constexpr size_t kMostMoves = 200;
  field.allowOnly("from moves shape sizePx liftPx opacity");
  const auto placeOf = [&](const Field& place, double timeS, Vec2 usual) {
    if (!place) return usual;
    if (!place.isText()) {
      const std::vector<Field> pair = place.items(2, 2);
      return Vec2(pair[0].numberIn(-1e5F, 1e5F), pair[1].numberIn(-1e5F, 1e5F));
    }
    const auto parts = survey(*this, timeS);
    if (!parts.contains(place.text())) place.failUnknown("part of the layer", place.text(), keysOf(parts));
    return parts.at(place.text()).middle();
  };
  firstShape_ = readShape(field["shape"], "arrow");
  from_ = 0.9F * sizePx;
  from_ = placeOf(field["from"], 0, from_);
  for (const Field& move : field["moves"] ? field["moves"].items(0, kMostMoves) : std::vector<Field>()) {
    move.allowOnly("at seconds until ease to by arc shape drag click");
    const bool isADrag = move["drag"].flag();
    const double freeS = endS() + (isADrag ? kSettleS : 0);
    const Span span = clock.span(move, {freeS, freeS + (move["to"] || move["by"] ? 0.7 : 0)});
    if (!moves_.empty()) requireOrder(move["at"], span.atS, moves_.back().pace.span.untilS);
    const Vec2 to = placeOf(move["to"], span.untilS, at(span.atS)) + placeOf(move["by"], 0, Vec2(0));
    moves_.push_back({{span, readEase(move["ease"])},
                      to,
                      move["arc"].numberIn(-1, 1, isADrag ? 0 : 0.1F),
                      readShape(move["shape"], isADrag ? shapeAt(span.atS) : firstShape_)});
    if (isADrag) presses_.push_back({span.atS - kSettleS / 2, span.untilS + kSettleS / 2});
    if (const Field click = move["click"]; click && (!click.isFlag() || click.flag())) {
      const double clickS = clicksS_.emplace_back(click.isFlag() ? span.untilS + kSettleS : clock.time(click));
      presses_.push_back({clickS, clickS + kSettleS});
    }
    checkPace(move, sizePx, stock);
  }
}

void Pointer::checkPace(const Field& field, Vec2 sizePx, Stock& stock) const {
  constexpr double kQuickestCrossingS = 0.45;  // Of the whole layer, corner to corner.
  const Span span = moves_.back().pace.span;
  const float farPx = glm::distance(moves_.back().to, moves_.size() > 1 ? moves_[moves_.size() - 2].to : from_);
  const double leastS = kQuickestCrossingS * std::sqrt(farPx / glm::length(sizePx));
  if (span.seconds() < leastS)
    stock.hurry(field, fmt::format("the pointer crosses {:.0f} px in {:.2g} s, too quickly to follow; give it {:.2g} s",
                                   farPx, span.seconds(), leastS + 0.05));
  if (field["click"] && !field["click"].isFlag() && clicksS_.back() < span.untilS + kSettleS / 2)
    stock.hurry(field, "the pointer clicks before it has come to rest");
}

Vec2 Pointer::at(double timeS) const {
  Vec2 place = from_;
  for (const Move& move : moves_) {
    const float share = move.pace.shareAt(timeS);
    const Vec2 way = move.to - place;
    if (timeS < move.pace.span.untilS)
      return place + share * way + 2 * move.arc * share * (1 - share) * Vec2(way.y, -way.x);
    place = move.to;
  }
  return place;
}

bool Pointer::isDown(double timeS) const {
  return std::ranges::any_of(presses_, [&](Span press) { return press.holds(timeS); });
}

double Pointer::sinceClick(double timeS) const {
  double sinceS = kLongestFilmS;
  for (const double clickS : clicksS_) sinceS = timeS >= clickS ? std::min(sinceS, timeS - clickS) : sinceS;
  return sinceS;
}

const std::string& Pointer::shapeAt(double timeS) const {
  const std::string* shape = &firstShape_;
  for (const Move& move : moves_) {
    const float share = move.pace.span.shareAt(timeS);
    if (share > 0.2F && *shape != move.shape) shape = share > 0.8F ? &move.shape : &firstShape_;
  }
  return *shape;
}

Names Pointer::shapes() const {
  Names all{firstShape_};
  for (const Move& move : moves_) {
    if (!contains(all, move.shape)) all.push_back(move.shape);
  }
  return all;
}

double Pointer::endS() const {
  return std::max(moves_.empty() ? 0 : moves_.back().pace.span.untilS, presses_.empty() ? 0 : presses_.back().untilS);
}

}  // namespace backlot::film
