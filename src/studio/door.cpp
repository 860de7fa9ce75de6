#include "studio/door.h"

#include "base/fence.h"
#include "base/hash.h"
#include "project/stamps.h"
#include "studio/views.h"
#include "tools/envelope.h"

namespace backlot::studio {
namespace {

namespace fs = std::filesystem;

constexpr const char* kUploads = ".cache/uploads";

/// A tool that reads an upload keeps its own copy.
void removeOldUploads() {
  std::error_code ignored;
  if (!Fence::mayWrite(kUploads)) return;
  for (const auto& batch : fs::directory_iterator(kUploads, ignored)) {
    if (fs::file_time_type::clock::now() - batch.last_write_time(ignored) > std::chrono::hours(24))
      fs::remove_all(batch.path(), ignored);
  }
}

}  // namespace

Door::Door(bool isReadOnly) : isReadOnly_(isReadOnly) {
  project::recover(desk_.project());
  removeOldUploads();
}

void Door::requireAllowed(const std::string& tool) const {
  if (tools::toolNamed(tool).effect != tools::Effect::Reads && isReadOnly_) Fence::requireMayWrite(".");
}

Json Door::call(const std::string& tool, const Json& arguments, const Progress& progress) {
  requireAllowed(tool);
  Json envelope = desk_.call(tool, arguments, "Studio", progress);
  envelope["stamp"] = project::stampOf(desk_.project());
  return envelope;
}

Json Door::startJob(const std::string& tool, const Json& arguments) {
  requireAllowed(tool);
  return jobs_.status(jobs_.start(tool, [this, tool, arguments](const Progress& progress) {
    Json envelope = call(tool, arguments, progress);
    // Every piece of news carries it from now on.
    if (envelope.contains("data")) envelope["data"].erase("scenes");
    return envelope;
  }));
}

Packet Door::view(const std::string& name, const std::string& lane, const Field& turn, const Field& arguments) {
  using View = Packet (*)(Context&, const Field&);
  static constexpr std::array<Named<View>, 8> kViews{{{"set", setView},
                                                      {"library", libraryView},
                                                      {"thumbnail", thumbnail},
                                                      {"recipe", recipeView},
                                                      {"piece", pieceView},
                                                      {"prop", propView},
                                                      {"float", floatView},
                                                      {"moment", momentView}}};
  std::unique_lock lock(mutex_);
  const int own = turn.wholeIn(1, 1'000'000'000, turns_[lane] + 1);
  turns_[lane] = std::max(turns_[lane], own);
  const Progress progress = [this, lane, own](std::string_view /*stage*/, float /*done*/) {
    const std::scoped_lock asking(mutex_);
    if (!lane.empty() && turns_[lane] != own) throw Error("cancelled", "a later view has taken its place");
  };
  lock.unlock();
  if (name == "nothing") return {};
  if (name == "frame") return projector_.frame(arguments, progress);
  Context context = desk_.context(progress);
  context.preview(arguments["proposal"]);
  if (name == "picture") return (arguments["draft"].flag() ? drafts_ : pictures_).picture(context, arguments);
  return Field(name, "the view").choice(kViews)(context, arguments);
}

Json Door::news(const std::string& since) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + std::chrono::seconds(15);
  while (true) {
    const Clock::time_point start = Clock::now();
    Json news{{"stamp", project::stampOf(desk_.project())},
              {"jobs", jobs_.all()},
              {"isReadOnly", isReadOnly_},
              {"mostUploadBytes", kMostUploadBytes}};
    news["id"] = digestOf(tools::lineOf(news));
    if (news["id"] != since || Clock::now() > deadline) return news;
    // However large the project, looking at it takes a small share of the time.
    std::this_thread::sleep_for(std::chrono::milliseconds(100) + 10 * (Clock::now() - start));
  }
}

Path Door::upload(const Path& name, std::string_view bytes) {
  Path path = (kUploads / name).lexically_normal();
  if (!path.has_filename() || !path.string().starts_with(std::string(kUploads) + "/"))
    throw Error("file.outside", name.string() + ": is not a name for an upload");
  writeFile(path, bytes);
  if (!fs::exists(Path(kUploads) / ".gitignore")) writeFile(Path(kUploads) / ".gitignore", "*\n");
  return path;
}

}  // namespace backlot::studio
