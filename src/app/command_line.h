// The command line's door to the registry.
#pragma once

#include "app/console.h"

namespace backlot::app {

/// `arguments` are without the program's name. Returns 0 when done, 1 when refused, and 2 for wrong usage.
int runCommandLine(Names arguments, Console console);

}  // namespace backlot::app
