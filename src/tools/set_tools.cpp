// The tools that check or change a set that is there.
#include <fmt/core.h>

#include "set/edit.h"
#include "set/handling.h"
#include "set/rules.h"
#include "set/set_scene.h"
#include "tools/open_set.h"
#include "tools/resurfacing.h"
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

/// What the arguments say wins over `rule`.
set::Thing thingFor(const Field& arguments, Json rule, const set::Set& set, const kit::Catalog& catalog) {
  rule.update(arguments.json());
  for (const char* key : {"set", "hash", "drop"}) rule.erase(key);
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

set::Solved withPiece(const set::Set& set, const Field& arguments, Context& context) {
  const kit::Catalog& catalog = context.library.catalog();
  const std::vector<Json> rules =
      arguments["drop"]
          ? set::rulesNear(arguments["drop"].vec3(), catalog.recipes().at(catalog.resolve(arguments["piece"])), set,
                           context.assets())
          : std::vector<Json>(1, Json::object());
  for (size_t i = 0;; ++i) {
    try {
      return set::withThing(set, thingFor(arguments, rules[i], set, catalog), catalog, context.assets());
    } catch (const Error& error) {
      if (error.code() != "set.no_room" || i + 1 == rules.size()) throw;
    }
  }
}

Answer addPiece(Context& context, const Field& arguments) {
  Answer answer;
  const OpenSet open = openSet(context, arguments["set"], answer.warnings, arguments["hash"]);
  set::Solved solved = withPiece(open.set, arguments, context);
  append(answer.warnings, std::move(solved.warnings));
  keepSet(answer, open, solved.set);

  set::PieceStore store(solved.set.recipes, context.project.assets());
  Names ids;
  for (const set::Element& added : std::span(solved.set.elements).subspan(open.set.elements.size())) {
    answer.data["elements"].push_back(elementAnswer(added, store));
    ids.push_back(added.id);
  }
  answer.summary = fmt::format("Added {} to {}", joined(ids), open.set.id);
  return answer;
}

Answer moveElements(Context& context, const Field& arguments) {
  Answer answer;
  const OpenSet open = openSet(context, arguments["set"], answer.warnings, arguments["hash"]);
  Names known;
  for (const set::Element& element : open.set.elements) {
    if (!element.isShell()) known.push_back(element.id);
  }
  std::vector<set::Move> moves;
  for (const Field& one : arguments["moves"].items(1, set::Set::kMostElements)) {
    one.allowOnly("element originM byM yawDeg scale");
    set::Move move{.element = one["element"].text(), .isACopy = arguments["copy"].flag()};
    if (!contains(known, move.element)) one["element"].failUnknown("element that can move", move.element, known);
    if (std::ranges::count(moves, move.element, &set::Move::element) > 0) one["element"].fail("is moved twice");
    const set::Element& old = *open.set.element(move.element);
    move.originM = (one["originM"] ? one["originM"].vec3() : old.originM) + (one["byM"] ? one["byM"].vec3() : Vec3(0));
    if (largest(glm::abs(*move.originM)) > 1000) one.fail("would be more than a kilometre away");
    move.yawDeg = one["yawDeg"].number(old.yawDeg);
    move.scale = one["scale"].numberIn(0.01F, 100, old.scale);
    moves.push_back(std::move(move));
  }
  set::Handled result = set::handled(open.set, moves, !arguments["free"].flag(), context.assets());
  append(answer.warnings, std::move(result.warnings));
  keepSet(answer, open, result.set);
  set::PieceStore store(result.set.recipes, context.assets());
  for (const std::string& id : result.ids)
    answer.data["elements"].push_back(elementAnswer(*result.set.element(id), store));
  answer.summary =
      fmt::format("{} {} in {}", arguments["copy"].flag() ? "Made" : "Moved",
                  result.ids.size() > 3 ? counted(result.ids.size(), "element") : joined(result.ids), open.set.id);
  return answer;
}

Answer resurfaceSet(Context& context, const Field& arguments) {
  Answer answer;
  const OpenSet open = openSet(context, arguments["set"], answer.warnings, arguments["hash"]);
  const kit::Catalog& catalog = context.library.catalog();
  const set::Set set = resurfaced(open.set, arguments["piece"], catalog);
  append(answer.warnings, faultsOf(set, context));
  keepSet(answer, open, set);
  const kit::Recipe& recipe = catalog.recipes().at(catalog.resolve(arguments["piece"]));
  answer.data["surface"] = surfaceOf(recipe);
  answer.summary = fmt::format("Changed the {} of {} to {}", surfaceOf(recipe), set.id, recipe.name);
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
  keepSet(answer, open, set);
  answer.summary = "Revised " + set.id;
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
        {"drop", Type::List, "[x, y, z] to let it go at: it takes the nearest place that suits it"},
        {"facing", Type::Text, "An element to turn to, or front, centre, away or any"},
        {"yawDeg", Type::Number, "Its turn; at 90 it faces +X"},
        {"heightM", Type::Number, "Of its middle, on a wall or in the air"},
        {"params", Type::Object, "Values for the piece's params"},
        {"poseDeg", Type::Object, "The turn of each of its joints"},
        {"tint", Type::Text, "A colour, #rrggbb, that multiplies its own"},
        {"label", Type::Text, "What its lettering says"},
        kHashArgument},
       addPiece,
       Effect::Edits},
      {"move_elements",
       "Move, turn, scale or copy elements to exact places. What stands on them goes too, and each comes to rest",
       {kSetArgument,
        {"moves", Type::List,
         R"(Each {"element": ID} with any of "originM" or "byM" as [x, y, z], "yawDeg" and "scale")", true},
        {"copy", Type::Flag, "Leave them where they are, and put copies there"},
        {"free", Type::Flag, "Leave each just where it is put, not on the floor, the table or the wall there"},
        kHashArgument},
       moveElements,
       Effect::Edits},
      {"resurface_set",
       "Make a set's walls, floor or ceiling of another piece",
       {kSetArgument,
        {"piece", Type::Text, "A wall, a floor or a ceiling, such as brick_wall or parquet_floor", true},
        kHashArgument},
       resurfaceSet,
       Effect::Edits},
      {"revise_set",
       "Edit a set with a JSON Patch. The result must open; what is wrong with its layout comes back as warnings",
       {kSetArgument, {"patch", Type::List, "RFC 6902 operations", true}, kHashArgument},
       reviseSet,
       Effect::Edits},
  };
}

}  // namespace backlot::tools
