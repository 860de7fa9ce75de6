#include "animatic/merging.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/hash.h"

namespace backlot::animatic {
namespace {

/// The same whatever the order of its keys, and however an editor writes its numbers.
void spell(const Json& value, std::string& text) {
  if (value.is_number()) {
    text += fmt::format("{:.6f}", value.get<double>());
  } else if (value.is_structured()) {
    std::map<std::string, const Json*> sorted;
    for (const auto& [key, inner] : value.items()) sorted.emplace(key, &inner);
    for (const auto& [key, inner] : sorted) spell(*inner, text.append("{").append(key).append(":"));
  } else {
    text += value.dump();
  }
  text += '}';
}

std::string sealOf(Json scene) {
  scene.erase("written");
  std::string text;
  spell(scene, text);
  return digestOf(text).substr(0, 16);
}

}  // namespace

Names sceneIdsOf(const script::Breakdown& breakdown) {
  Names ids;
  for (const script::Slot& slot : breakdown.scenes) {
    std::string stem = slugOf(slugOf(words::asciiOf(slot.heading)).substr(0, 60));
    if (stem.empty()) stem = "scene";
    std::string id = stem;
    for (int number = 2; contains(ids, id); ++number) id = fmt::format("{}_{}", stem, number);
    ids.push_back(id);
  }
  return ids;
}

bool isEdited(const Field& scene) { return scene["written"].text("") != sealOf(scene.json()); }

Json merged(const std::vector<Json>& scenes, const Field& earlier, const std::string& title, Warnings& warnings) {
  Json film =
      earlier
          ? earlier.json()
          : Json{{"version", kFormatVersion},
                 {"name", title},
                 {"timelines",
                  Json::array(
                      {{{"id", "main"}, {"size", {1280, 720}}, {"fps", 24}, {"style", "cel"}, {"shutterDeg", 0}}})}};
  Json& all = film["scenes"] = Json::array();
  for (const Json& scene : scenes) all.emplace_back(scene)["written"] = sealOf(scene);
  const auto placeOf = [&](const std::string& id) {
    return std::find_if(all.begin(), all.end(), [&](const Json& one) { return one["id"] == id; });
  };
  ptrdiff_t next = 0;  // After the last of the earlier scenes that is still here.
  for (const Field& scene : earlier["scenes"].items()) {
    const std::string id = scene["id"].text();
    auto place = placeOf(id);
    if (isEdited(scene) && place != all.end()) *place = scene.json();
    if (isEdited(scene) && place == all.end()) {
      place = all.insert(all.begin() + next, scene.json());
      if (scene["written"])
        warnings.push_back(
            {"script.scene_kept", id,
             fmt::format("the screenplay no longer has the scene {}, but you have edited it, so the animatic keeps it",
                         id)});
    }
    if (place != all.end()) next = place - all.begin() + 1;
  }
  return film;
}

}  // namespace backlot::animatic
