#include "kit/theme.h"

#include <mutex>
#include <nlohmann/json.hpp>

#include "surface/strokes.h"
#include "surface/theme.h"

namespace backlot::kit {
namespace {

using surface::Facing;

struct Paintwork {
  surface::Theme theme;
  std::array<surface::Painted, 3> done;  ///< By `Facing`. Null until worn.
};

}  // namespace

Coat coatOf(const Theme& theme, PaintedAs as) {
  constexpr std::array kFacings{Facing::Wall, Facing::Floor, Facing::Ceiling, Facing::Wall};
  constexpr size_t kMostKept = 16;  // Each edit of a theme is another.
  static std::mutex mutex;
  static std::map<uint64_t, std::shared_ptr<Paintwork>> kept;

  const uint64_t key = hashOf(theme.source.json().dump());
  const auto index = static_cast<size_t>(kFacings[static_cast<size_t>(as)]);
  std::unique_lock lock(mutex);
  if (!kept.contains(key)) {
    auto fresh = std::make_shared<Paintwork>();
    fresh->theme = surface::readTheme(theme.source);
    if (kept.size() >= kMostKept) kept.clear();
    kept[key] = std::move(fresh);
  }
  const std::shared_ptr<Paintwork> work = kept.at(key);
  const surface::Painting& painting = work->theme.paintings[index];
  if (!work->done[index].color) {
    // While it waits for the painting's other threads, this one may take up a task that comes back here.
    lock.unlock();
    surface::Painted painted = surface::painted(painting);
    lock.lock();
    if (!work->done[index].color) work->done[index] = std::move(painted);
  }
  const surface::Painted& done = work->done[index];
  return {done.color, done.glow, done.glowStrength, painting.roughness, work->theme.isTinted};
}

Theme skimTheme(const Field& document) {
  document.requireVersion();
  Theme theme;
  theme.source = document;
  theme.id = document["id"].slug();
  theme.tags = document["tags"].texts();
  for (const auto& [slot, color] : document["palette"].members())
    theme.palette[slot] = surface::readNamedColor(color, document);
  if (document["lampColor"]) theme.lampColor = surface::readNamedColor(document["lampColor"], document);
  return theme;
}

}  // namespace backlot::kit
