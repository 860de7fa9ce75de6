#include "film/environment.h"

#include <nlohmann/json.hpp>

#include "set/presets.h"

namespace backlot::film {
namespace {

using kit::Lighting;

/// A field of a lighting that a motion can drive. One of the last two is set.
struct Dial {
  std::string group;
  std::string key;
  float* number = nullptr;
  Vec2 range{0, 1000};
  Vec3* color = nullptr;
};

std::vector<Dial> dialsOf(Lighting& of) {
  const Vec2 share(0, 1);
  const Vec2 angle(-1e6F, 1e6F);
  std::vector<Dial> all{{"", "exposure", &of.exposure, {0.001F, 1000}},
                        {"", "rain", &of.amounts.rain, share},
                        {"", "snow", &of.amounts.snow, share},
                        {"", "fogBanks", &of.amounts.fogBanks, share},
                        {"ambient", "intensity", &of.ambientIntensity},
                        {"ambient", "color", nullptr, {}, &of.ambientColor},
                        {"sky", "intensity", &of.sky.intensity},
                        {"sky", "brightness", &of.sky.brightness},
                        {"sky", "turnDeg", &of.sky.turnDeg, angle},
                        {"sky", "clouds", &of.sky.clouds, share},
                        {"sky", "stars", &of.sky.stars},
                        {"sky", "zenith", nullptr, {}, &of.sky.zenith},
                        {"sky", "horizon", nullptr, {}, &of.sky.horizon},
                        {"sky", "nadir", nullptr, {}, &of.sky.nadir},
                        {"fog", "density", &of.fog.density, {0, 10}},
                        {"fog", "color", nullptr, {}, &of.fog.color},
                        {"haze", "density", &of.haze.density, share},
                        {"haze", "smoke", &of.haze.smoke, share},
                        {"haze", "shafts", &of.haze.shafts, {0, 100}},
                        {"haze", "cones", &of.haze.cones, {0, 100}},
                        {"haze", "color", nullptr, {}, &of.haze.color}};
  for (const auto& [name, wash] : {std::pair("key", &of.key), {"fill", &of.fill}, {"rim", &of.rim}}) {
    all.insert(all.end(), {{name, "intensity", &wash->intensity},
                           {name, "azimuthDeg", &wash->azimuthDeg, angle},
                           {name, "elevationDeg", &wash->elevationDeg, {-90, 90}},
                           {name, "angleDeg", &wash->angleDeg, {0, 120}},
                           {name, "color", nullptr, {}, &wash->color}});
  }
  return all;
}

/// One of the set's own, or else a look. `plain` holds fields that differ from it.
set::Preset presetNamed(const Field& name, const Field& plain, const set::Set* set, const Sources& sources) {
  const auto isIt = [&](const set::Preset& one) { return one.lighting.id == name.text(); };
  set::Preset preset;
  if (set != nullptr && (!name || std::ranges::any_of(set->presets, isIt))) {
    preset = set->preset(name.text(""));
  } else {
    const kit::Look& look = sources.catalog().look(name ? name : Field("studio", ""));
    preset = set != nullptr ? set::presetOf(look, *set, sources.catalog()) : set::Preset{look.lighting, {}};
  }
  preset.lighting = kit::readLighting(plain, std::move(preset.lighting));
  return preset;
}

}  // namespace

Environment::Environment(const Field& field, const set::Set* set, const Sources& sources, const Reader& reader)
    : set_(set) {
  if (!field.isObject()) {
    first_ = presetNamed(field, {}, set, sources);
    return;
  }
  field.allowOnly(
      "preset changes hour lamps key fill rim ambient sky fog haze rain snow fogBanks windMps windFromDeg exposure");
  Json plain = field.json();
  Lighting any;
  const std::vector<Dial> dials = dialsOf(any);
  for (size_t c = 0; c < dials.size(); ++c) {
    const Dial& dial = dials[c];
    const Field given = (dial.group.empty() ? field : field[dial.group])[dial.key];
    if (!given.isObject() && !given.isList() && (!given.isText() || dial.color != nullptr)) continue;
    (dial.group.empty() ? plain : plain[dial.group]).erase(dial.key);
    motions_.emplace_back(
        c, Motion(given, dial.color != nullptr ? Sort::Color : Sort::Number, reader[dial.group][dial.key]));
  }
  const Field rest(std::move(plain), field.where());
  first_ = presetNamed(field["preset"], rest, set, sources);
  const std::vector<Pace> paces = pacesOf(field["changes"], reader.clock);
  for (const Field& change : field["changes"].items()) {
    change.allowOnly("at seconds until ease to");
    if (!change["to"]) change["to"].fail("is missing");
    changes_.emplace_back(paces[changes_.size()], presetNamed(change["to"], rest, set, sources));
  }
  hour_ = motionIn(field, "hour", Sort::Number, reader);
  lamps_ = motionIn(field, "lamps", Sort::Number, reader);
}

std::vector<Channel> Environment::channels() const {
  Lighting lighting = first_.lighting;
  std::vector<Channel> channels{{"hour", Sort::Number, Vec3(lighting.timeOfDay)}, {"lamps", Sort::Number, Vec3(1)}};
  for (const Dial& dial : dialsOf(lighting)) {
    const bool isAColor = dial.color != nullptr;
    channels.push_back({dial.group.empty() ? dial.key : dial.group + "/" + dial.key,
                        isAColor ? Sort::Color : Sort::Number, isAColor ? *dial.color : Vec3(*dial.number)});
  }
  return channels;
}

set::Preset Environment::at(const Now& now) const {
  set::Preset preset = first_;
  for (const auto& [pace, next] : changes_) {
    if (const float share = pace.shareAt(now.timeS); share > 0) preset = set::faded(preset, next, share);
  }
  if (hour_) {
    const float hour = glm::mod(hour_.number(now, preset.lighting.timeOfDay), 24.0F);
    if (set_ != nullptr) preset = set::atHour(*set_, std::move(preset), hour);
    preset.lighting.timeOfDay = hour;
  }
  const float lamps = std::max(lamps_.number(now, 1), 0.0F);
  for (auto& [element, burn] : preset.practicals) burn.strength *= lamps;
  const std::vector<Dial> dials = motions_.empty() ? std::vector<Dial>() : dialsOf(preset.lighting);
  for (const auto& [index, motion] : motions_) {
    const Dial& dial = dials[index];
    if (dial.color != nullptr) {
      *dial.color = glm::max(motion.at(now, *dial.color), 0.0F);
    } else {
      *dial.number = std::clamp(motion.number(now, *dial.number), dial.range.x, dial.range.y);
    }
  }
  return preset;
}

}  // namespace backlot::film
