// What the tools that write pictures and models have in common.
#pragma once

#include "render/renderer.h"
#include "set/set.h"
#include "tools/tool.h"

namespace backlot::tools {

inline constexpr Argument kStyleArgument{
    "style", Type::Text, "How it is drawn: real (the default), cel, storybook, noir, clay or one of the project's"};
inline constexpr Argument kSizeArgument{"size", Type::Text, "Width and height in pixels; 1280x720 by default"};
inline constexpr Argument kSamplesArgument{
    "samples", Type::Whole,
    "Exactly this many samples a pixel; by default the style's number, spent where the noise is"};

/// In lower case, without its dot.
std::string extensionOf(const Path& path);

/// Refuses, before any slow work, a file of another format or in a place that cannot be written.
Path outputPath(const Field& field, const Names& extensions, const Path& fallback = "");

/// From `size` and `samples`; whichever is not given is as in `base`.
render::Settings settingsOf(const Field& arguments, render::Settings base = {});

/// From `time`, in seconds.
float timeOf(const Field& arguments);

/// The camera of the named shot, or of the first, in the scene made from `set`.
const scene::Camera& cameraOf(const scene::Scene& scene, const set::Set& set, const std::string& shot = "");

/// A wide grey floor under a thing with those bounds.
void addStudioFloor(scene::Scene& scene, const geometry::Bounds& piece);

}  // namespace backlot::tools
