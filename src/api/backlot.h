// Backlot for C++ programs. Metres and degrees; Y is up, and +Z is a thing's front.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/progress.h"

#pragma GCC visibility push(default)

namespace backlot::api {

/// As `0.1.0`.
std::string version();

struct Element {
  std::string id;
  std::string piece;
  std::string role;
  std::string on;                    ///< `floor`, `wall`, `ceiling`, `water`, `air`, or the id of what carries it.
  std::array<float, 3> positionM{};  ///< The middle of the base of its bounding box.
  float yawDeg = 0;
  std::array<float, 3> sizeM{};  ///< Of that box, before it is turned.
};

struct Set {
  std::string name;  ///< What the other calls know it by.
  std::string kind;  ///< Of place; empty when the words gave none.
  bool indoors = false;
  std::array<float, 3> sizeM{};
  std::vector<Element> elements;
  std::vector<std::string> shots;
  std::vector<std::string> presets;  ///< Of lighting.
  Warnings warnings;                 ///< Whatever the words asked for and did not get.
};

struct SetOptions {
  std::string name{};    ///< By default the place's, numbered if that is taken.
  int seed = 0;          ///< From 0. Another gives another set of the same words.
  bool replace = false;  ///< Writes over a set of that name.
};

struct StillOptions {
  std::string style = "real";  ///< Or `cel`, or one of the project's.
  int width = 1280;            ///< Each side is from 1 to 8,192.
  int height = 720;
  std::optional<int> samples{};  ///< For each pixel; the style's by default.
  std::string shot{};            ///< The set's first by default.
  std::string lighting{};        ///< The current preset by default.
};

/// A project's folder, as the command line and Studio know it. Calls may come from any thread. A refusal is an
/// `Error`, and changes nothing. To stop a call, throw from its `Progress`.
class Project {
 public:
  /// Starts a project there if there is none.
  explicit Project(const std::filesystem::path& folder);

  /// Builds a dressed, lit set from English, and keeps it in the project.
  Set buildSet(const std::string& words, const SetOptions& options = {});
  /// Writes a `.png` as seen, or an `.exr` of linear light.
  Warnings renderStill(const std::string& set, const std::filesystem::path& picture, const StillOptions& options = {},
                       const Progress& progress = ignoreProgress);
  /// Writes a set or a piece as binary glTF, with its cameras, lights, colliders and sockets.
  Warnings exportGlb(const std::string& setOrPiece, const std::filesystem::path& glb);

  /// Any tool, with a JSON object of arguments. Gives what `backlot --json` would print.
  std::string call(const std::string& tool, const std::string& arguments = "{}",
                   const Progress& progress = ignoreProgress);

 private:
  std::filesystem::path folder_;
};

}  // namespace backlot::api

#pragma GCC visibility pop
