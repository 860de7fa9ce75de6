// A recipe for something that was brought in, with the files that it names.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "model/model.h"

namespace backlot::model {

struct Identity {
  std::string id;
  std::string name;
  std::string role = "furniture";
  Names tags;
  std::string on = "floor";
  std::string source;  ///< The name of the file that it came from.
  scene::Credits credits;
};

struct FrozenPiece {
  /// A recipe with no parts yet.
  explicit FrozenPiece(const Identity& identity);

  /// Keeps the bytes, and gives their name among the assets: their hash and the extension.
  std::string freeze(const std::string& bytes, const std::string& extension);
  /// Keeps the files that it came from, and lists them in the recipe's `origin`.
  void freezeSources(const std::map<std::string, std::string>& files);
  /// Adds a colour to the palette, and gives the way that a material names it.
  std::string slotFor(const std::string& material, image::Color color);

  Json recipe;
  Json palette = Json::object();
  std::map<std::string, std::string> assets;
};

/// One level of detail of a model.
struct Level {
  Model model;
  float minScreenHeight = 0;
};

/// Its part is the first level's mesh, sized by the param `scale`. With `isFlat`, its materials are plain finishes.
FrozenPiece pieceOf(const std::vector<Level>& levels, const Identity& identity, bool isFlat = false);

/// A number of a recipe that follows its `scale`.
Json scaled(float metres, float plusM = 0);

/// A socket of a recipe that follows its `scale`.
Json socketRecipe(const scene::Socket& socket);

}  // namespace backlot::model
