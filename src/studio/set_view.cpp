// The view of a set.
#include "set/cutaway.h"
#include "set/lamps.h"
#include "set/set_scene.h"
#include "studio/views.h"
#include "tools/open_set.h"

namespace backlot::studio {

Packet setView(Context& context, const Field& arguments) {
  Warnings warnings;
  const tools::OpenSet open = tools::openSet(context, arguments["set"], warnings);
  const set::Set& set = open.set;
  set::PieceStore store(set.recipes, context.assets());
  const set::Layout layout(set, store);
  Packet packet;
  packet.addScene(set::sceneOf(set, set.preset(), store, {.isExport = true}), arguments["had"]);
  Json document = set::toJson(set);
  for (const char* bulky : {"pieces", "brief", "theme", "views", "marks"}) document.erase(bulky);
  packet.data.update({{"hash", open.document.hash}, {"set", std::move(document)}, {"cutaways", Json::array()}});
  for (const set::Cutaway& one : set::cutawaysOf(layout))
    packet.data["cutaways"].push_back(
        {{"outward", backlot::toJson(one.outward)}, {"beyondM", one.beyondM}, {"ids", one.ids}});
  for (const std::string& ref : set.recipes.refs()) {
    const kit::Recipe& recipe = set.recipes.at(ref);
    Json& piece = packet.data["pieces"][ref] = {{"name", recipe.name},
                                                {"label", recipe.label},
                                                {"isALamp", set::isALamp(recipe, set.recipes)},
                                                {"params", Json::array()}};
    for (const kit::Param& one : recipe.params)
      piece["params"].push_back({{"name", one.name},
                                 {"default", backlot::toJson(one.fallback)},
                                 {"min", backlot::toJson(one.least)},
                                 {"max", backlot::toJson(one.most)}});
  }
  return packet;
}

}  // namespace backlot::studio
