#include "tools/script_animatic.h"

#include <fmt/core.h>

#include <mutex>

#include "animatic/directing.h"
#include "animatic/merging.h"
#include "base/parallel.h"
#include "set/document.h"

namespace backlot::tools {
namespace {

std::vector<Json> scenesOf(const script::Screenplay& screenplay, const script::Breakdown& breakdown,
                           const std::vector<Stage>& stages, Context& context) {
  const Names ids = animatic::sceneIdsOf(breakdown);
  const words::Vocabulary& vocabulary = context.library.vocabulary();
  std::vector<Json> scenes(ids.size());
  std::mutex mutex;
  int done = 0;
  inParallel(stages.size(), [&](size_t i) {
    const Stage& stage = stages[i];
    // The set is not yet on disk.
    film::Stock stock({context.project.root(),
                       [&](const Field& /*name*/) { return Field(set::toJson(stage.set.value()), stage.setId); },
                       [&]() -> const kit::Catalog& { return vocabulary.catalog(); }, project::libraryFolder(),
                       DiskCache()});
    for (const auto& [scene, lighting] : stage.lighting) {
      scenes[scene] = {{"id", ids[scene]}};
      scenes[scene].update(
          animatic::directed({screenplay.scenes[scene], breakdown.scenes[scene], breakdown.cast, stage.setId, lighting},
                             stock, vocabulary));
      const std::scoped_lock lock(mutex);
      context.progress("directing", ratio(++done, static_cast<int>(scenes.size())));
    }
  });
  return scenes;
}

}  // namespace

void addAnimatic(Answer& answer, const std::string& name, const script::Screenplay& screenplay,
                 const script::Breakdown& breakdown, const std::vector<Stage>& stages, Context& context) {
  const Path path = context.project.pathOf(project::kFilm, name);
  const std::optional<project::Document> earlier =
      context.project.has(project::kFilm, name) ? std::optional(project::loadDocument(path)) : std::nullopt;
  if (earlier) earlier->root.requireVersion();
  const Json film =
      animatic::merged(scenesOf(screenplay, breakdown, stages, context), earlier ? earlier->root : Field(),
                       breakdown.title.empty() ? name : breakdown.title, answer.warnings);
  earlier ? answer.change.revise(*earlier, film) : answer.change.create(path, film);

  Names kept;
  Names unstaged;
  for (const Field& scene : Field(film, path.string())["scenes"].items()) {
    if (animatic::isEdited(scene)) {
      kept.push_back(scene["id"].text());
    } else if (scene["note"]) {
      unstaged.push_back(scene["id"].text());
    }
  }
  answer.data.update({{"film", name}, {"animatic", path.string()}, {"scenesKept", kept}});
  answer.summary += fmt::format("\n  animatic    {}{}", path.string(),
                                kept.empty() ? "" : ", with " + counted(kept.size(), "scene") + " as you edited");
  if (unstaged.empty()) return;
  answer.warnings.push_back(
      {"script.not_staged", unstaged.front(),
       fmt::format("the animatic could not stage some action in {}, such as {}; each one's \"note\" says what",
                   counted(unstaged.size(), "scene"), unstaged.front())});
}

}  // namespace backlot::tools
