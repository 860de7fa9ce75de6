#include "formats/gltf_extras.h"

#include "formats/gltf_builder.h"
#include "formats/gltf_file.h"

namespace backlot::formats {
namespace {

using scene::Material;
using surface::Principled;

constexpr float kMost = 1e6F;

template <class Owner, class Value>
struct Extra {
  const char* key;
  Value Owner::*member;
  float least = 0;
  float most = 1;
};

constexpr std::array<Extra<Principled, float>, 4> kNumbers{{{"coatIor", &Principled::coatIor, 1, 1000},
                                                            {"iridescence", &Principled::iridescence},
                                                            {"rimPower", &Principled::rimPower, 0, 1000},
                                                            {"backlight", &Principled::backlight}}};
constexpr std::array<Extra<Principled, Vec3>, 2> kColors{
    {{"coatTint", &Principled::coatTint}, {"rim", &Principled::rim, 0, kMost}}};
constexpr std::array<Extra<Material, bool>, 2> kFlags{
    {{"isLampFace", &Material::isLampFace}, {"isBeam", &Material::isBeam}}};
constexpr std::array<Extra<surface::Sea, float>, 4> kSea{{{"speedMps", &surface::Sea::speedMps, -kMost, kMost},
                                                          {"sternM", &surface::Sea::sternM, -kMost, kMost},
                                                          {"bowM", &surface::Sea::bowM, -kMost, kMost},
                                                          {"beamM", &surface::Sea::beamM, 0, kMost}}};

void readNumber(const Field& field, float least, float most, float& value) {
  if (field && field.json().is_number()) value = std::clamp(field.number(), least, most);
}

void readNumber(const Field& field, float least, float most, Vec3& color) {
  if (!field.isList() || field.json().size() != 3) return;
  for (int c = 0; c < 3; ++c) readNumber(field.items()[c], least, most, color[c]);
}

/// Calls `visit` with the key, the value and the default of each thing that a scene keeps.
template <class Scene, class Visit>
void eachOf(Scene& scene, const Visit& visit) {
  const scene::Scene usual;
  visit("exposure", scene.exposure, usual.exposure);
  visit("ambient", scene.ambient, usual.ambient);
  visit("skyZenith", scene.sky.zenith, usual.sky.zenith);
  visit("skyHorizon", scene.sky.horizon, usual.sky.horizon);
  visit("skyNadir", scene.sky.nadir, usual.sky.nadir);
  visit("skyIntensity", scene.sky.intensity, usual.sky.intensity);
  if (scene.air.room) return;
  visit("fogColor", scene.air.fog.color, usual.air.fog.color);
  visit("fogDensity", scene.air.fog.density, usual.air.fog.density);
  visit("fogHeightM", scene.air.fog.heightM, usual.air.fog.heightM);
}

bool isSet(const Field& field) { return field.isFlag() && field.flag(); }

}  // namespace

void addExtras(const Material& material, Json& json) {
  const Principled& inputs = material.inputs;
  const auto addChanged = [&](const auto& table) {
    for (const auto& one : table) {
      if (inputs.*one.member != Principled().*one.member) json["extras"][one.key] = exact(inputs.*one.member);
    }
  };
  addChanged(kNumbers);
  addChanged(kColors);
  for (const auto& one : kFlags) {
    if (material.*one.member) json["extras"][one.key] = true;
  }
  if (inputs.isThin && inputs.transmissionWeight == 0) json["extras"]["isThin"] = true;
  if (material.translucency != 0) json["extras"]["translucency"] = exact(material.translucency);
  if (!material.sea) return;
  for (const auto& one : kSea) json["extras"]["sea"][one.key] = exact((*material.sea).*one.member);
}

void readExtras(const Field& field, Material& material) {
  Principled& inputs = material.inputs;
  for (const auto& one : kNumbers) readNumber(extra(field, one.key), one.least, one.most, inputs.*one.member);
  for (const auto& one : kColors) readNumber(extra(field, one.key), one.least, one.most, inputs.*one.member);
  for (const auto& one : kFlags) material.*one.member |= isSet(extra(field, one.key));
  inputs.isThin |= isSet(extra(field, "isThin"));
  readNumber(extra(field, "thinFilmThickness"), 0, kMost, inputs.thinFilmThickness);
  readNumber(extra(field, "translucency"), 0, 1, material.translucency);
  if (const Field sea = extra(field, "sea"); sea.isObject()) {
    material.sea.emplace();
    for (const auto& one : kSea) readNumber(sea[one.key], one.least, one.most, (*material.sea).*one.member);
  }
}

void addExtras(const scene::Scene& scene, Json& json) {
  eachOf(scene, [&](const char* key, const auto& value, const auto& usual) {
    if (value != usual) json["extras"][key] = exact(value);
  });
}

void readExtras(const Field& field, scene::Scene& scene) {
  eachOf(scene,
         [&](const char* key, auto& value, const auto& /*usual*/) { readNumber(extra(field, key), 0, kMost, value); });
}

}  // namespace backlot::formats
