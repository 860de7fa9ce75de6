// What the tools that bring in a stranger's file have in common.
#pragma once

#include "model/frozen_piece.h"
#include "model/model_file.h"
#include "prop/uses.h"
#include "tools/tool.h"

namespace backlot::tools {

inline constexpr Argument kAuthorArgument{"author", Type::Text, "Who made it; by default, whoever its file says"};
inline constexpr Argument kThingNameArgument{"name", Type::Text,
                                             "What it is called in descriptions; from its file's name by default"};

/// Those that model::readFraming reads, and `allow`.
std::vector<Argument> framingArguments();

/// `kit`, `id`, `role`, `tags` and `hash`, with the name.
std::vector<Argument> pieceArguments();

/// Each list's arguments in turn, with only the first of any name.
std::vector<Argument> joinedArguments(std::initializer_list<std::vector<Argument>> lists);

model::ModelFile readModel(const Path& path, const Field& arguments, Warnings& warnings);

/// From the arguments `license` and `author`, over what the file said of itself.
scene::Credits creditsFor(const std::string& title, const Field& arguments, scene::Credits own);

prop::Use useFor(Context& context, const std::string& name);

/// From the arguments, over `base`. Its tags gain its name, and the kind of thing that its name says it is.
model::Identity identityFor(Context& context, const Field& arguments, model::Identity base, Warnings& warnings);

/// Keeps it in a kit, in place of an earlier import of that id and that one's colours.
Answer keepPiece(Context& context, const Field& arguments, const model::FrozenPiece& piece, Warnings warnings);

}  // namespace backlot::tools
