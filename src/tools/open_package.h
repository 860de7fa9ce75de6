// A package as tools take it in and give it back.
#pragma once

#include "prop/package.h"
#include "prop/water.h"
#include "tools/tool.h"

namespace backlot::tools {

inline constexpr Argument kPackageArgument{"package", Type::Text, "A package's folder", true};

/// The folder, whether that or its prop.json was named. An Error when it is no package.
Path packageFolder(const Field& field);

/// In order, at any depth, but not inside a package or a hidden folder.
std::vector<Path> pathsUnder(const Path& folder, bool (*isWanted)(const Path&));

/// The bytes of its prop.json, or none. An Error when `hash` is given and is no longer theirs.
std::string definitionBytes(const Path& folder, const Field& hash = {});

/// "62.5 kg", or "4280 t".
std::string massInWords(float massKg);

/// From the arguments of `float_prop`.
prop::Tank tankOf(const Field& arguments);

/// Has it written, unless its prop.json is no longer `bytesRead`. Those are kept in `.history`. The files that it
/// had and has no longer are removed.
void savePackage(Answer& answer, const Path& folder, const prop::Package& package, const std::string& bytesRead);

}  // namespace backlot::tools
