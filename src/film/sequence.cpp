#include "film/sequence.h"

#include <fmt/core.h>

#include <algorithm>

#include "film/operators.h"

namespace backlot::film {
namespace {

constexpr size_t kMostScenes = 2000;
constexpr size_t kMostShots = 2000;
constexpr size_t kMostLines = 50'000;

/// From true, a length, or an object.
Swish readSwish(const Field& field, const Clock& clock, double atS) {
  constexpr double kUsualS = 0.5;
  static const std::array<Named<Vec2>, 4> kWays{
      {{"right", {1, 0}}, {"left", {-1, 0}}, {"up", {0, 1}}, {"down", {0, -1}}}};
  const Vec2 usual = kWays[0].second;
  if (!field || field.isFlag()) return {field.flag() ? kUsualS : 0, usual};
  if (!field.isObject()) return {clock.length(field, atS), usual};
  field.allowOnly("seconds toward");
  return {clock.length(field["seconds"], atS, kUsualS), field["toward"].choice(kWays, usual)};
}

std::vector<Line> readLines(const Field& list, const Clock& clock) {
  std::vector<Line> lines;
  for (const Field& field : list.items()) {
    field.allowOnly("at seconds until speaker by text");
    const double nextS = lines.empty() ? 0 : lines.back().span.untilS;
    const Span span = clock.span(field, {nextS, nextS + 2});
    if (!lines.empty()) requireOrder(field["at"], span.atS, lines.back().span.atS);
    lines.push_back(
        {span, field["speaker"].text(""), field["by"].text(slugOf(field["speaker"].text(""))), field["text"].text()});
  }
  return lines;
}

void addShots(Sequence& sequence, const Clock& clock, const Timeline& timeline, Warnings& warnings) {
  const Scene& scene = sequence.scenes.back();
  const Field list = scene.source["shots"];
  const std::vector<Field> fields = list ? list.items(1, kMostShots) : std::vector{Field()};
  const Names ids = list ? idsOf(list) : Names{"shot"};
  std::vector<double> startsS;
  for (const Field& field : fields) {
    field.allowOnly("id at swish camera note");
    const double atS = startsS.empty() ? 0 : clock.time(field["at"]);
    if (!startsS.empty()) requireOrder(field["at"], atS, startsS.back());
    startsS.push_back(std::min(atS, clock.lengthS()));
  }
  startsS.push_back(clock.lengthS());
  for (size_t i = 0; i < fields.size(); ++i) {
    const int first = timeline.frameNearest(scene.span.atS + startsS[i]);
    const int end = timeline.frameNearest(scene.span.atS + startsS[i + 1]);
    const Shot shot{fields[i],
                    ids[i],
                    static_cast<int>(sequence.scenes.size()) - 1,
                    first,
                    end,
                    {timeline.timeOf(first), timeline.timeOf(end)},
                    readSwish(fields[i]["swish"], clock, startsS[i])};
    if (end > first) {
      sequence.shots.push_back(shot);
    } else {
      warnings.push_back({"film.shot_unseen", sequence.nameOf(shot),
                          fmt::format("the shot {} has no frames: the next shot or the end of its scene comes as soon",
                                      sequence.nameOf(shot))});
    }
  }
}

std::vector<Field> scenesToPlay(const Field& scenes, const Field& chosen) {
  std::vector<Field> all = scenes.items(1, kMostScenes);
  const Names ids = idsOf(scenes);
  if (!chosen) return all;
  std::vector<Field> some;
  for (const Field& id : chosen.items(1, kMostScenes)) {
    if (!contains(ids, id.text())) id.failUnknown("scene", id.text(), ids);
    some.push_back(all[std::ranges::find(ids, id.text()) - ids.begin()]);
  }
  return some;
}

}  // namespace

const Shot& Sequence::shotAt(double timeS) const {
  return *std::prev(std::ranges::upper_bound(shots.begin() + 1, shots.end(), timeS + 1e-6, {},
                                             [](const Shot& shot) { return shot.span.atS; }));
}

Sequence readSequence(const Field& scenes, const Field& chosen, const Timeline& timeline, Timing& timing,
                      Warnings& warnings) {
  const Clock whole(timing, {0, kLongestFilmS});
  Sequence sequence;
  double exactS = 0;  // Where the last scene would have ended, but for the frames. Bars count on from there.
  size_t lines = 0;
  for (const Field& field : scenesToPlay(scenes, chosen)) {
    field.allowOnly(
        "id name note seconds until set lighting crossS view rendering shutterDeg nodes shots lines written");
    if (!field["seconds"] && !field["until"]) field.fail(R"(needs "seconds" or "until", to say how long it is)");
    const double startS = timeline.timeOf(timeline.frameNearest(exactS));
    const double fromS = field["seconds"].isText() ? exactS : startS;
    exactS = whole.span(field, {fromS, fromS}).untilS;
    const Span span{startS, timeline.timeOf(timeline.frameNearest(exactS))};
    if (span.seconds() <= 0) field.fail("is shorter than a frame");
    if (exactS > kLongestFilmS) field.fail("ends after six hours, which is the limit for a film");
    if (lines += field["lines"].items().size(); lines > kMostLines)
      field["lines"].fail(fmt::format("brings the film to more than {} lines, which is the limit", kMostLines));
    const Clock clock = whole.within(span);
    const size_t opening = sequence.shots.size();
    sequence.scenes.push_back(
        {field, field["id"].text(), field["name"].text(field["id"].text()), span, 0, readLines(field["lines"], clock)});
    addShots(sequence, clock, timeline, warnings);
    const double swishS = sequence.shots[opening].swish.seconds;
    sequence.scenes.back().crossS = clock.length(field["crossS"], 0, swishS);
    if (opening > 0) sequence.scenes[sequence.shots[opening - 1].scene].swishOutS = swishS / 2;
  }
  return sequence;
}

}  // namespace backlot::film
