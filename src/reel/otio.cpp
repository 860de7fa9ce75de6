#include "reel/otio.h"

#include <nlohmann/json.hpp>

namespace backlot::reel {
namespace {

Json rangeOf(double firstFrame, double frames, double fps) {
  const auto timeOf = [&](double value) {
    return Json{{"OTIO_SCHEMA", "RationalTime.1"}, {"rate", fps}, {"value", value}};
  };
  return {{"OTIO_SCHEMA", "TimeRange.1"}, {"start_time", timeOf(firstFrame)}, {"duration", timeOf(frames)}};
}

Json itemOf(const char* schema, const std::string& name, const Json& range, const Json& more = Json::object()) {
  Json item{{"OTIO_SCHEMA", schema},      {"name", name},
            {"metadata", Json::object()}, {"source_range", range},
            {"effects", Json::array()},   {"markers", Json::array()}};
  item.update(more);
  return item;
}

Json clipOf(const std::string& name, const std::string& file, const Json& range, const Json& available) {
  return itemOf("Clip.1", name, range,
                {{"media_reference",
                  {{"OTIO_SCHEMA", "ExternalReference.1"},
                   {"name", file},
                   {"metadata", Json::object()},
                   {"available_range", available},
                   {"target_url", file}}}});
}

Json soundTrackOf(const film::Track& track, const std::string& file, const film::Film& film) {
  const double fps = film.timeline().fps();
  const double startS = std::max(track.atS, 0.0);
  const double endS = std::min(track.atS + track.seconds, film.sequence().seconds());
  Json children = Json::array();
  if (startS > 0) children.push_back(itemOf("Gap.1", "", rangeOf(0, startS * fps, fps)));
  if (endS > startS)
    children.push_back(
        clipOf(file, file, rangeOf((track.skipS + startS - track.atS) * fps, (endS - startS) * fps, fps), nullptr));
  return itemOf("Track.1", file, nullptr, {{"kind", "Audio"}, {"children", children}});
}

}  // namespace

std::string otioOf(const film::Film& film, const std::string& name, const Names& clips, const Names& sounds) {
  const double fps = film.timeline().fps();
  Json picture = itemOf("Track.1", "picture", nullptr, {{"kind", "Video"}, {"children", Json::array()}});
  for (size_t i = 0; i < clips.size(); ++i) {
    const film::Shot& shot = film.sequence().shots[i];
    const Json whole = rangeOf(0, shot.end - shot.first, fps);
    picture["children"].push_back(clipOf(film.sequence().nameOf(shot), clips[i], whole, whole));
  }
  Json stack = itemOf("Stack.1", "tracks", nullptr, {{"children", Json::array({picture})}});
  for (size_t i = 0; i < sounds.size(); ++i)
    stack["children"].push_back(soundTrackOf(film.timeline().tracks[i], sounds[i], film));
  for (const film::Cue& cue : film.timing().cues) {
    stack["markers"].push_back({{"OTIO_SCHEMA", "Marker.2"},
                                {"name", cue.label.empty() ? cue.id : cue.label},
                                {"metadata", {{"backlot", {{"note", cue.note}}}}},
                                {"color", "RED"},
                                {"marked_range", rangeOf(cue.atS * fps, (cue.untilS - cue.atS) * fps, fps)}});
  }
  return Json{{"OTIO_SCHEMA", "Timeline.1"},
              {"name", name},
              {"metadata", Json::object()},
              {"global_start_time", rangeOf(0, 0, fps)["start_time"]},
              {"tracks", stack}}
             .dump(2) +
         "\n";
}

}  // namespace backlot::reel
