#include "film/timeline.h"

#include "film/stock.h"

namespace backlot::film {

Field timelineIn(const Field& film, const Field& id) {
  const Names ids = idsOf(film["timelines"]);
  const std::vector<Field> all = film["timelines"].items();
  for (size_t i = 0; i < all.size(); ++i) {
    if (id.text(ids[i]) == ids[i]) return all[i];
  }
  if (id && !(all.empty() && id.text() == Timeline().id)) id.failUnknown("timeline", id.text(), ids);
  return {};
}

Timeline readTimeline(const Field& field) {
  constexpr int kLongestSide = 8192;
  field.allowOnly(
      "id name size fps style samples steadyFrames shutterDeg rendering burnIns audio scenes tempo cues score "
      "overrides");
  Timeline timeline;
  timeline.id = field["id"].text(timeline.id);
  for (int axis = 0; axis < 2 && field["size"]; ++axis)
    timeline.size[axis] = field["size"].items(2, 2)[axis].wholeIn(2, kLongestSide);
  const float fps = field["fps"].numberIn(1, 240, 24);
  const int whole = roundToInt(fps);
  if (fps == static_cast<float>(whole)) {
    timeline.frames = whole;
  } else {
    const bool isNtsc = std::abs(fps * 1.001F - static_cast<float>(whole)) < 0.005F;
    std::tie(timeline.frames, timeline.seconds) =
        isNtsc ? std::pair(1000 * whole, 1001) : std::pair(roundToInt(1000 * fps), 1000);
  }
  timeline.style = field["style"];
  timeline.rendering = field["rendering"];
  if (field["samples"]) timeline.samples = field["samples"].wholeIn(1, 65536);
  timeline.steadyFrames = field["steadyFrames"].wholeIn(0, 4, timeline.steadyFrames);
  timeline.shutterDeg = field["shutterDeg"].numberIn(0, 360, timeline.shutterDeg);
  timeline.burnIns = field["burnIns"].each([](const Field& one) { return one.choice(kBurnIns); });
  return timeline;
}

std::vector<Track> readTracks(const Field& list, const Clock& clock, const Path& assets) {
  constexpr size_t kMostTracks = 64;
  std::vector<Track> tracks;
  for (const Field& field : list ? list.items(0, kMostTracks) : std::vector<Field>()) {
    field.allowOnly("file at seconds until skipS gainDb fadeInS fadeOutS note");
    const Span span = clock.span(field, {});
    const bool ends = field["seconds"] || field["until"];
    tracks.push_back({pathIn(assets, field["file"]), span.atS, clock.length(field["skipS"], 0, 0),
                      ends ? span.seconds() : std::max(clock.lengthS() - span.atS, 0.0),
                      field["gainDb"].numberIn(-100, 40, 0), clock.length(field["fadeInS"], span.atS, 0),
                      clock.length(field["fadeOutS"], span.atS, 0)});
  }
  return tracks;
}

}  // namespace backlot::film
