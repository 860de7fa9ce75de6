// The tools that change a project's kits.
#include <fmt/core.h>

#include "tools/open_set.h"
#include "tools/own_kit.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

Answer savePiece(Context& context, const Field& arguments) {
  OpenKit kit(context, arguments);
  for (const auto& [slot, colors] : arguments["palette"].members()) kit.json["palette"][slot] = colors.json();
  const std::string id = arguments["piece"]["id"].slug();
  if (kit.piece(id) && !arguments["replace"].flag()) {
    throw Error("piece.exists",
                fmt::format("{}.{} is there already; give another id, or ask to replace it", kit.id, id));
  }
  Answer answer = kit.save(context, arguments["piece"]);
  answer.summary = fmt::format("Saved {}.{}", kit.id, id);
  return answer;
}

Answer reviseKit(Context& context, const Field& arguments) {
  context.project.requireExists();
  const std::string id = "kit." + lastPart(arguments["kit"].text());
  const project::Document* read = kitDocument(context.library, id);
  if (read == nullptr) arguments["kit"].failUnknown("kit", id, keysOf(context.library.catalog().kits()));
  requireHash(*read, arguments["hash"]);
  Answer answer = keepKit(context, read, id, project::patched(read->root.json(), arguments["patch"]));
  answer.summary = "Revised " + id;
  return answer;
}

}  // namespace

std::vector<Tool> kitTools() {
  return {
      {"save_piece",
       "Keep a recipe in one of the project's kits, which is made the first time",
       {{"piece", Type::Object, "The recipe", true},
        {"kit", Type::Text, "The kit's id; kit.own by default"},
        {"palette", Type::Object, "Colours for slots that the recipe brings"},
        {"replace", Type::Flag, "Write over a piece of this id"},
        kHashArgument},
       savePiece,
       Effect::Edits},
      {"revise_kit",
       "Edit a kit with a JSON Patch. A library kit is first copied into the project",
       {{"kit", Type::Text, "The kit's id", true}, {"patch", Type::List, "RFC 6902 operations", true}, kHashArgument},
       reviseKit,
       Effect::Edits},
  };
}

}  // namespace backlot::tools
