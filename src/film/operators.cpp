#include "film/operators.h"

#include <fmt/core.h>

#include <algorithm>

#include "film/integral.h"

namespace backlot::film {
namespace {

constexpr size_t kMostKeys = 100'000;
constexpr size_t kMostMoves = 1000;

Motion requiredIn(const Field& owner, std::string_view key, Sort sort, const Reader& reader) {
  if (!owner[key]) owner[key].fail("is missing");
  return motionIn(owner, key, sort, reader);
}

struct Key {
  double atS;
  Motion value;
  Ease ease;  ///< Of the way here from the key before. Empty to flow through.
};

/// The slope through a key of a curve that never overshoots (Fritsch and Butland, 1984). It is level at the ends.
Vec3 slopeAt(std::span<const Key> keys, size_t k, const Now& now, Vec3 under) {
  if (k == 0 || k + 1 == keys.size() || keys[k - 1].atS == keys[k].atS || keys[k].atS == keys[k + 1].atS)
    return Vec3(0);
  const auto slopeTo = [&](size_t end) {
    return (keys[end].value.at(now, under) - keys[end - 1].value.at(now, under)) /
           static_cast<float>(keys[end].atS - keys[end - 1].atS);
  };
  const Vec3 before = slopeTo(k);
  const Vec3 after = slopeTo(k + 1);
  return glm::mix(Vec3(0), 2.0F * before * after / (before + after), glm::greaterThan(before * after, Vec3(0)));
}

Vec3 keyedAt(std::span<const Key> keys, const Now& now, Vec3 under) {
  const size_t next = std::ranges::upper_bound(keys, now.timeS, {}, &Key::atS) - keys.begin();
  if (next == 0 || next == keys.size()) return (next == 0 ? keys.front() : keys.back()).value.at(now, under);
  const Span span{keys[next - 1].atS, keys[next].atS};
  const float u = span.shareAt(now.timeS);
  const Vec3 from = keys[next - 1].value.at(now, under);
  const Vec3 to = keys[next].value.at(now, under);
  if (keys[next].ease) return from + (to - from) * keys[next].ease(u);
  const Vec3 lean = (1 - u) * slopeAt(keys, next - 1, now, under) - u * slopeAt(keys, next, now, under);
  return from + (to - from) * smoothly(u) + static_cast<float>(span.seconds()) * u * (1 - u) * lean;
}

/// A part's notes of the chosen pitches or, for `beats` and `bars`, one on each; by the clock.
std::vector<Note> notesFor(const Field& field, const Clock& clock) {
  const Grid& grid = clock.timing().grid;
  const Score& score = clock.timing().score;
  const std::string part = field["part"].text();
  std::vector<Note> notes;
  if (const auto found = score.find(part); found != score.end()) {
    const std::vector<int> pitches = field["pitches"].each([](const Field& pitch) { return pitch.wholeIn(0, 127); });
    std::ranges::copy_if(found->second, std::back_inserter(notes), [&](const Note& note) {
      return pitches.empty() || std::ranges::count(pitches, note.pitch) > 0;
    });
  } else if ((part == "beats" || part == "bars") && !grid.tempos.empty()) {
    const auto timeOf = [&](int count) { return part == "bars" ? grid.timeOfBar(count) : grid.timeOfBeat(count); };
    for (int count = 0; timeOf(count) < clock.originS() + clock.lengthS() + 1; ++count)
      notes.push_back({timeOf(count)});
  } else {
    field["part"].failUnknown("part", part, keysOf(score));
  }
  for (Note& note : notes) note.atS = snapped(note.atS - clock.originS());
  const Span span = clock.span(field, {field["at"] || field["seconds"] ? 0 : -kLongestFilmS, 2 * kLongestFilmS});
  std::erase_if(notes, [&](const Note& note) { return !span.holds(note.atS); });
  return notes;
}

}  // namespace

void requireOrder(const Field& field, double timeS, double lastS) {
  if (timeS >= lastS) return;
  throw Error("film.out_of_order",
              fmt::format("{}: is at {:g} s, and the one before it is at {:g} s; put them in order of time",
                          field.where(), timeS, lastS));
}

std::vector<Pace> pacesOf(const Field& moves, const Clock& clock) {
  std::vector<Pace> paces;
  for (const Field& move : moves ? moves.items(0, kMostMoves) : std::vector<Field>()) {
    const double nextS = paces.empty() ? 0 : paces.back().span.untilS;
    const Span span = clock.span(move, {nextS, nextS + 1});
    if (!paces.empty()) requireOrder(move["at"], span.atS, paces.back().span.atS);
    paces.push_back({span, readEase(move["ease"])});
  }
  return paces;
}

Motion::Layer keysLayer(const Field& list, Sort sort, const Reader& reader) {
  std::vector<Key> keys;
  std::vector<double> breaksS;
  for (const Field& key : list.items(1, kMostKeys)) {
    key.allowOnly("at value ease");
    const double atS = breaksS.emplace_back(reader.clock.time(key["at"]));
    if (!keys.empty()) requireOrder(key["at"], atS, keys.back().atS);
    keys.push_back({atS, requiredIn(key, "value", sort, reader), key["ease"] ? readEase(key["ease"]) : Ease()});
  }
  return {[keys = std::move(keys)](Vec3 under, const Now& now) { return keyedAt(keys, now, under); },
          std::move(breaksS)};
}

/// Each move adds the step from where the last one was bound, so that one may start before another has ended.
Motion::Layer movesLayer(const Field& list, Sort sort, Sort amount, const Reader& reader) {
  struct Move {
    Pace pace;
    Motion to;
    Motion by;
  };
  std::vector<Move> moves;
  std::vector<double> breaksS;
  const std::vector<Pace> paces = pacesOf(list, reader.clock);
  for (const Field& move : list.items()) {
    move.allowOnly("at seconds until ease to by");
    if (!move["to"] && !move["by"]) move.fail(R"(needs a "to" or a "by")");
    const Pace& pace = paces[moves.size()];
    moves.push_back({pace, motionIn(move, "to", sort, reader), motionIn(move, "by", amount, reader)});
    breaksS.insert(breaksS.end(), {pace.span.atS, (pace.span.atS + pace.span.untilS) / 2, pace.span.untilS});
  }
  const auto apply = [moves = std::move(moves)](Vec3 under, const Now& now) {
    Vec3 bound = under;
    for (const Move& move : moves) {
      const Vec3 next = move.to.at(now, bound) + move.by.at(now);
      under += move.pace.shareAt(now.timeS) * (next - std::exchange(bound, next));
    }
    return under;
  };
  return {apply, std::move(breaksS)};
}

Motion::Layer rateLayer(const Field& field, Sort amount, const Reader& reader) {
  constexpr int kDeepest = 2;  // Each one within another takes three times the work.
  field.allowOnly("perS at seconds until");
  const std::string where = field.where();
  int depth = 0;
  for (size_t at = 0; (at = where.find("/perS", at + 1)) != std::string::npos;) ++depth;
  if (depth > kDeepest) field.fail("is a rate within three others, which is past the limit");
  const Motion speed = requiredIn(field, "perS", amount, reader);
  Span span = reader.clock.span(field, {0, kLongestFilmS});
  span.untilS = std::clamp(reader.clock.lengthS(), span.atS, span.untilS);
  std::vector<double> breaksS = speed.breaksS();
  breaksS.insert(breaksS.end(), {span.atS, span.untilS});
  if (!speed.changes()) {
    return {[=, perS = speed.at({})](Vec3 under, const Now& now) {
              return under + perS * static_cast<float>(std::clamp(now.timeS, span.atS, span.untilS) - span.atS);
            },
            breaksS};
  }
  const auto sum = std::make_shared<Integral>([speed](double timeS) { return speed.at({timeS}); }, span, breaksS);
  return {[sum](Vec3 under, const Now& now) { return under + sum->upTo(now.timeS); }, std::move(breaksS)};
}

Motion::Layer wanderLayer(const Field& field, Sort amount, const Reader& reader) {
  field.allowOnly("by hertz seed");
  const Motion by = requiredIn(field, "by", amount, reader);
  const double hertz = field["hertz"].numberIn(0.001F, 100, 0.5F);
  const Dice dice = field["seed"] ? Dice(field["seed"].wholeIn(0, std::numeric_limits<int>::max())) : reader.dice;
  const auto apply = [=](Vec3 under, const Now& now) {
    const Dice own = dice[now.copy != nullptr ? now.copy->dice().bits() : 0];
    const auto wander = [&](int axis) {
      // Three tones with no common period, which never rest as value noise does at each of its cells.
      float sum = 0;
      for (const auto& [tone, pitch, share] : {std::tuple(0, 0.61, 0.45F), {1, 1.0, 0.35F}, {2, 1.93, 0.2F}}) {
        const Dice die = own[3 * axis + tone];
        const double turns = now.timeS * hertz * pitch * die[0].between(0.85F, 1.15F) + die.unit();
        sum += share * std::sin(2 * kPi * static_cast<float>(turns - std::floor(turns)));
      }
      return sum;
    };
    const bool isOne = amount == Sort::Number || amount == Sort::Color;
    return under + by.at(now) * (isOne ? Vec3(wander(0)) : Vec3(wander(0), wander(1), wander(2)));
  };
  return {apply, by.breaksS()};
}

/// A pulse peaks on its note. Of those that sound together, the strongest counts.
Motion::Layer pulseLayer(const Field& field, Sort amount, const Reader& reader) {
  constexpr ptrdiff_t kMostHeard = 24;
  field.allowOnly("part pitches by attackS decayS hold at seconds until");
  const Motion by = requiredIn(field, "by", amount, reader);
  const double attackS = field["attackS"].numberIn(0, 60, 0.02F);
  const double decayS = field["decayS"].numberIn(0.001F, 60, 0.25F);
  const double held = field["hold"].flag() ? 1 : 0;
  std::vector<Note> notes = notesFor(field, reader.clock);
  std::vector<double> breaksS = by.breaksS();
  for (const Note& note : notes)
    breaksS.insert(breaksS.end(), {note.atS - attackS, note.atS, note.atS + held * note.seconds});
  const auto apply = [=, notes = std::move(notes)](Vec3 under, const Now& now) {
    const auto end = std::ranges::upper_bound(notes, now.timeS + attackS, {}, &Note::atS);
    float strongest = 0;
    for (const Note& note : std::span(end - std::min(end - notes.begin(), kMostHeard), end)) {
      const double pastS = std::max(now.timeS - note.atS - held * note.seconds, 0.0);
      const float risen = smoothly(Span{note.atS - attackS, note.atS}.shareAt(now.timeS));
      strongest = std::max(strongest, note.velocity * risen * static_cast<float>(std::exp(-pastS / decayS)));
    }
    return under + strongest * by.at(now);
  };
  return {apply, std::move(breaksS)};
}

Motion::Layer formulaLayer(const Field& field, Sort sort, const Reader& reader) {
  std::vector<Formula> formulas;
  for (const Field& one :
       field.isList() && sort != Sort::Number ? field.items(lengthOf(sort), lengthOf(sort)) : std::vector{field})
    formulas.emplace_back(one);
  return {[=](Vec3 under, const Now& now) {
    const Grid& grid = reader.clock.timing().grid;
    Scope scope = now.copy != nullptr ? now.copy->inner(now.copy->dice()) : Scope(reader.dice);
    scope.set("t", static_cast<float>(now.timeS));
    if (!grid.tempos.empty()) scope.set("beat", static_cast<float>(grid.beatAt(reader.clock.originS() + now.timeS)));
    const auto part = [&](int axis) {
      scope.set("value", under[axis]);
      return formulas[axis % formulas.size()](scope);
    };
    return sort == Sort::Number ? Vec3(part(0)) : Vec3{part(0), part(1), part(2)};
  }};
}

}  // namespace backlot::film
