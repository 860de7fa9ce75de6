#include "tools/tool.h"

namespace backlot::tools {

Context::Context(const Path& root, Progress onProgress, std::shared_ptr<project::Library> kept)
    : project(root),
      progress(std::move(onProgress)),
      library_(kept ? std::move(kept) : std::make_shared<project::Library>(project)) {}

void Context::preview(const Field& proposal) {
  if (!proposal) return;
  const project::Log log = project::readLog(project);
  for (const project::Edit& edit : log.proposal(proposal.wholeIn(1, std::numeric_limits<int>::max())).edits)
    proposed_[(project.root() / edit.path).lexically_normal()] = edit.after;
}

project::Document Context::named(const project::Sort& sort, const Field& name) const {
  const auto found = proposed_.find(project.pathOf(sort, name.text()));
  if (found == proposed_.end()) return project.named(sort, name);
  Field root = Field::parse(project::bytesOf(project, found->second), found->first.string() + " as proposed");
  return {found->first, found->second, std::move(root)};
}

AssetSource Context::assets() const {
  return [own = project, proposed = proposed_](const std::string& name) {
    const auto found = proposed.find((own.root() / "assets" / name).lexically_normal());
    return found == proposed.end() ? own.assets()(name) : project::bytesOf(own, found->second);
  };
}

}  // namespace backlot::tools
