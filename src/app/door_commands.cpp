#include "app/door_commands.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <iostream>
#include <thread>

#include "base/environment.h"
#include "base/process.h"
#include "mcp/server.h"
#include "studio/server.h"
#include "tools/registry.h"

namespace backlot::app {
namespace {

/// Makes it the current folder, so that every relative path starts there. One that is missing or empty is started.
void enter(const Path& folder, bool mayStart) {
  if (mayStart && (!std::filesystem::exists(folder) || std::filesystem::is_empty(folder)))
    tools::call(tools::toolNamed("init_project"), ".", {{"folder", folder.string()}});
  if (!std::filesystem::is_directory(folder)) project::Project(folder).requireExists();
  std::filesystem::current_path(folder);
}

void openInABrowser(const std::string& address) {
  if (environmentVariable("DISPLAY").empty() && environmentVariable("WAYLAND_DISPLAY").empty()) return;
  std::thread([address] {
    try {
      Process({"xdg-open", address}).finish();
    } catch (const std::system_error&) {
      return;  // The address has been printed.
    }
  }).detach();
}

void addStudio(CLI::App& parent, Request& request, const Console& console) {
  CLI::App* app = parent.add_subcommand("studio", "Open the project in a browser");
  app->footer("Examples:\n  backlot -C my-show studio\n  backlot studio --port 5191 --read-only");
  const auto options = std::make_shared<studio::Options>();
  app->add_option("--port", options->port, "5190 by default; 0 takes any that is free")
      ->check(CLI::Range(0, 65535).description(""))
      ->type_name("N");
  app->add_flag("--read-only", options->isReadOnly, "Change nothing, and write no file");
  const CLI::Option* staysShut = app->add_flag("--no-open")->description("Print the address, and start no browser");
  app->callback([&, options, staysShut] {
    request.serve = [&, options, staysShut] {
      enter(request.project, !options->isReadOnly);
      studio::serve(*options, [&](const std::string& address, bool wasRunning) {
        console.show({{{"url", address}, {"alreadyRunning", wasRunning}},
                      fmt::format("Studio is {} {}{}", wasRunning ? "already running at" : "at", address,
                                  wasRunning ? "" : "\nCtrl+C stops it.")});
        console.out.flush();
        if (console.isTerminal && !console.wantsJson && !wasRunning && staysShut->count() == 0) openInABrowser(address);
      });
    };
  });
}

}  // namespace

void addDoorCommands(CLI::App& parent, Request& request, const Console& console) {
  addStudio(parent, request, console);
  parent
      .add_subcommand("mcp", "Serve every tool to an agent, by the Model Context Protocol on standard input and output")
      ->footer("Examples:\n  backlot -C my-show mcp")
      ->callback([&] {
        request.serve = [&] {
          enter(request.project, true);
          mcp::serve(".", BACKLOT_VERSION, std::cin, console.out);
        };
      });
}

}  // namespace backlot::app
