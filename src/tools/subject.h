// What a still is of: a shot of a set, a moment of a film, or a glTF file.
#pragma once

#include "render/settings.h"
#include "scene/scene.h"
#include "scene/style.h"
#include "set/set.h"
#include "tools/tool.h"

namespace backlot::tools {

inline constexpr Argument kLightingArgument{"lighting", Type::Text,
                                            "One of the set's presets; its current one by default"};
inline constexpr Argument kPaintedArgument{"painted", Type::Switch,
                                           "Whether surfaces wear their theme's paint; on by default"};
inline constexpr Argument kPilasterArgument{"pilaster", Type::Switch,
                                            "Whether flat walls have pilasters; on by default"};

struct Subject {
  std::string name;
  std::string shot;
  scene::Scene scene;
  scene::Camera camera;
  std::optional<scene::Style> style;  ///< A film has its own, and its own size in `usual`.
  render::Settings usual;
};

/// The arguments that subjectOf reads.
std::vector<Argument> subjectArguments();

Subject subjectOf(Context& context, const Field& arguments, Warnings& warnings);

/// The piece with the params that were given for it.
kit::PieceSpec specOf(const kit::Catalog& catalog, const std::string& ref, const Field& params);

/// With the lighting and the paint that the arguments ask for. An export has colliders too.
scene::Scene sceneOf(const set::Set& set, const Context& context, const Field& arguments, bool isExport);

}  // namespace backlot::tools
