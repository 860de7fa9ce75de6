#include "model/framing.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "geometry/topology.h"
#include "model/scan.h"

namespace backlot::model {
namespace {

constexpr float kShortestM = 0.01F;
constexpr float kWeldM = 1e-4F;

constexpr std::array<Named<float>, 6> kUnits{
    {{"auto", 0}, {"m", 1}, {"cm", 0.01F}, {"mm", 0.001F}, {"in", 0.0254F}, {"ft", 0.3048F}}};

/// The turn that brings each to +Y. For Z, the front that Blender shows, -Y, comes to +Z.
const std::array<Named<Vec3>, 6> kUps{{{"y", {0, 0, 0}},
                                       {"z", {-90, 0, 0}},
                                       {"x", {0, 0, 90}},
                                       {"-y", {0, 0, 180}},
                                       {"-z", {90, 0, 0}},
                                       {"-x", {0, 0, -90}}}};

/// Other ways to write a choice.
constexpr std::array<Named<std::string_view>, 16> kSpellings{{{"meters", "m"},
                                                              {"metres", "m"},
                                                              {"centimeters", "cm"},
                                                              {"centimetres", "cm"},
                                                              {"millimeters", "mm"},
                                                              {"millimetres", "mm"},
                                                              {"inches", "in"},
                                                              {"inch", "in"},
                                                              {"feet", "ft"},
                                                              {"X", "x"},
                                                              {"Y", "y"},
                                                              {"Z", "z"},
                                                              {"+z", "z"},
                                                              {"-X", "-x"},
                                                              {"-Y", "-y"},
                                                              {"-Z", "-z"}}};

template <class Table>
std::string choiceIn(const Field& field, const Table& table, const std::string& fallback) {
  for (const auto& [spelling, name] : kSpellings) {
    if (field.text("") == spelling && contains(keysOf(table), name)) return std::string(name);
  }
  if (field) (void)field.choice(table);
  return field.text(fallback);
}

template <class Table>
auto valueOf(const std::string& name, const Table& table) {
  return Field(name, "").choice(table);
}

/// Quarter turns are exact.
Mat4 turned(Vec3 turnDeg) {
  Mat4 turn = placement(Vec3(0), turnDeg);
  for (int c = 0; c < 3; ++c) turn[c] = glm::mix(turn[c], Vec4(0), glm::lessThan(glm::abs(turn[c]), Vec4(1e-6F)));
  return turn;
}

std::string unitsGuessedFor(float longest) {
  return longest <= kLongestLikelyM ? "m" : (longest <= 10 * kLongestLikelyM ? "cm" : "mm");
}

/// The options that would give a likely size to a model of that length in its own units.
std::string sizesToTry(float longest) {
  Names others;
  for (const auto& [name, metres] : kUnits) {
    if (metres * longest >= kShortestM && metres * longest <= kLongestLikelyM)
      others.push_back(fmt::format("--units {} ({:.3g} m)", name, metres * longest));
  }
  others.emplace_back("another --height");
  return joined(others, " or ");
}

void checkSize(float longest, float scale, float mostM, const std::string& source, Warnings& warnings) {
  constexpr float kRounding = 1e-4F;
  const float lengthM = longest * scale;
  const std::string found = fmt::format("{}: its longest side comes to {:.4g} m", source, lengthM);
  if (!(lengthM >= (1 - kRounding) * kShortestM && lengthM <= (1 + kRounding) * mostM)) {
    const bool wouldBeAProp = lengthM > mostM && lengthM <= kLongestPropM;
    throw Error(
        "model.size",
        fmt::format("{}, and must be from 1 cm to {:g} m; try {}{}", found, mostM, sizesToTry(longest),
                    wouldBeAProp ? "; if it is truly so large, give `prop prepare` its --units or --height" : ""));
  }
  if (lengthM > (1 + kRounding) * kLongestLikelyM)
    warnings.push_back(
        {"model.large", source, fmt::format("{}; if that is not meant, try {}", found, sizesToTry(longest))});
}

}  // namespace

Framing readFraming(const Field& field, Framing base) {
  base.units = choiceIn(field["units"], kUnits, base.units);
  if (field["units"]) base.heightM.reset();
  if (field["height"]) base.heightM = field["height"].numberIn(0.001F, kLongestPropM);
  base.up = choiceIn(field["up"], kUps, base.up);
  base.yawDeg = field["yaw"].numberIn(-360, 360, base.yawDeg);
  base.dropsDebris = field["dropDebris"].flag(field["tidy"].flag(base.dropsDebris));
  base.cutsGround = field["cutGround"].flag(field["tidy"].flag(base.cutsGround));
  return base;
}

Json toJson(const Framing& framing) {
  Json json{{"units", framing.units}, {"up", framing.up}, {"yaw", backlot::toJson(framing.yawDeg)}};
  if (framing.heightM) json["height"] = backlot::toJson(*framing.heightM);
  if (framing.dropsDebris) json["dropDebris"] = true;
  if (framing.cutsGround) json["cutGround"] = true;
  return json;
}

Framed framed(Model model, const Framing& framing, const std::string& source, Warnings& warnings, float longestM) {
  const Mat4 turn = turned({0, framing.yawDeg, 0}) * turned(valueOf(framing.up, kUps));
  geometry::Mesh mesh = geometry::welded(geometry::transformed(model.mesh, turn), 0);
  if (mesh.faces.empty()) throw Error("model.empty", source + ": none of its triangles has any area");
  if (framing.cutsGround) {
    std::optional<geometry::Mesh> cut = withoutGround(mesh);
    if (!cut) warnings.push_back({"model.no_ground", source, source + ": stands on no ground, so none was cut away"});
    if (cut) mesh = std::move(*cut);
  }
  if (framing.dropsDebris) mesh = withoutDebris(mesh);

  const geometry::Bounds bounds = geometry::boundsOf(mesh);
  const float longest = largest(bounds.size());
  std::string units = framing.units == "auto" ? unitsGuessedFor(longest) : framing.units;
  float scale = valueOf(units, kUnits);
  if (framing.heightM) {
    if (!(bounds.size().y > 1e-5F * longest))
      throw Error("model.size",
                  source + ": is flat, so a height cannot size it; give --units, or --up if it lies on its side");
    scale = *framing.heightM / bounds.size().y;
    units = "height";
  }
  const bool isGuessed = framing.units == "auto" && !framing.heightM;
  checkSize(longest, scale, isGuessed ? kLongestLikelyM : longestM, source, warnings);
  const Mat4 fit = placement(Vec3(0), Vec3(0), Vec3(scale)) * placement(-bounds.base());
  model.mesh = geometry::welded(geometry::transformed(mesh, fit), kWeldM);
  if (model.mesh.faces.empty()) throw Error("model.empty", source + ": all of its triangles are under 0.1 mm across");
  return {tidiedSlots(std::move(model)), units, fit * turn};
}

}  // namespace backlot::model
