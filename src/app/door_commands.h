// The commands that open the other doors: `studio` and `mcp`.
#pragma once

#include <CLI/App.hpp>

#include "app/console.h"
#include "app/request.h"

namespace backlot::app {

void addDoorCommands(CLI::App& parent, Request& request, const Console& console);

}  // namespace backlot::app
