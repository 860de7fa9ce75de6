// What the page draws from: scenes, pictures and frames. A view changes nothing; every change is a tool's.
#pragma once

#include "studio/packet.h"
#include "tools/tool.h"

namespace backlot::studio {

using tools::Context;

/// A set's scene, its document without its recipes, and what to cut away.
Packet setView(Context& context, const Field& arguments);

/// Every piece by its kit, and all that a menu can offer.
Packet libraryView(Context& context, const Field& arguments);
/// A small picture of a `piece`, a `recipe`, a `set`, a `film` or a `prop`, kept in the project's cache. A piece may
/// be given the `style` and the `palette` of the set that it is for.
Packet thumbnail(Context& context, const Field& arguments);

/// A piece's recipe, in a form that builds alike in `kit`.
Packet recipeView(Context& context, const Field& arguments);
/// A `recipe` that is not saved, built as if it were in `kit`, with the solids of one `part` apart.
Packet pieceView(Context& context, const Field& arguments);

/// A package's LODs, source and mannequins, under a `tuning` that is not saved.
Packet propView(Context& context, const Field& arguments);
/// Every step of its water test.
Packet floatView(Context& context, const Field& arguments);

/// A film's scene and camera at a `frame`.
Packet momentView(Context& context, const Field& arguments);

}  // namespace backlot::studio
