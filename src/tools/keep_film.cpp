#include "tools/keep_film.h"

#include <fmt/core.h>

#include "tools/open_film.h"

namespace backlot::tools {
namespace {

/// Reads every timeline, and the scenes that differ from those of `before`. Gives what an answer says of the film.
Answer verified(const Field& document, const Field& before, Context& context) {
  const auto withoutScenes = [](const Field& one) {
    Json rest = one ? one.json() : Json::object();
    if (rest.is_object()) rest.erase("scenes");
    return rest;
  };
  const bool onlyScenesDiffer = withoutScenes(document) == withoutScenes(before);
  const Json earlier = onlyScenesDiffer ? before.json().value("scenes", Json()) : Json();
  const std::vector<Field> timelines = document["timelines"].items();
  Answer answer;
  for (size_t t = 0; t < std::max<size_t>(timelines.size(), 1); ++t) {
    film::Film film(document, timelines.empty() ? Field() : timelines[t]["id"], sourcesOf(context));
    std::ignore = context.library.style(film.timeline().style);
    const film::Sequence& sequence = film.sequence();
    for (const film::Shot& shot : sequence.shots) {
      if (std::find(earlier.begin(), earlier.end(), sequence.scenes[shot.scene].source.json()) != earlier.end())
        continue;
      for (const double timeS : {shot.span.atS, (shot.span.atS + shot.span.untilS) / 2, shot.span.untilS})
        std::ignore = film.at(shot, timeS);
    }
    for (const Warning& warning : film.warnings()) {
      if (std::ranges::count(answer.warnings, warning.message, &Warning::message) == 0)
        answer.warnings.push_back(warning);
    }
    if (t > 0) continue;
    answer.data = {{"seconds", sequence.seconds()}, {"frames", sequence.frameCount()}, {"fps", film.timeline().fps()}};
    for (const film::Shot& shot : sequence.shots)
      answer.data["shots"].push_back({{"shot", sequence.nameOf(shot)}, {"first", shot.first}, {"last", shot.end - 1}});
    answer.summary = fmt::format("{} in {:g} s", counted(sequence.shots.size(), "shot"), sequence.seconds());
  }
  return answer;
}

}  // namespace

Answer keepFilm(const Path& path, const Json& film, const std::optional<project::Document>& earlier,
                std::string_view verb, Context& context) {
  const std::string name = path.stem().stem();
  Answer answer = verified({film, path.string()}, earlier ? earlier->root : Field(), context);
  earlier ? answer.change.revise(*earlier, film) : answer.change.create(path, film);
  answer.data.update({{"film", name}, {"path", path.string()}, {"hash", project::hashOnceWritten(film)}});
  answer.summary = fmt::format("{} {}: {}\n  film  {}", verb, name, answer.summary, path.string());
  return answer;
}

}  // namespace backlot::tools
