#include "tools/own_kit.h"

#include <fmt/core.h>

#include "tools/open_set.h"

namespace backlot::tools {
namespace {

/// Not named for the project, whose name might be a library kit's and would then hide it.
constexpr const char* kOwnKit = "own";

}  // namespace

const project::Document* kitDocument(project::Library& library, const std::string& id) {
  const std::vector<project::Document>& kits = library.kitDocuments();
  const auto found = std::find_if(kits.rbegin(), kits.rend(),
                                  [&](const project::Document& one) { return one.root["id"].text("") == id; });
  return found == kits.rend() ? nullptr : &*found;
}

Answer keepKit(Context& context, const project::Document* read, const std::string& id, const Json& revised,
               const std::string& only, const Assets& assets) {
  const Path path =
      read != nullptr && !read->isShipped ? read->path : context.project.pathOf(project::kKit, lastPart(id));
  const Field root(revised, path.string() + " as changed");
  if (root["id"].text() != id) root["id"].fail("cannot change, since sets and patterns name pieces by it");
  std::vector<Field> kits;
  for (const project::Document& kit : context.library.kitDocuments()) kits.push_back(&kit == read ? root : kit.root);
  if (read == nullptr) kits.push_back(root);
  const kit::Catalog catalog(kits);
  const AssetSource stored = context.project.assets();
  const AssetSource source = [&](const std::string& name) {
    return assets.contains(name) ? assets.at(name) : stored(name);
  };
  for (const kit::Entry& entry : catalog.kits().at(id).pieces) {
    if (!only.empty() && std::ranges::count(catalog.recipes().family(entry.ref), only, &kit::Recipe::ref) == 0)
      continue;
    kit::Palette palette;
    catalog.completePalette(palette, entry.ref, Dice());
    kit::buildPiece({entry.ref}, catalog.recipes(), source);
  }

  Answer answer{{{"kit", id}, {"path", path.string()}, {"hash", project::hashOnceWritten(revised)}}};
  // They land before the kit that names them.
  for (const auto& [name, bytes] : assets) answer.change.store(context.project.root() / "assets" / name, bytes);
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

OpenKit::OpenKit(Context& context, const Field& arguments)
    : id("kit." + Field(lastPart(arguments["kit"].text(kOwnKit)), arguments["kit"].where()).slug()),
      read(kitDocument(context.library, id)) {
  context.project.requireExists();
  if (read != nullptr) requireHash(*read, arguments["hash"]);
  json = read != nullptr ? read->root.json()
                         : Json{{"version", kFormatVersion}, {"id", id}, {"name", lastPart(id)}, {"shelf", "interior"}};
}

Field OpenKit::piece(const std::string& pieceId) const {
  for (const Field& one : read != nullptr ? read->root["pieces"].items() : std::vector<Field>()) {
    if (one["id"].text() == pieceId) return one;
  }
  return {};
}

Answer OpenKit::save(Context& context, const Field& recipe, const Assets& assets) {
  const std::string ref = id + "." + recipe["id"].slug();
  Json& pieces = json["pieces"];
  const auto old =
      std::find_if(pieces.begin(), pieces.end(), [&](const Json& one) { return one["id"] == recipe["id"].text(); });
  pieces[std::distance(pieces.begin(), old)] = recipe.json();
  Answer answer = keepKit(context, read, id, json, ref, assets);
  answer.data["piece"] = ref;
  return answer;
}

}  // namespace backlot::tools
