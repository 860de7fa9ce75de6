#include "kit/gel.h"

#include <array>

namespace backlot::kit {
namespace {

constexpr std::array<Named<std::string_view>, 16> kGels{{
    {"none", "#ffffff"},
    {"cto", "#ffc489"},
    {"half_cto", "#ffe0bd"},
    {"ctb", "#a6c4ff"},
    {"half_ctb", "#d2e1ff"},
    {"plus_green", "#c8ffc0"},
    {"straw", "#ffe9a0"},
    {"amber", "#ffa53c"},
    {"red", "#ff2a22"},
    {"rose", "#ff9fb8"},
    {"magenta", "#ff40d0"},
    {"lavender", "#c4a4ff"},
    {"blue", "#3860ff"},
    {"steel_blue", "#9cc8e8"},
    {"cyan", "#40e4ff"},
    {"green", "#40e060"},
}};

}  // namespace

Gel readGel(const Field& field, const Gel& base) {
  if (!field) return base;
  const std::string name = field.text();
  if (name == "none") return {};
  const image::Color color =
      name.starts_with('#') ? image::readColor(field) : image::parseColor(field.choice(kGels)).value_or(Vec3(1));
  return {name, color};
}

Names gelNames() { return keysOf(kGels); }

}  // namespace backlot::kit
