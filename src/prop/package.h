// A prop's folder: prop.json, preparation.json, model.glb, and the files that some engines want.
#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "model/frozen_piece.h"
#include "prop/definition.h"

namespace backlot::prop {

constexpr const char* kDefinitionFile = "prop.json";
constexpr const char* kPreparationFile = "preparation.json";
constexpr const char* kModelFile = "model.glb";

/// Which forms the model is written in.
struct Outputs {
  bool isCompressed = false;
  bool hasUnreal = false;
  bool hasLodFiles = false;
};

/// From `compress`, `unreal` and `lodFiles`, over `base`.
Outputs readOutputs(const Field& field, Outputs base = {});

struct Package {
  Definition definition;
  std::vector<model::Model> lods;
  Json preparation;  ///< Its `options` hold the Outputs.
};

bool isAPackage(const Path& folder);

/// An Error when its files do not agree.
Package readPackage(const Path& folder);

/// By name.
std::map<std::string, std::string> filesOf(const Package& package);

/// One node with its levels of detail, its body and its sockets. Lamp glass casts no shadow.
scene::Scene sceneOf(const Package& package);

/// A recipe with its levels of detail, its sockets and its body.
model::FrozenPiece pieceOf(const Package& package, const model::Identity& identity);

}  // namespace backlot::prop
