#include "tools/film_summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"

namespace backlot::tools {
namespace {

constexpr size_t kMostListed = 24;

/// Text without its quotes.
std::string plainly(const Json& value) {
  if (value.is_string()) return value;
  if (!value.is_array()) return value.is_object() ? "a motion" : value.dump();
  Names items;
  for (const Json& item : value) items.push_back(plainly(item));
  return "[" + joined(items) + "]";
}

/// A row that starts with its time or its stretch, in a column.
std::string timed(const Json& one, const std::string& what) {
  const double atS = one["atS"];
  const double untilS = one.value("untilS", atS);
  return fmt::format("\n  {:7.2f} {:<10} {}", atS, untilS > atS ? fmt::format("to {:.2f}", untilS) : "", what);
}

/// A row for each of the first few.
std::string rowsOf(const Json& list, std::string_view noun, const std::function<std::string(const Json&)>& what) {
  std::string rows;
  for (size_t i = 0; i < std::min(list.size(), kMostListed); ++i) rows += timed(list[i], what(list[i]));
  if (list.size() > kMostListed)
    rows += fmt::format("\n  {:18} and {}", "", counted(list.size() - kMostListed, fmt::format("more {}", noun)));
  return rows;
}

std::string linesOfScene(const Json& scene) {
  std::string text = fmt::format("\nScene {}, {:.2f} to {:.2f} s", plainly(scene["id"]), scene["atS"].get<double>(),
                                 scene["untilS"].get<double>());
  if (const std::string set = scene["set"]; !set.empty()) text += ", in the set " + set;
  if (Names nodes = scene["nodes"]; !nodes.empty()) {
    const size_t more = nodes.size() - std::min(nodes.size(), kMostListed);
    nodes.resize(nodes.size() - more);
    text += fmt::format("\n  Nodes: {}{}", joined(nodes), more > 0 ? fmt::format(" and {} more", more) : "");
  }
  for (const Json& shot : scene["shots"]) text += timed(shot, "shot " + plainly(shot["id"]));
  return text + rowsOf(scene.value("lines", Json::array()), "line", [](const Json& line) {
           const std::string speaker = line["speaker"];
           return fmt::format("{}{}{}", speaker, speaker.empty() ? "" : ": ", line["text"].dump());
         });
}

/// A mannequin's deed has a label. A key or a move gives whatever it has but its times.
std::string wordsOfMark(const Json& mark, std::string_view noun) {
  if (mark.contains("label")) return mark["label"];
  Names parts;
  for (const auto& [key, value] : mark["written"].items()) {
    if (!contains(Names{"at", "seconds", "until"}, key))
      parts.push_back((key == "value" ? "" : key + " ") + plainly(value));
  }
  return fmt::format("{} {}", noun, joined(parts));
}

}  // namespace

std::string summaryOfOutline(const Json& outline) {
  std::string text =
      fmt::format("{}: {:g} s, {} at {:.5g} fps, {} by {}, {}", plainly(outline["name"]),
                  outline["seconds"].get<double>(), counted(outline["frames"], "frame"), outline["fps"].get<double>(),
                  outline["width"].get<int>(), outline["height"].get<int>(), plainly(outline["style"]));
  const Names timelines = outline["timelines"];
  if (const size_t overrides = outline["overrides"]; timelines.size() > 1 || overrides > 0)
    text += fmt::format("\nTimeline {} of {}, with {}", plainly(outline["timeline"]), joined(timelines),
                        counted(overrides, "override"));
  if (const Json& tempos = outline["tempos"]; !tempos.empty()) {
    text += fmt::format("\nTempo {:.5g} bpm, {:g} beats a bar", 60 / tempos[0]["beatS"].get<double>(),
                        tempos[0]["beatsPerBar"].get<double>());
    if (tempos.size() > 1) text += ", with " + counted(tempos.size() - 1, "change");
  }
  for (const Json& scene : outline["scenes"]) text += linesOfScene(scene);
  if (!outline["cues"].empty()) text += "\nCues";
  for (const Json& cue : outline["cues"]) {
    const std::string note = cue["note"];
    const std::string about = note.empty() ? plainly(cue["label"]) : note;
    text += timed(cue, plainly(cue["id"]) + (about.empty() ? "" : ": ") + about);
  }
  if (!outline["tracks"].empty()) text += "\nSound";
  for (const Json& track : outline["tracks"]) {
    const double atS = track["atS"];
    text += timed({{"atS", atS}, {"untilS", atS + track["seconds"].get<double>()}},
                  fmt::format("{}, {:+g} dB", plainly(track["file"]), track["gainDb"].get<double>()));
  }
  return text;
}

std::string summaryOfLanes(const Json& lanes, const std::string& target) {
  std::string text = fmt::format("{}, {:.2f} to {:.2f} s, written at {}", target, lanes["atS"].get<double>(),
                                 lanes["untilS"].get<double>(), plainly(lanes["pointer"]));
  if (const std::string note = lanes["note"]; !note.empty()) text += "\nNote: " + note;
  for (const Json& lane : lanes["lanes"]) {
    if (!lane.contains("value") && lane["keys"].empty() && lane["moves"].empty()) continue;
    text += "\n" + plainly(lane["channel"]);
    if (lane.contains("value")) text += (lane["isAnOffset"] == true ? " + " : " = ") + plainly(lane["value"]);
    if (const Names also = lane["also"]; !also.empty()) text += ", with " + joined(also);
    text += rowsOf(lane["keys"], "key", [](const Json& key) { return wordsOfMark(key, "key"); });
    text += rowsOf(lane["moves"], "move", [](const Json& move) { return wordsOfMark(move, "move"); });
  }
  return text;
}

}  // namespace backlot::tools
