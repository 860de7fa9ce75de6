// A set as tools take it in and give it back.
#pragma once

#include "set/document.h"
#include "set/piece_store.h"
#include "tools/tool.h"

namespace backlot::tools {

inline constexpr Argument kSetArgument{"set", Type::Text, "A set's name, or the path of its file", true};
inline constexpr Argument kHashArgument{"hash", Type::Text,
                                        "Refuse the change unless the document still has this hash"};

struct OpenSet {
  project::Document document;
  set::Set set;
};

/// A set's file, by its name or its path. An Error when `hash` is given and is no longer the file's.
project::Document setDocument(const Context& context, const Field& name, const Field& hash = {});
OpenSet openSet(const Context& context, const Field& name, Warnings& warnings, const Field& hash = {});

/// Has the set written over the one that was opened.
void keepSet(Answer& answer, const OpenSet& open, const set::Set& set);

void requireHash(const project::Document& document, const Field& hash);

/// An element as the command contract gives it: by its bounding box.
Json elementAnswer(const set::Element& element, set::PieceStore& store);
Json setAnswer(const set::Set& set, set::PieceStore& store);

}  // namespace backlot::tools
