#include "film/stock.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "artwork/browser.h"
#include "base/fence.h"
#include "level/bodies.h"
#include "set/document.h"

namespace backlot::film {

Path pathIn(const Path& folder, const Field& name) {
  const Path relative = Path(name.text()).lexically_normal();
  const Path shown = folder.lexically_normal();
  if (relative.empty() || relative.is_absolute() || *relative.begin() == "..")
    name.fail(fmt::format("\"{}\" must be in {}", name.text(), shown.string()));
  Fence::requireMayRead(folder / relative);
  if (!std::filesystem::exists(folder / relative))
    throw Error("film.no_file", fmt::format("{}: there is no \"{}\" in {}", name.where(), name.text(), shown.string()));
  return folder / relative;
}

Location::Location(set::Set from, const AssetSource& assets)
    : set(std::move(from)), store(set.recipes, assets), dressed(set, store), layout(set, store) {}

const geometry::Mesh& Location::obstacles() {
  if (!obstacles_) {
    scene::Scene scene = dressed.unlit();
    level::addBodies(scene, set, store);
    obstacles_ = level::obstaclesOf(scene);
  }
  return *obstacles_;
}

std::shared_ptr<Location> Stock::location(const Field& name) {
  constexpr size_t kMostKept = 2;
  const auto kept = std::ranges::find(locations_, name.text(), [](const auto& one) { return one.first; });
  if (kept != locations_.end()) return kept->second;
  if (locations_.size() == kMostKept) locations_.pop_front();
  Warnings ofTheSet;
  auto location = std::make_shared<Location>(set::readSet(sources.setDocument(name), ofTheSet), sources.assets());
  for (Warning& warning : ofTheSet) warn(std::move(warning));
  return locations_.emplace_back(name.text(), std::move(location)).second;
}

set::PieceStore& Stock::figures() {
  if (!figures_) figures_ = std::make_unique<set::PieceStore>(sources.catalog().recipes(), sources.assets());
  return *figures_;
}

std::shared_ptr<artwork::Browser> Stock::browser() {
  if (!browser_) browser_ = std::make_shared<artwork::Browser>();
  return browser_;
}

void Stock::hurry(const Field& field, std::string_view why) {
  const std::string message = fmt::format("{}: {}", field.where(), why);
  if (std::ranges::count(pacing, message, &Warning::message) == 0)
    pacing.push_back({"film.pacing", field.where(), message});
}

void Stock::warn(Warning warning) {
  if (std::ranges::count(warnings, warning.message, &Warning::message) == 0) warnings.push_back(std::move(warning));
}

}  // namespace backlot::film
