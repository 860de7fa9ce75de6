#include "kit/view.h"

#include <fmt/core.h>

#include <algorithm>

namespace backlot::kit {
namespace {

constexpr size_t kMostRows = 40;
constexpr int kMostVariants = 8;
constexpr float kMostCopies = 5000;
constexpr float kFarthestM = 8000;

ViewRow readRow(const Field& field, const std::string& kit) {
  field.allowOnly("piece everyM reachM pace variants bothSides water when at yawDeg scale params tint");
  ViewRow row{.source = field, .piece = field["piece"].text()};
  if (!row.piece.starts_with("kit.")) row.piece = kit + "." + row.piece;
  if (field["everyM"]) {
    row.everyM = field["everyM"].numberIn(0.1F, kFarthestM);
    row.reachM = field["reachM"].numberIn(row.everyM, kFarthestM);
  }
  for (const char* key : {"reachM", "pace"}) {
    if (field[key] && !field["everyM"]) field[key].fail(R"(needs "everyM", the distance between copies)");
  }
  row.pace = field["pace"].numberIn(-10, 10, 1);
  row.variants = field["variants"].wholeIn(1, kMostVariants, 1);
  row.bothSides = field["bothSides"].flag();
  row.isWater = field["water"].flag();
  row.when = Formula(field["when"], 1);
  row.at = Formulas<3>(field["at"], 0);
  row.yawDeg = Formula(field["yawDeg"], 0);
  row.scale = Formulas<3>(field["scale"], 1);
  row.params = readNamedFormulas(field["params"]);
  for (const Field& tint : field["tint"].oneOrMore()) row.tints.push_back(image::readColor(tint));
  return row;
}

}  // namespace

bool View::isWater() const { return std::ranges::any_of(rows, &ViewRow::isWater); }

View readView(const Field& field, const std::string& kit) {
  field.allowOnly("id description tags middleM rows");
  View view{.source = field};
  view.ref = kit + "." + field["id"].slug();
  view.tags = field["tags"].texts();
  view.middleM = field["middleM"].numberIn(-1000, 1000, 0);
  float copies = 0;
  for (const Field& line : field["rows"].items(1, kMostRows)) {
    const ViewRow& row = view.rows.emplace_back(readRow(line, kit));
    copies += (row.bothSides ? 2.0F : 1.0F) * (row.everyM > 0 ? 2 * row.reachM / row.everyM : 1);
    if (copies > kMostCopies) {
      line.fail(
          fmt::format(R"(brings the view to {:.0f} copies, and the limit is {}; raise "everyM" or lower "reachM")",
                      copies, kMostCopies));
    }
  }
  return view;
}

}  // namespace backlot::kit
