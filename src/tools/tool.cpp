#include "tools/tool.h"

namespace backlot::tools {
namespace {

std::string bytesAsProposed(const project::Project& project, const Path& path, const std::string& version) {
  if (version.empty()) throw Error("document.not_found", path.string() + ": is removed by the proposal");
  return project::bytesOf(project, version);
}

}  // namespace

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
  Field root =
      Field::parse(bytesAsProposed(project, found->first, found->second), found->first.string() + " as proposed");
  return {found->first, found->second, std::move(root)};
}

AssetSource Context::assets() const {
  return [own = project, proposed = proposed_](const std::string& name) {
    const auto found = proposed.find((own.root() / "assets" / name).lexically_normal());
    return found == proposed.end() ? own.assets()(name) : bytesAsProposed(own, found->first, found->second);
  };
}

}  // namespace backlot::tools
