// The tool that reads any document.
#include <fmt/core.h>

#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

using project::Document;

/// With the name of its schema.
std::pair<Document, std::string> find(const Context& context, const Field& field) {
  const project::Project& project = context.project;
  const std::string id = field.text();
  if (id == "project") {
    project.requireExists();
    return {project::loadDocument(project.manifest()), id};
  }
  Names sorts{"project"};
  for (const project::Sort& sort : project::kSorts) {
    sorts.push_back(fmt::format("{}.NAME", sort.name));
    if (!id.starts_with(fmt::format("{}.", sort.name))) continue;
    // A kit or a pattern is known by the id inside it, whatever its file is called.
    std::vector<Document> all =
        sort.name == "kit" || sort.name == "pattern" ? project.all(sort) : std::vector<Document>();
    const auto found =
        std::find_if(all.rbegin(), all.rend(), [&](const Document& one) { return one.root["id"].text("") == id; });
    return {found != all.rend() ? *found : context.named(sort, {lastPart(id), ""}), std::string(sort.name)};
  }
  for (const project::Sort& sort : project::kSorts) {
    if (id == slugOf(id) && project.has(sort, id)) return {context.named(sort, field), std::string(sort.name)};
  }
  field.fail(fmt::format("\"{}\" names no document; use one of: {}", id, joined(sorts)));
}

Json partOf(const Document& document, const Field& pointer) {
  try {
    return document.root.json().at(Json::json_pointer(pointer.text("")));
  } catch (const Json::exception&) {
    pointer.fail(fmt::format(R"({} has nothing at "{}"; a pointer is like "/elements/0")", document.path.string(),
                             pointer.text("")));
  }
}

Answer readDocument(Context& context, const Field& arguments) {
  const auto [document, sort] = find(context, arguments["document"]);
  const Json part = partOf(document, arguments["pointer"]);
  const Document schema = project::schemaOf(sort);
  Answer answer{{{"document", arguments["document"].text()},
                 {"path", document.path.string()},
                 {"hash", document.hash},
                 {"inLibrary", document.isShipped},
                 {"value", part},
                 {"schemaPath", schema.path.string()}},
                formatJson(part)};
  if (!arguments["noSchema"].flag()) answer.data["schema"] = project::selfContained(schema);
  return answer;
}

}  // namespace

std::vector<Tool> documentTools() {
  return {{"read_document",
           "Read a document or a part of one, with its hash and its schema",
           {{"document", Type::Text,
             "set.NAME, film.NAME, kit.NAME, pattern.set.NAME, kinds.NAME, style.NAME, words.english or project", true},
            {"pointer", Type::Text, "A JSON Pointer to a part, such as /elements/0"},
            {"noSchema", Type::Flag, "Leave the schema out of the answer"},
            kProposalArgument},
           readDocument}};
}

}  // namespace backlot::tools
