// A model as it comes in a glTF, GLB or OBJ file.
#pragma once

#include <map>
#include <string>

#include "base/error.h"
#include "model/model.h"

namespace backlot::model {

struct ModelFile {
  Model model;
  std::map<std::string, std::string> files;  ///< Its own bytes and those of each file that it named, by name.
};

bool isAModelFile(const Path& path);

/// It may name files in its own folder, and under those that are `allowed`.
ModelFile readModelFile(const Path& path, const std::vector<Path>& allowed, Warnings& warnings);

/// What a file is called, less its extensions. For one called "scene" or "model", what its folder is.
std::string titleOf(const Path& path);

/// The words of a title, in lower case and without its numbers and marks of version: "sofa" of `Sofa_03_1k`.
std::string nameFrom(const std::string& title);

}  // namespace backlot::model
