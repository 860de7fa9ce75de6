// What can be wrong with a piece. docs/library.md lists the rules.
#pragma once

#include "base/error.h"
#include "kit/catalog.h"

namespace backlot::check {

/// Each fault once, at the first params that show it. Subjects are `ref`.
Warnings faultsOfPiece(const std::string& ref, const kit::Catalog& catalog, const AssetSource& assets);

}  // namespace backlot::check
