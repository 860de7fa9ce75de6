#include "mcp/toolbox.h"

#include <fmt/core.h>

#include "mcp/paging.h"
#include "mcp/pictures.h"
#include "tools/envelope.h"

namespace backlot::mcp {
namespace {

using tools::Effect;
using tools::Tool;
using tools::Type;

constexpr int kMostId = std::numeric_limits<int>::max();

bool canBeSlow(const Tool& tool) {
  return tool.effect == Effect::Renders ||
         contains(Names{"make", "read_script", "prepare_prop", "check_film", "check_library"}, tool.name);
}

const std::vector<Tool>& offered() {
  static const std::vector<Tool> kTools = [] {
    constexpr tools::Argument kJob{"job", Type::Whole, "Its number", true};
    std::vector<Tool> all = tools::registry();
    for (Tool& tool : all) {
      if (canBeSlow(tool))
        tool.arguments.push_back({"background", Type::Flag, "Answer at once with a job, for job_status to ask after"});
    }
    all.push_back(
        {"job_status",
         "Say how far a background job has come, and give its answer when it is over",
         {kJob, {"waitS", Type::Number, "Wait up to this long for it to end; 0 by default, and at most 50"}}});
    all.push_back(
        {"cancel_job", "Stop a background job. Frames that it has drawn are kept", {kJob}, nullptr, Effect::Renders});
    all.push_back({"read_more",
                   "Read on in an answer that was cut short, from an item of its `more`",
                   {{"answer", Type::Whole, "The number that the answer gave", true},
                    {"pointer", Type::Text, "The part to read, such as /data/elements", true},
                    {"from", Type::Whole, "The item to start at; 0 by default"}}});
    return all;
  }();
  return kTools;
}

std::string titleOf(const Tool& tool) {
  std::string title(tool.name);
  std::ranges::replace(title, '_', ' ');
  title.front() = static_cast<char>(std::toupper(title.front()));
  return title;
}

Json resultOf(const Json& structured, Json pictures = Json::array()) {
  pictures.insert(pictures.begin(), Json{{"type", "text"}, {"text", tools::lineOf(structured)}});
  return {{"content", std::move(pictures)}, {"structuredContent", structured}, {"isError", structured["ok"] != true}};
}

}  // namespace

Json Toolbox::listing() {
  static const Json kEnvelope = Json::parse(R"({"type": "object", "required": ["ok"], "properties": {
    "ok": {"type": "boolean"}, "summary": {"type": "string"}, "data": {"type": "object"}, "warnings": {"type": "array"},
    "error": {"type": "object"}, "answer": {"type": "integer"}, "more": {"type": "array"}}})");
  Json list = Json::array();
  for (const Tool& tool : offered()) {
    // An edit can be undone, but a picture or a model is written over whatever is at its path.
    list.push_back({{"name", tool.name},
                    {"title", titleOf(tool)},
                    {"description", tool.description},
                    {"inputSchema", tools::schemaOf(tool)},
                    {"outputSchema", kEnvelope},
                    {"annotations",
                     {{"readOnlyHint", tool.effect == Effect::Reads},
                      {"destructiveHint", tool.effect != Effect::Reads},
                      {"idempotentHint", tool.effect == Effect::Reads || tool.effect == Effect::Renders},
                      {"openWorldHint", false}}}});
  }
  return list;
}

const Tool* Toolbox::find(const std::string& name) {
  const auto found = std::ranges::find(offered(), name, &Tool::name);
  return found == offered().end() ? nullptr : &*found;
}

Json Toolbox::shown(const Json& envelope, Json pictures) {
  constexpr size_t kLongestSummary = 400;
  constexpr int kMostKept = 20;
  Json whole = envelope;
  // A long one only says again what the data does.
  if (const std::string summary = whole.value("summary", ""); summary.size() > kLongestSummary) {
    whole["summary"] = summary.substr(0, summary.find('\n'));
    if (summary.find('\n') > kLongestSummary || summary.find('\n') < 8) whole.erase("summary");
  }
  Json more = Json::array();
  Json page = pageOf(whole, "", 0, more);
  if (!more.empty()) {
    const std::scoped_lock lock(mutex_);
    longAnswers_[++lastAnswer_] = std::move(whole);
    longAnswers_.erase(lastAnswer_ - kMostKept);
    page.update({{"answer", lastAnswer_}, {"more", std::move(more)}});
  }
  return resultOf(page, std::move(pictures));
}

Json Toolbox::readMore(const Field& arguments) {
  const std::scoped_lock lock(mutex_);
  const auto kept = longAnswers_.find(arguments["answer"].wholeIn(1, kMostId));
  if (kept == longAnswers_.end())
    arguments["answer"].fail("is not one of the last 20 long answers; make its call again");
  const std::string pointer = arguments["pointer"].text();
  Json more = Json::array();
  try {
    Json value =
        pageOf(kept->second.at(Json::json_pointer(pointer)), pointer, arguments["from"].wholeIn(0, kMostId, 0), more);
    return resultOf({{"ok", true}, {"data", {{"value", std::move(value)}}}, {"answer", kept->first}, {"more", more}});
  } catch (const Json::exception&) {
    arguments["pointer"].fail("names nothing in that answer");
  }
}

Json Toolbox::jobStatus(const Field& arguments, const Progress& progress) {
  const int id = arguments["job"].wholeIn(1, kMostId);
  const auto deadline =
      std::chrono::steady_clock::now() + std::chrono::duration<float>(arguments["waitS"].numberIn(0, 50, 0));
  Json status = jobs_.status(id);
  while (!status.contains("answer") && std::chrono::steady_clock::now() < deadline) {
    progress(status["stage"].get<std::string>(), status["done"]);
    status = jobs_.status(id, std::chrono::milliseconds(250));
  }
  Json envelope = status.value("answer", Json{{"ok", true}});
  Json pictures = picturesIn(envelope);
  status.erase("answer");
  envelope["data"].update(status);
  return shown(envelope, std::move(pictures));
}

Json Toolbox::call(const Tool& tool, Json arguments, const std::string& by, const Progress& progress) try {
  const Field given(arguments, std::string(tool.name));
  if (tool.name == "read_more") return readMore(given);
  if (tool.name == "cancel_job") jobs_.cancel(given["job"].wholeIn(1, kMostId));
  if (tool.run == nullptr) return jobStatus(given, progress);
  if (canBeSlow(tool)) arguments.erase("background");
  const auto work = [this, &tool, arguments, by](const Progress& own) {
    return desk_.call(tool.name, arguments, by, own);
  };
  if (canBeSlow(tool) && given["background"].flag())
    return resultOf({{"ok", true}, {"data", jobs_.status(jobs_.start(std::string(tool.name), work))}});
  const Json envelope = work(progress);
  return shown(envelope, picturesIn(envelope));
} catch (const std::exception&) {
  return resultOf(tools::envelopeOf(tools::currentError()));
}

}  // namespace backlot::mcp
