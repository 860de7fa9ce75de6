// The tools that change a project's kits.
#include <fmt/core.h>

#include "tools/open_set.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

/// Not named for the project, whose name might be a library kit's and would then hide it.
constexpr const char* kOwnKit = "own";

const project::Document* kitDocument(project::Library& library, const std::string& id) {
  const std::vector<project::Document>& kits = library.kitDocuments();
  const auto found = std::find_if(kits.rbegin(), kits.rend(),
                                  [&](const project::Document& one) { return one.root["id"].text("") == id; });
  return found == kits.rend() ? nullptr : &*found;
}

/// Builds every piece of the kit as revised, then has it written: in place, or as the project's copy of a library kit.
Answer keep(Context& context, const project::Document* read, const std::string& id, const Json& revised) {
  const Path path =
      read != nullptr && !read->isShipped ? read->path : context.project.pathOf(project::kKit, lastPart(id));
  const Field root(revised, path.string() + " as changed");
  if (root["id"].text() != id) root["id"].fail("cannot change, since sets and patterns name pieces by it");
  std::vector<Field> kits;
  for (const project::Document& kit : context.library.kitDocuments()) kits.push_back(&kit == read ? root : kit.root);
  if (read == nullptr) kits.push_back(root);
  const kit::Catalog catalog(kits);
  for (const kit::Entry& entry : catalog.kits().at(id).pieces) {
    kit::Palette palette;
    catalog.completePalette(palette, entry.ref, Dice());
    kit::buildPiece({entry.ref}, catalog.recipes(), context.project.assets());
  }

  Answer answer{{{"kit", id}, {"path", path.string()}, {"hash", project::hashOnceWritten(revised)}}};
  if (read != nullptr && !read->isShipped) {
    answer.change.revise(*read, revised);
  } else {
    answer.change.create(path, revised);
  }
  if (read != nullptr && read->isShipped) {
    answer.warnings.push_back(
        {"kit.copied", id, fmt::format("{} now hides the library's {} in this project", path.string(), id)});
  }
  return answer;
}

Answer savePiece(Context& context, const Field& arguments) {
  context.project.requireExists();
  const std::string name = Field(lastPart(arguments["kit"].text(kOwnKit)), arguments["kit"].where()).slug();
  const std::string id = "kit." + name;
  const project::Document* read = kitDocument(context.library, id);
  if (read != nullptr) requireHash(*read, arguments["hash"]);
  Json kit = read != nullptr ? read->root.json()
                             : Json{{"version", kFormatVersion}, {"id", id}, {"name", name}, {"shelf", "interior"}};
  for (const auto& [slot, colors] : arguments["palette"].members()) kit["palette"][slot] = colors.json();

  const Field piece = arguments["piece"];
  const std::string ref = id + "." + piece["id"].slug();
  const std::vector<Field> pieces = read != nullptr ? read->root["pieces"].items() : std::vector<Field>();
  const auto old =
      std::ranges::find_if(pieces, [&](const Field& one) { return one["id"].text() == piece["id"].text(); });
  if (old != pieces.end() && !arguments["replace"].flag()) {
    throw Error("piece.exists", fmt::format("{} is there already; give another id, or ask to replace it", ref));
  }
  kit["pieces"][old - pieces.begin()] = piece.json();

  Answer answer = keep(context, read, id, kit);
  answer.data["piece"] = ref;
  answer.summary = "Saved " + ref;
  return answer;
}

Answer reviseKit(Context& context, const Field& arguments) {
  context.project.requireExists();
  const std::string id = "kit." + lastPart(arguments["kit"].text());
  const project::Document* read = kitDocument(context.library, id);
  if (read == nullptr) arguments["kit"].failUnknown("kit", id, keysOf(context.library.catalog().kits()));
  requireHash(*read, arguments["hash"]);
  Answer answer = keep(context, read, id, project::patched(read->root.json(), arguments["patch"]));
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
       savePiece},
      {"revise_kit",
       "Edit a kit with a JSON Patch. A library kit is first copied into the project",
       {{"kit", Type::Text, "The kit's id", true}, {"patch", Type::List, "RFC 6902 operations", true}, kHashArgument},
       reviseKit},
  };
}

}  // namespace backlot::tools
