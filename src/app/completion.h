// What could come next on a command line, for a shell's Tab key.
#pragma once

#include "base/text.h"

namespace CLI {
class App;
}

namespace backlot::app {

/// `typed` is what follows `backlot`, ending with the word in hand, which may be empty. None means a file's name.
Names completionsOf(const CLI::App& top, const Names& typed);

}  // namespace backlot::app
