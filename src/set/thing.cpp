#include "set/thing.h"

#include <fmt/core.h>

#include <algorithm>

#include "kit/restyle.h"

namespace backlot::set {
namespace {

constexpr std::array<Named<Relation>, 6> kRelations{{{"on", Relation::On},
                                                     {"beside", Relation::Beside},
                                                     {"around", Relation::Around},
                                                     {"above", Relation::Above},
                                                     {"under", Relation::Under},
                                                     {"near", Relation::Near}}};

template <class Value>
std::optional<Value> ifGiven(const Field& field) {
  return field ? std::optional(Value(field)) : std::nullopt;
}

template <class Table>
auto namedIn(const Table& table, const Field& field) {
  const auto found = std::ranges::find(table, field.text(""), [](const auto& row) { return row.first; });
  return found == table.end() ? std::nullopt : std::optional(found->second);
}

std::vector<Side> readSides(const Field& field) {
  if (field.isText() && field.text() == "any") return {Side::Back, Side::Left, Side::Right, Side::Front};
  std::vector<Side> sides;
  for (const Field& side : field.oneOrMore()) sides.push_back(side.choice(kSides));
  return sides;
}

std::vector<Vec2> readCorners(const Field& field) {
  static const std::vector<Named<std::vector<Vec2>>> kCorners{{"back_left", {{-1, -1}}},
                                                              {"back_right", {{1, -1}}},
                                                              {"front_left", {{-1, 1}}},
                                                              {"front_right", {{1, 1}}},
                                                              {"any", {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}}};
  std::vector<Vec2> corners;
  for (const Field& name : field.oneOrMore()) std::ranges::copy(name.choice(kCorners), std::back_inserter(corners));
  return corners;
}

void readPieces(const Field& field, const kit::Catalog& catalog, Thing& thing, Warnings& warnings) {
  for (const Field& name : field.isList() ? field.items(1, 100) : std::vector{field}) {
    if (const std::optional<std::string> ref = findPiece(name, catalog, warnings)) thing.pieces.push_back(*ref);
  }
}

void readCount(const Field& field, Thing& thing) {
  const std::vector<Field> range = field.isList() ? field.items(2, 2) : std::vector{field, field};
  thing.least = Formula(range[0], 1);
  thing.most = Formula(range[1], 1);
}

void readRelation(const Field& field, Thing& thing) {
  if (field["on"].isText()) thing.mount = namedIn(kit::kMounts, field["on"]);
  for (const auto& [key, relation] : kRelations) {
    if (!field[key] || (relation == Relation::On && thing.mount)) continue;
    if (thing.relation != Relation::None) {
      field[key].fail(fmt::format(R"(cannot go with "{}"; give one)", nameIn(kRelations, thing.relation)));
    }
    thing.relation = relation;
    thing.anchors = field[key].texts();
    std::erase(thing.anchors, "it");
  }
  thing.facing = namedIn(kit::kFacings, field["facing"]);
  if (!thing.facing) thing.faces = field["facing"].text("");
}

}  // namespace

kit::Values paramsFor(const kit::Recipe& recipe, const NamedFormulas& formulas, const Scope& scope,
                      const Field& source) {
  kit::Values values;
  for (const auto& [name, formula] : formulas) {
    const float value = std::round(formula(scope) * 1000) / 1000;
    const kit::Param* param = recipe.param(name);
    values[name] = param == nullptr || formula.isConstant() ? value : std::clamp(value, param->least, param->most);
  }
  kit::requireParams(recipe, values, source);
  return values;
}

int countOf(const Formula& count, const Scope& scope) {
  constexpr float kMost = Thing::kMostCopies;
  return floorToInt((count.isConstant() ? count.within(scope, 0, kMost) : std::clamp(count(scope), 0.0F, kMost)) +
                    1e-3F);
}

std::optional<std::string> findPiece(const Field& name, const kit::Catalog& catalog, Warnings& warnings) {
  std::optional<std::string> ref = catalog.findWritten(name);
  if (!ref && std::ranges::count(warnings, name.text(), &Warning::subject) == 0) {
    warnings.push_back(
        {"set.piece_not_made", name.text(),
         fmt::format("{}: no piece \"{}\"{}", name.where(), name.text(), catalog.suggestionFor(name.text()))});
  }
  return ref;
}

void readAppearance(const Field& field, Thing& thing) {
  thing.params = readNamedFormulas(field["params"]);
  thing.labels = field["label"].texts();
  thing.scale = Formula(field["scale"], 1);
  thing.material = kit::readRestyling(field["material"]);
}

Thing Thing::unbound() const {
  return {.source = source,
          .pieces = pieces,
          .params = params,
          .labels = labels,
          .scale = scale,
          .tints = tints,
          .material = material,
          .with = with};
}

Thing readThing(const Field& field, const Zones& zones, const kit::Catalog& catalog, Warnings& warnings) {
  Thing thing{.source = field};
  if (field.isText()) {
    readPieces(field, catalog, thing, warnings);
    thing.source = {};
    return thing;
  }
  field.allowOnly(
      "id piece count chance optional clump params poseDeg label scale tint material on beside around above under near "
      "against "
      "side "
      "corner zone at along heightM yawDeg gapM slackM spacingM facing with");
  readPieces(field["piece"], catalog, thing, warnings);
  readCount(field["count"], thing);
  readRelation(field, thing);
  thing.id = field["id"] ? field["id"].slug() : "";
  thing.chance = field["chance"].numberIn(0, 1, 1);
  thing.optional = field["optional"].flag();
  if (field["clump"].isObject()) {
    thing.clump = kit::readCluster(field["clump"]);
  } else if (field["clump"].flag() && !thing.pieces.empty()) {
    thing.clump = catalog.recipes().at(thing.pieces.front()).place.cluster;
  }
  readAppearance(field, thing);
  thing.poseDeg = readNamedFormulas(field["poseDeg"]);

  for (const Field& tint : field["tint"].oneOrMore()) thing.tints.push_back(image::readColor(tint));
  thing.walls = readSides(field["against"]);
  thing.sides = readSides(field["side"]);
  thing.corners = readCorners(field["corner"]);
  if (const Field zone = field["zone"]) thing.zone = zone.isText() ? zone.choice(zones) : Zone(zone);
  if (field["at"]) thing.at = Formulas<2>(field["at"]);
  thing.along = ifGiven<Formula>(field["along"]);
  thing.heightM = ifGiven<Formula>(field["heightM"]);
  thing.yawDeg = ifGiven<Formula>(field["yawDeg"]);
  thing.gapM = ifGiven<Formula>(field["gapM"]);
  if (field["slackM"]) thing.slackM = field["slackM"].numberIn(0, 20);
  thing.spacingM = field["spacingM"].numberIn(0, 100, 0);
  constexpr size_t kMostCompany = 100;
  for (const Field& other : field["with"] ? field["with"].items(0, kMostCompany) : std::vector<Field>())
    thing.with.push_back(readThing(other, zones, catalog, warnings));
  return thing;
}

}  // namespace backlot::set
