#include "script/document.h"

#include <nlohmann/json.hpp>

namespace backlot::script {
namespace {

Place readPlace(const Field& field) {
  field.allowOnly("id heading read sameAs pattern set words seed built");
  field["built"].allowOnly("set hash");
  Place place{.id = field["id"].slug(), .heading = field["heading"].text(), .words = field["read"].text("")};
  Correction& correction = place.correction;
  correction.sameAs = field["sameAs"].text("");
  correction.pattern = field["pattern"].text("");
  correction.set = field["set"] ? field["set"].slug() : "";
  correction.words = field["words"].text("");
  correction.seed = field["seed"].wholeIn(0, std::numeric_limits<int>::max(), 0);
  if (field["built"])
    std::tie(place.builtSet, place.builtHash) = std::pair(field["built"]["set"].slug(), field["built"]["hash"].text());
  return place;
}

Json toJson(const Place& place) {
  Json json{{"id", place.id}, {"heading", place.heading}};
  const Correction& correction = place.correction;
  for (const auto& [key, text] : {std::pair("sameAs", &correction.sameAs),
                                  {"pattern", &correction.pattern},
                                  {"set", &correction.set},
                                  {"words", &correction.words}}) {
    if (!text->empty()) json[key] = *text;
  }
  if (correction.seed != 0) json["seed"] = correction.seed;
  json["read"] = place.words;
  if (!place.builtSet.empty()) json["built"] = {{"set", place.builtSet}, {"hash", place.builtHash}};
  return json;
}

}  // namespace

Breakdown readBreakdown(const Field& document) {
  document.requireVersion();
  document.allowOnly("$schema version title places cast scenes");
  const Names ids = idsOf(document["places"]);
  for (const Field& place : document["places"].items()) {
    if (place["sameAs"] && !contains(ids, place["sameAs"].text()))
      place["sameAs"].failUnknown("place", place["sameAs"].text(), ids);
  }
  Breakdown breakdown{.places = document["places"].each(readPlace)};
  for (const Field& one : document["cast"].items()) {
    one.allowOnly("name color");
    breakdown.cast.push_back({one["name"].text(), image::readColor(one["color"])});
  }
  return breakdown;
}

Json toJson(const Slot& scene) {
  Json json{{"number", scene.number}, {"heading", scene.heading}, {"place", scene.place}};
  if (scene.hour) json["timeOfDay"] = backlot::toJson(*scene.hour);
  json.update({{"weather", scene.weather}, {"cast", Json::array()}, {"props", scene.props}});
  for (const Presence& one : scene.people) json["cast"].push_back(one.name);
  return json;
}

Json toJson(const Breakdown& breakdown) {
  Json json{{"version", kFormatVersion},
            {"title", breakdown.title},
            {"places", Json::array()},
            {"cast", Json::array()},
            {"scenes", Json::array()}};
  for (const Place& place : breakdown.places) json["places"].push_back(toJson(place));
  for (const Character& one : breakdown.cast)
    json["cast"].push_back({{"name", one.name}, {"color", image::formatColor(one.color)}});
  for (const Slot& scene : breakdown.scenes) json["scenes"].push_back(toJson(scene));
  return json;
}

}  // namespace backlot::script
