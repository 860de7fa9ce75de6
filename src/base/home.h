// Where this Backlot's own files are, whether it is installed or runs from a checkout.
#pragma once

#include "base/files.h"

namespace backlot {

/// What holds the running code: the program, or the shared library.
const Path& codeFile();

/// The `backlot` command of this installation.
Path programFile();

/// Holds `library`, `schemas` and `studio/dist`: `../share/backlot` from the code, or else the checkout that built it.
const Path& homeFolder();

/// `~/.cache/backlot`, which need not be there.
Path userCacheFolder();

/// Differs between any two builds that differ.
const std::string& buildDigest();

}  // namespace backlot
