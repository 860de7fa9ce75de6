#include "app/command_line.h"

#include <fmt/core.h>
#include <tbb/global_control.h>

#include <CLI/CLI.hpp>

#include "app/commands.h"
#include "app/completion.h"
#include "app/door_commands.h"
#include "app/interruption.h"
#include "tools/envelope.h"
#include "tools/registry.h"

namespace backlot::app {
namespace {

using tools::Type;

constexpr int kRefused = 1;
constexpr int kWrongUsage = 2;

std::string optionNameOf(std::string_view name) {
  std::string option = name == "out" ? "-o,--" : "--";
  for (const unsigned char c : name)
    option += std::isupper(c) != 0 ? fmt::format("-{:c}", std::tolower(c)) : std::string(1, static_cast<char>(c));
  return option;
}

/// JSON as typed, or `@FILE`.
Json jsonFrom(const std::string& text, std::string_view name) {
  return text.starts_with('@') ? Field::load(text.substr(1)).json() : parseJson(text, std::string(name));
}

/// So that a message shows a whole number as it was typed.
Json toNumber(double number) {
  return std::abs(number) < 1e15 && number == std::trunc(number) ? Json(static_cast<int64_t>(number)) : Json(number);
}

Json valueOf(const tools::Argument& argument, const CLI::Option& option) {
  switch (argument.type) {
    case Type::Text: return joined(option.results(), " ");
    case Type::Texts: return option.results();
    case Type::Flag: return option.as<bool>();
    case Type::Switch: return option.results().back() == "on";
    case Type::Whole:
    case Type::Number: return toNumber(option.as<double>());
    default: return jsonFrom(option.results().back(), argument.name);
  }
}

CLI::Option* addOption(CLI::App& app, const tools::Argument& argument, bool isPositional) {
  static constexpr std::array<Named<Type>, 6> kHints{{{"N", Type::Whole},
                                                      {"JSON", Type::Any},
                                                      {"on|off", Type::Switch},
                                                      {"NUMBER", Type::Number},
                                                      {"JSON|@FILE", Type::Object},
                                                      {"JSON|@FILE", Type::List}}};
  const std::string name = isPositional ? std::string(argument.name) : optionNameOf(argument.name);
  const std::string description(argument.description);
  if (argument.type == Type::Flag) return app.add_flag(name, description);
  CLI::Option* option = app.add_option(name, description)->required(argument.isRequired);
  const std::string hint = nameIn(kHints, argument.type);
  option->type_name(hint.empty() ? "TEXT" : hint);
  // Words need no quotes.
  if (argument.type == Type::Texts || argument.name == "words")
    option->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
  if (argument.type == Type::Whole || argument.type == Type::Number)
    option->check(CLI::Validator(CLI::Number).description(""));
  if (argument.type == Type::Switch) option->check(CLI::IsMember({"on", "off"}).description(""));
  return option;
}

std::string footerOf(const std::vector<std::string_view>& examples) {
  std::string footer = "Examples:";
  for (const std::string_view example : examples) footer += fmt::format("\n  backlot {}", example);
  return footer;
}

void addCommand(CLI::App& parent, const Command& command, Request& request) {
  const tools::Tool& tool = tools::toolNamed(command.tool);
  CLI::App* app = parent.add_subcommand(std::string(command.name), std::string(tool.description));
  app->footer(footerOf(command.examples));
  std::vector<const CLI::Option*> options;
  for (const tools::Argument& argument : tool.arguments) {
    options.push_back(addOption(*app, argument, std::ranges::count(command.positionals, argument.name) > 0));
  }
  app->callback([&tool, &request, options] {
    Json arguments = Json::object();
    for (size_t i = 0; i < options.size(); ++i) {
      if (options[i]->count() > 0)
        arguments[std::string(tool.arguments[i].name)] = valueOf(tool.arguments[i], *options[i]);
    }
    request.run = [&, arguments](const Progress& progress) {
      return tools::call(tool, request.project, arguments, progress);
    };
  });
}

tools::Answer toolList() {
  tools::Answer answer;
  for (const tools::Tool& tool : tools::registry()) {
    Json entry{{"name", tool.name}, {"description", tool.description}, {"arguments", tools::schemaOf(tool)}};
    if (const auto command = std::ranges::find(commands(), tool.name, &Command::tool); command != commands().end()) {
      entry["command"] = {
          {"name", fmt::format("{}{}{}", command->group, command->group.empty() ? "" : " ", command->name)},
          {"positionals", command->positionals},
          {"examples", command->examples}};
    }
    answer.data["tools"].push_back(std::move(entry));
    answer.summary += fmt::format("{:<18} {}\n", tool.name, tool.description);
  }
  return answer;
}

void addToolCommand(CLI::App& parent, Request& request) {
  CLI::App* app =
      parent.add_subcommand("tool", "Call any tool with JSON arguments, or list the tools with their schemas");
  app->footer(footerOf({"--json tool", R"(tool add_piece '{"set": "diner", "piece": "jukebox"}')"}));
  const CLI::Option* name = app->add_option("name", "A tool's name")->type_name("TEXT");
  const CLI::Option* arguments = app->add_option("arguments", "An object")->type_name("JSON|@FILE");
  app->callback([&request, name, arguments] {
    request.run = [&, name, arguments](const Progress& progress) {
      if (name->count() == 0) return toolList();
      return tools::call(tools::toolNamed(name->results().back()), request.project,
                         arguments->count() > 0 ? jsonFrom(arguments->results().back(), "arguments") : Json::object(),
                         progress);
    };
  });
}

void declare(CLI::App& app, Request& request, Console& console) {
  app.fallthrough()->require_subcommand(1);
  app.set_version_flag("--version", BACKLOT_VERSION);
  app.add_flag("--json", console.wantsJson, "Answer with one JSON object");
  app.add_option("-C", request.project, "The project's folder; the current one by default")->type_name("DIR");
  app.add_option("--threads", request.threads, "How many to use; all by default")
      ->check(CLI::Range(1, 1024).description(""))
      ->type_name("N");
  std::map<std::string_view, CLI::App*> parents{{"", &app}};
  for (const Command& command : commands()) {
    if (!parents.contains(command.group)) {
      const Group& group = *std::ranges::find(groups(), command.group, &Group::name);
      parents[group.name] =
          app.add_subcommand(std::string(group.name), std::string(group.description))->require_subcommand(1);
    }
    addCommand(*parents.at(command.group), command, request);
  }
  addToolCommand(app, request);
  addDoorCommands(app, request, console);
  app.footer(footerOf(commands().front().examples) + "\n\nEvery command has --help, with examples of its own.");
}

/// CLI11 reports a mistyped command as a missing one.
Error usageError(const CLI::App& top, const CLI::ParseError& error) {
  const CLI::App* app = &top;
  std::string path = "backlot";
  for (; !app->get_subcommands().empty(); app = app->get_subcommands().front())
    path += " " + app->get_subcommands().front()->get_name();
  Names known;
  for (const CLI::App* command : app->get_subcommands(nullptr)) known.push_back(command->get_name());
  const Names extras = top.remaining(true);
  std::string message = error.what();
  if (!known.empty() && dynamic_cast<const CLI::RequiredError*>(&error) != nullptr) {
    message = extras.empty() ? "give a command: " + joined(known)
                             : fmt::format("no command \"{}\"{}", extras.front(), suggestion(extras.front(), known));
  }
  return {"usage", fmt::format("{} (see `{} --help`)", message, path)};
}

tools::Answer perform(const Request& request, const Console& console) {
  const Interruption interruption(console);
  ProgressBar bar(console);
  try {
    return request.run([&](std::string_view stage, float done) {
      Interruption::check();
      bar.update(stage, done);
    });
  } catch (const Error&) {
    Interruption::check();  // Ctrl+C also reaches ffmpeg and Chromium, whose end is then no fault of theirs.
    throw;
  }
}

}  // namespace

int runCommandLine(Names arguments, Console console) {
  CLI::App app("Backlot builds a dressed, lit, editable 3D set from a description.", "backlot");
  Request request;
  const bool wantsJson = contains(arguments, "--json");
  try {
    declare(app, request, console);
    if (!arguments.empty() && arguments.front() == "--complete") {
      for (const std::string& word : completionsOf(app, {arguments.begin() + 1, arguments.end()}))
        console.out << word << '\n';
      return 0;
    }
    console.wantsJson = wantsJson;  // Known before parsing, which may fail.
    std::ranges::reverse(arguments);
    app.parse(arguments);
    std::optional<tbb::global_control> threads;
    if (request.threads > 0) threads.emplace(tbb::global_control::max_allowed_parallelism, request.threads);
    if (request.serve) {
      request.serve();
      return 0;
    }
    const tools::Answer answer = perform(request, console);
    console.show(answer);
    if (!console.out.flush()) {
      console.err << "error: the work was done, but its answer could not be written to standard output\n";
      return kRefused;
    }

    return answer.failedGate ? kRefused : 0;
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error, console.out, console.err);
    console.show(usageError(app, error));
    return kWrongUsage;
  } catch (const std::exception&) {
    console.show(tools::currentError());
    console.out.flush();
  }
  return kRefused;
}

}  // namespace backlot::app
