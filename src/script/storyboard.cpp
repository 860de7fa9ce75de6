#include "script/storyboard.h"

#include <glib.h>

#include <algorithm>

namespace backlot::script {
namespace {

std::vector<Passage> openingOf(const Scene& scene) {
  constexpr size_t kMostLines = 4;
  std::vector<Passage> lines;
  long room = 380;
  for (Passage line : scene.passages) {
    if (lines.size() == kMostLines || room < 40) break;
    for (std::string* text : {&line.speaker, &line.text}) {
      const long length = g_utf8_strlen(text->c_str(), -1);
      if (length > room)
        *text = text->substr(0, g_utf8_offset_to_pointer(text->c_str(), std::max(room, 0L)) - text->c_str()) + "…";
      room -= length;
    }
    lines.push_back(std::move(line));
  }
  return lines;
}

/// By its first cell, each row gains the scene's number in its last.
void tally(Table& table, Names row, const std::string& number) {
  const auto found = std::ranges::find(table.rows, row.front(), [](const Names& one) { return one.front(); });
  if (found != table.rows.end()) {
    found->back() += ", " + number;
    return;
  }
  row.push_back(number);
  table.rows.push_back(std::move(row));
}

}  // namespace

Storyboard storyboardOf(const Breakdown& breakdown, const Screenplay& screenplay, const std::string& name) {
  Storyboard storyboard{breakdown.title.empty() ? name : breakdown.title,
                        {},
                        {{"Places", {"Place", "Built from", "Scenes"}, {}},
                         {"Cast", {"Character", "Scenes"}, {}},
                         {"Props", {"Prop", "Scenes"}, {}}}};
  for (size_t i = 0; i < breakdown.scenes.size(); ++i) {
    const Slot& scene = breakdown.scenes[i];
    const Place& place = breakdown.place(scene.place);
    Panel panel{.title = scene.number + "  " + scene.heading, .lines = openingOf(screenplay.scenes[i])};
    tally(storyboard.tables[0],
          {place.id, place.correction.set.empty() ? place.wordsToBuild() : "the set " + place.correction.set},
          scene.number);
    for (const Presence& person : scene.people) {
      panel.people.push_back(*std::ranges::find(breakdown.cast, person.name, &Character::name));
      tally(storyboard.tables[1], {person.name}, scene.number);
    }
    for (const std::string& prop : scene.props) tally(storyboard.tables[2], {prop}, scene.number);
    storyboard.panels.push_back(std::move(panel));
  }
  std::erase_if(storyboard.tables, [](const Table& table) { return table.rows.empty(); });
  return storyboard;
}

}  // namespace backlot::script
