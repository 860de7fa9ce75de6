// The tools that light a set.
#include <fmt/core.h>

#include "set/lamps.h"
#include "set/presets.h"
#include "tools/open_set.h"
#include "tools/subject.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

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
  keepSet(answer, open, open.set);
  answer.data["lighting"] = set::toJson(*slot);
  answer.summary = fmt::format("Added the lighting {} to {}, with {}", look.lighting.id, open.set.id,
                               counted(slot->practicals.size(), "practical"));
  return answer;
}

Answer relightSet(Context& context, const Field& arguments) {
  Answer answer;
  OpenSet open = openSet(context, arguments["set"], answer.warnings, arguments["hash"]);
  set::Set& set = open.set;
  set::Preset& preset = set.presets[&set.preset(arguments["lighting"].text("")) - set.presets.data()];
  if (const Field hour = arguments["hour"]) {
    if (!preset.lighting.skyHour) preset.lighting.skyHour = preset.lighting.timeOfDay;
    preset = set::atHour(set, preset, hour.numberIn(0, 24));
  }
  if (arguments["lamps"].flag() && set::lightTheLamps(preset, set) == 0)
    answer.warnings.push_back({"set.no_lamps", set.id, set.id + " has no lamps to light"});
  if (arguments["neon"].flag() && set::lightTheNeon(preset, set) == 0)
    answer.warnings.push_back({"set.no_lamps", set.id, set.id + " has no neon to light"});
  if (arguments["current"].flag()) set.lighting = preset.lighting.id;
  keepSet(answer, open, set);
  answer.data["lighting"] = set::toJson(preset);
  answer.summary = fmt::format("Changed the lighting {} of {}", preset.lighting.id, set.id);
  return answer;
}

}  // namespace

std::vector<Tool> lightingTools() {
  return {
      {"add_lighting",
       "Give a set a lighting preset from a look, with practicals on its own lamps",
       {kSetArgument,
        {"look", Type::Text, "The look to make it from, such as noir; `library list` names them", true},
        {"weather", Type::Texts, "Any of rain, snow, fog, wind, haze, dust and smoke"},
        {"id", Type::Text,
         "What to call the new preset, for `lighting` to choose it by. By default the look with its weather, as in "
         "noir_rain"},
        {"current", Type::Flag, "Make it the lighting that the set is shown in"},
        {"replace", Type::Flag, "Write over the set's preset of that id, if it has one"},
        kHashArgument},
       addLighting,
       Effect::Edits},
      {"relight_set",
       "Turn one of a set's lighting presets to another hour, or light all of its lamps or its neon",
       {kSetArgument,
        kLightingArgument,
        {"hour", Type::Number, "From 0 to 24. The key, the sky and what they light follow it"},
        {"lamps", Type::Flag, "Light every lamp, warm and close"},
        {"neon", Type::Flag, "Light every neon sign, in a full colour that reaches far"},
        {"current", Type::Flag, "Make it the lighting that the set is shown in"},
        kHashArgument},
       relightSet,
       Effect::Edits},
  };
}

}  // namespace backlot::tools
