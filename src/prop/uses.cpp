#include "prop/uses.h"

#include <algorithm>
#include <array>

namespace backlot::prop {
namespace {

Use readUse(const Field& row, const std::string& name) {
  static constexpr std::array<Named<float>, 4> kSides{{{"front", 0}, {"right", 90}, {"back", 180}, {"left", -90}}};
  const Names known{"seats", "bed", "settings", "shelves", "light"};
  row.allowOnly("names role on has top stations grip dynamic oneBlock densityKgM3 friction restitution");
  Use use{name, row["role"].text("furniture"), row["on"].text(""), row["has"].texts()};
  for (const Field& one : row["has"].items()) {
    if (!contains(known, one.text())) one.failUnknown("choice", one.text(), known);
  }
  if (row["top"]) use.top = row["top"].text();
  for (const auto& [role, sides] : row["stations"].members()) {
    for (const Field& side : sides.items()) use.stations.emplace_back(role, side.choice(kSides));
  }
  use.grip = row["grip"].text("");
  use.isDynamic = row["dynamic"].flag();
  use.isOneBlock = row["oneBlock"].flag();
  if (row["densityKgM3"]) use.densityKgM3 = row["densityKgM3"].numberIn(0.1F, 25'000);
  if (row["friction"]) use.friction = row["friction"].numberIn(0, 2);
  if (row["restitution"]) use.restitution = row["restitution"].numberIn(0, 1);
  return use;
}

}  // namespace

Use useOf(const std::string& name, const std::vector<Field>& documents) {
  const std::string words = "_" + slugOf(name) + "_";
  for (const Field& document : std::vector(documents.rbegin(), documents.rend())) {
    document.requireVersion();
    document.allowOnly("$schema version uses");
    for (const Field& row : document["uses"].items()) {
      for (const std::string& one : row["names"].texts()) {
        const auto isSaid = [&](const char* ending) {
          return words.find("_" + slugOf(one) + ending) != std::string::npos;
        };
        if (isSaid("_") || isSaid("s_") || isSaid("es_")) return readUse(row, one);
      }
    }
  }
  return {};
}

}  // namespace backlot::prop
