#include "tools/desk.h"

#include "project/stamps.h"
#include "tools/envelope.h"

namespace backlot::tools {

Context Desk::context(Progress progress) {
  constexpr size_t kMostIdle = 4;
  const std::string stamp = project::libraryStampOf(project_);
  const std::scoped_lock lock(mutex_);
  if (std::exchange(stamp_, stamp) != stamp) idle_.clear();
  if (idle_.empty()) idle_.push_back(std::make_unique<project::Library>(project_));
  const auto giveBack = [this, stamp](project::Library* used) {
    std::unique_ptr<project::Library> library(used);
    const std::scoped_lock again(mutex_);
    if (stamp == stamp_ && idle_.size() < kMostIdle) idle_.push_back(std::move(library));
  };
  std::shared_ptr<project::Library> lent(idle_.back().release(), giveBack);
  idle_.pop_back();
  return {project_.root(), std::move(progress), std::move(lent)};
}

Json Desk::call(std::string_view tool, Json arguments, const std::string& by, Progress progress) try {
  Context own = context(std::move(progress));
  const Answer answer = tools::call(toolNamed(tool), own, std::move(arguments), by);
  Json envelope = envelopeOf(answer);
  envelope["summary"] = answer.summary;
  return envelope;
} catch (const std::exception&) {
  return envelopeOf(currentError());
}

}  // namespace backlot::tools
