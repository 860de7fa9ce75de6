#include "artwork/page.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "image/codec.h"

namespace backlot::artwork {

Page::Page(std::shared_ptr<Browser> browser, DiskCache cache, PageSpec spec, Json cues, int frames)
    : browser_(std::move(browser)), cache_(std::move(cache)), spec_(std::move(spec)), cues_(std::move(cues)) {
  const Path chromium = findChromium();
  if (chromium.empty())
    throw Error(
        "layer.no_chromium",
        fmt::format("{}: an HTML layer needs Chromium, and there is none; install it (apt install chromium), or "
                    "give its path in BACKLOT_CHROMIUM",
                    spec_.canvas.where));
  const uint64_t key = spec_.canvas.keyFor(
      spec_.area(),
      fmt::format("{} {} {} {} {} {}", std::filesystem::last_write_time(chromium).time_since_epoch().count(),
                  spec_.file.string(), spec_.sizePx.x, spec_.sizePx.y, spec_.fps, spec_.script));
  read(rehearsed(digestOf(fmt::format("{} {} {}", key, frames, cues_.dump())), frames), key);
}

void Page::blaming(const std::function<void()>& work) try { work(); } catch (const Error& error) {
  tab_.reset();
  throw Error(error.code(), fmt::format("{}: {}: {}", spec_.canvas.where, spec_.file.string(), error.what()));
}

Json Page::rehearsed(const std::string& key, int frames) {
  Json rehearsal = Json::parse(cache_.read(key).value_or("null"));
  const auto holds = [&](const Json& file) {
    const std::optional<std::string> bytes = spec_.read(file[0]);
    return file[1] == (bytes ? digestOf(*bytes) : "");
  };
  if (!rehearsal.is_null() && std::all_of(rehearsal["files"].begin(), rehearsal["files"].end(), holds))
    return rehearsal;
  blaming([&] {
    Tab tab(*browser_, spec_, cues_);
    rehearsal = tab.rehearse(frames);
    for (const auto& [path, digest] : tab.files) rehearsal["files"].push_back(Json::array({path, digest}));
    for (const std::string& complaint : tab.complaints) rehearsal["complaints"].push_back(complaint);
  });
  cache_.write(key, rehearsal.dump(-1, ' ', false, Json::error_handler_t::replace));
  return rehearsal;
}

/// A capture's key holds only the cues that came before it, so a later edit leaves it in the cache.
void Page::read(const Json& rehearsal, uint64_t key) {
  for (const Json& file : rehearsal["files"]) key = hashOf(file[1].get<std::string>(), key);
  auto cue = cues_.begin();
  for (const int frame : rehearsal["changes"]) {
    for (; cue != cues_.end() && (*cue)["frame"] <= frame; ++cue) key = hashOf(cue->dump(), key);
    changes_.push_back({frame, hashOf(std::to_string(frame), key)});
  }
  for (const Json& part : rehearsal["parts"]) {
    const Vec2 corner(part[2].get<float>(), part[3].get<float>());
    parts_[part[0]][part[1]] = {corner, corner + Vec2(part[4].get<float>(), part[5].get<float>())};
  }
  complaints_ = rehearsal["complaints"].get<Names>();
}

image::SharedSheet Page::sheetAt(int frame) {
  const Change change =
      *std::prev(std::ranges::upper_bound(changes_.begin() + 1, changes_.end(), frame, {}, &Change::frame));
  return std::make_shared<image::Sheet>(
      image::Sheet{change.key, [page = shared_from_this(), change] { return page->captured(change); },
                   spec_.canvas.padPx > 0, true});
}

std::map<std::string, Box> Page::partsAt(int frame) const {
  std::map<std::string, Box> parts;
  for (const auto& [id, boxes] : parts_) {
    const auto next = boxes.upper_bound(frame);
    parts[id] = (next == boxes.begin() ? next : std::prev(next))->second;
  }
  return parts;
}

image::Print Page::captured(Change change) {
  const std::string key = digestOf(fmt::format("capture {}", change.key));
  if (const std::optional<std::string> png = cache_.read(key)) return image::decodeTexels(*png, spec_.file);
  image::Print print;
  blaming([&] {
    if (!tab_ || !tab_->canReach(change.frame)) tab_.emplace(*browser_, spec_, cues_);
    print = tab_->capture(change.frame);
  });
  cache_.write(key, image::encodePng(print));
  return print;
}

}  // namespace backlot::artwork
