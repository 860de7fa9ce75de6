#include "tools/bringing.h"

#include <fmt/core.h>

#include "tools/naming.h"
#include "tools/open_set.h"
#include "tools/own_kit.h"
#include "words/tokens.h"

namespace backlot::tools {

std::vector<Argument> framingArguments() {
  return {{"height", Type::Number, "Scale it to this many metres high"},
          {"units", Type::Text, "The file's: m, cm, mm, in or ft. By default metres, or cm past 60 and mm past 600"},
          {"up", Type::Text, "The file's axis that points up: y (the default), z, x, -y, -z or -x"},
          {"yaw", Type::Number, "Degrees to turn it by, so that its front faces +Z"},
          {"tidy", Type::Flag, "For a scan: cut away the ground under it, and drop loose debris"},
          {"cutGround", Type::Flag, "Only cut away the ground"},
          {"dropDebris", Type::Flag, "Only drop loose debris"},
          {"allow", Type::Texts, "Folders beside its own in which it may name files"}};
}

std::vector<Argument> pieceArguments() {
  return {kThingNameArgument,
          {"id", Type::Text, "The piece's id; by default from `name`, or else from what its file or folder is called"},
          {"kit", Type::Text, "The kit to keep it in; kit.own by default"},
          {"role", Type::Text, "Its role in a set, such as furniture, seat or dressing"},
          {"tags", Type::Texts, "Other names that it answers to"},
          kHashArgument};
}

std::vector<Argument> joinedArguments(std::initializer_list<std::vector<Argument>> lists) {
  std::vector<Argument> all;
  for (const std::vector<Argument>& list : lists) {
    std::ranges::copy_if(list, std::back_inserter(all),
                         [&](const Argument& one) { return std::ranges::count(all, one.name, &Argument::name) == 0; });
  }
  return all;
}

model::ModelFile readModel(const Path& path, const Field& arguments, Warnings& warnings) {
  const Names allowed = arguments["allow"].texts();
  return model::readModelFile(path, {allowed.begin(), allowed.end()}, warnings);
}

scene::Credits creditsFor(const std::string& title, const Field& arguments, scene::Credits own) {
  if (arguments["license"] && arguments["license"].text().find_first_not_of(" \t") == std::string::npos)
    arguments["license"].fail("must name one, such as CC0-1.0 or CC-BY-4.0");
  // A file that credits several things is a new work made of them.
  if (own.size() != 1) own.insert(own.begin(), scene::Credit());
  scene::Credit& credit = own.front();
  if (credit.title.empty()) credit.title = title;
  credit.author = arguments["author"].text(credit.author);
  credit.license = arguments["license"].text(credit.license);
  return own;
}

prop::Use useFor(Context& context, const std::string& name) {
  return prop::useOf(words::asciiOf(name), project::rootsOf(context.project.all(project::kUses)));
}

model::Identity identityFor(Context& context, const Field& arguments, model::Identity base, Warnings& warnings) {
  base.id = idAskedFor(arguments, base.id, warnings);
  base.name = arguments["name"].text(base.name);
  if (base.name.empty()) base.name = base.id;
  base.role = arguments["role"].text(base.role);
  base.on = nameIn(kit::kMounts, (arguments["on"] ? arguments["on"] : Field(base.on, "on")).choice(kit::kMounts));
  base.tags = arguments["tags"].texts();
  for (const std::string& tag : {base.name, useFor(context, base.name).name}) {
    if (!tag.empty() && !contains(base.tags, tag)) base.tags.push_back(tag);
  }
  return base;
}

Answer keepPiece(Context& context, const Field& arguments, const model::FrozenPiece& piece, Warnings warnings) {
  OpenKit kit(context, arguments);
  // A file's own names need not be UTF-8.
  const Field recipe =
      Field::parse(piece.recipe.dump(-1, ' ', false, Json::error_handler_t::replace), "the imported piece");
  const std::string id = recipe["id"].text();
  if (const Field old = kit.piece(id)) {
    if (!old["origin"])
      throw Error("piece.exists", fmt::format("{}.{} is a recipe of your own; give another --id", kit.id, id));
    if (old["origin"].json() != recipe["origin"].json())
      warnings.push_back(
          {"import.replaced", id, fmt::format("{}.{} takes the place of the one that was there", kit.id, id)});
    for (const auto& [name, material] : old["materials"].members()) {
      const std::string slot = fmt::format("{}_{}", id, name);
      const bool isShared = std::ranges::any_of(kit.json["pieces"], [&](const Json& other) {
        return other["id"] != id && other.dump().find("\"@" + slot + "\"") != std::string::npos;
      });
      if (!isShared && kit.json.contains("palette")) kit.json["palette"].erase(slot);
    }
  }
  for (const auto& [slot, colors] : piece.palette.items()) kit.json["palette"][slot] = colors;
  Answer answer = kit.save(context, recipe, piece.assets);
  answer.data["name"] = recipe["name"].json();
  answer.data["credits"] = recipe["credits"].json();
  answer.warnings.insert(answer.warnings.begin(), warnings.begin(), warnings.end());
  answer.summary = fmt::format("{}.{}, \"{}\". {}", kit.id, id, recipe["name"].text(), recipe["description"].text());
  return answer;
}

}  // namespace backlot::tools
