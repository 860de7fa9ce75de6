// The tools that check or change a set that is there.
#include <fmt/core.h>

#include "set/edit.h"
#include "set/presets.h"
#include "set/rules.h"
#include "set/set_scene.h"
#include "tools/open_set.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

void append(Warnings& to, Warnings more) { std::ranges::move(more, std::back_inserter(to)); }

/// Builds all of it too, so that a set that passes can be rendered.
Warnings faultsOf(const set::Set& set, const Context& context) {
  set::PieceStore store(set.recipes, context.project.assets());
  set::sceneOf(set, set.preset(), store, {.painted = false});
  return set::faultsOf(set::Layout(set, store));
}

void keep(Answer& answer, const OpenSet& open, const set::Set& set) {
  const Json document = set::toJson(set);
  answer.change.revise(open.document, document);
  answer.data.update({{"set", set.id}, {"hash", project::hashOnceWritten(document)}});
}

Answer checkSet(Context& context, const Field& arguments) {
  Answer answer;
  const OpenSet open = openSet(context, arguments["set"], answer.warnings);
  append(answer.warnings, faultsOf(open.set, context));
  answer.data = {{"set", open.set.id}, {"faults", answer.warnings.size()}};
  answer.summary = fmt::format("{} is sound: {} elements", open.set.id, open.set.elements.size());
  if (const size_t count = answer.warnings.size(); count > 0) {
    answer.failedGate = Error("set.faults", open.set.id + " has " + counted(count, "fault"));
  }
  return answer;
}

set::Thing thingFor(const Field& arguments, const set::Set& set, const kit::Catalog& catalog) {
  Json rule = arguments.json();
  for (const char* key : {"set", "hash"}) rule.erase(key);
  rule["piece"] = catalog.resolve(arguments["piece"]);
  if (!arguments["count"]) rule["clump"] = true;
  Warnings none;
  set::Thing thing = set::readThing({rule, arguments.where()}, {}, catalog, none);

  Names ids;
  for (const set::Element& element : set.elements) ids.push_back(element.id);
  Names named = thing.anchors;
  named.push_back(thing.faces);
  for (const std::string& id : named) {
    if (!id.empty() && !contains(ids, id)) arguments.failUnknown("element", id, ids);
  }
  return thing;
}

Answer addPiece(Context& context, const Field& arguments) {
  Answer answer;
  const OpenSet open = openSet(context, arguments["set"], answer.warnings, arguments["hash"]);
  const kit::Catalog& catalog = context.library.catalog();
  set::Solved solved =
      set::withThing(open.set, thingFor(arguments, open.set, catalog), catalog, context.project.assets());
  append(answer.warnings, std::move(solved.warnings));
  keep(answer, open, solved.set);

  set::PieceStore store(solved.set.recipes, context.project.assets());
  Names ids;
  for (const set::Element& added : std::span(solved.set.elements).subspan(open.set.elements.size())) {
    answer.data["elements"].push_back(elementAnswer(added, store));
    ids.push_back(added.id);
  }
  answer.summary = fmt::format("Added {} to {}", joined(ids), open.set.id);
  return answer;
}

Answer reviseSet(Context& context, const Field& arguments) {
  Answer answer;
  // The set is not read first, so that a patch can mend one that no longer opens.
  const OpenSet open{setDocument(context, arguments["set"], arguments["hash"]), {}};
  const Field revised(project::patched(open.document.root.json(), arguments["patch"]),
                      open.document.path.string() + " as patched");
  const set::Set set = set::readSet(revised, answer.warnings);
  append(answer.warnings, faultsOf(set, context));
  keep(answer, open, set);
  answer.summary = "Revised " + set.id;
  return answer;
}

Answer addLighting(Context& context, const Field& arguments) {
  Answer answer;
  OpenSet open = openSet(context, arguments["set"], answer.warnings, arguments["hash"]);
  const kit::Catalog& catalog = context.library.catalog();
  kit::Look look = catalog.look(arguments["look"]);
  for (const Field& weather : arguments["weather"].oneOrMore())
    look = set::inWeather(look, catalog.weather(weather).id);
  if (arguments["id"]) look.lighting.id = arguments["id"].slug();

  std::vector<set::Preset>& presets = open.set.presets;
  auto slot = std::ranges::find(presets, look.lighting.id, [](const set::Preset& one) { return one.lighting.id; });
  if (slot != presets.end() && !arguments["replace"].flag()) {
    throw Error("set.lighting_exists",
                fmt::format("{} has a lighting \"{}\" already; give another id, or ask to replace it", open.set.id,
                            look.lighting.id));
  }
  if (slot == presets.end()) slot = presets.emplace(slot);
  *slot = set::presetOf(look, open.set, catalog);
  if (arguments["current"].flag()) open.set.lighting = look.lighting.id;
  keep(answer, open, open.set);
  answer.data["lighting"] = set::toJson(*slot);
  answer.summary = fmt::format("Added the lighting {} to {}, with {} practicals", look.lighting.id, open.set.id,
                               slot->practicals.size());
  return answer;
}

}  // namespace

std::vector<Tool> setTools() {
  return {
      {"check_set",
       "Find what collides, floats, leaves the room, stops a door, hides a window or cannot be walked to",
       {kSetArgument},
       checkSet},
      {"add_piece",
       "Stand a piece in a set, where you say or by its own dressing rules",
       {kSetArgument,
        {"piece", Type::Text, "A piece's ref, or its id alone", true},
        {"count", Type::Whole, "How many; by default one, or one clump"},
        {"on", Type::Text, "The element that carries it, or floor, wall, ceiling, surface, water or air"},
        {"beside", Type::Text, "An element to stand by"},
        {"side", Type::Text, "Which side of that: left, right, front or back"},
        {"around", Type::Text, "An element to draw it up to"},
        {"above", Type::Text, "An element to hang over"},
        {"against", Type::Text, "A wall: back, left, right, front or any"},
        {"corner", Type::Text, "back_left, back_right, front_left, front_right or any"},
        {"at", Type::List, "[x, z] in metres, from the middle of the floor or from the element named"},
        {"facing", Type::Text, "An element to turn to, or front, centre, away or any"},
        {"yawDeg", Type::Number, "Its turn; at 90 it faces +X"},
        {"heightM", Type::Number, "Of its middle, on a wall or in the air"},
        {"params", Type::Object, "Values for the piece's params"},
        {"poseDeg", Type::Object, "The turn of each of its joints"},
        {"tint", Type::Text, "A colour, #rrggbb, that multiplies its own"},
        {"label", Type::Text, "What its lettering says"},
        kHashArgument},
       addPiece},
      {"revise_set",
       "Edit a set with a JSON Patch. The result must open; what is wrong with its layout comes back as warnings",
       {kSetArgument, {"patch", Type::List, "RFC 6902 operations", true}, kHashArgument},
       reviseSet},
      {"add_lighting",
       "Give a set a lighting preset from a look, with practicals on its own lamps",
       {kSetArgument,
        {"look", Type::Text, "A look's id", true},
        {"weather", Type::Texts, "Any of rain, snow, fog, wind, haze, dust and smoke"},
        {"id", Type::Text, "The preset's id; the look's by default"},
        {"current", Type::Flag, "Make it the lighting that the set is shown in"},
        {"replace", Type::Flag, "Write over a preset of this id"},
        kHashArgument},
       addLighting},
  };
}

}  // namespace backlot::tools
