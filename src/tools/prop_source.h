// What a prop is prepared from: a model's file, or a piece.
#pragma once

#include "prop/preparing.h"
#include "tools/tool.h"

namespace backlot::tools {

/// A file, or else a piece.
struct Origin {
  Path file;
  std::string piece;
  Field params;
};

Origin originOf(Context& context, const Field& source, const Field& params);

/// As a package in `folder` recorded it.
Origin originIn(const Path& folder, const Field& preparation);

/// The thing's id and what it is called, unless someone says otherwise.
std::string idOf(const Origin& origin);
std::string nameOf(Context& context, const Origin& origin);

/// Read and framed. From `arguments` come `allow` and `name`. Its file is recorded as seen from `folder`.
prop::Source sourceOf(Context& context, const Origin& origin, const model::Framing& framing, const Field& arguments,
                      const Path& folder, Warnings& warnings);

}  // namespace backlot::tools
