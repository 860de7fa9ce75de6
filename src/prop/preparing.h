// A model to a package.
#pragma once

#include "prop/options.h"
#include "prop/sockets.h"

namespace backlot::prop {

struct Source {
  std::string id;
  std::string name;
  Json origin;         ///< What it is, for the record: its `file` or its `piece`.
  model::Model model;  ///< Framed, and with its credits.
  Use use;
  Sockets sockets;  ///< A recipe's own, which are taken in place of proposals.
  Colliders parts;  ///< Round a recipe's parts.
  bool isARecipe = false;
};

/// A package that is being prepared again.
struct Earlier {
  Definition definition;
  Field preparation;
  bool keepsTuning = true;
};

struct Prepared {
  Package package;
  Names kept;  ///< What was tuned in the earlier package, and so was not proposed again.
  std::vector<std::pair<std::string, float>> seconds;
};

Prepared prepared(Source source, const Options& options, const std::optional<Earlier>& earlier, Warnings& warnings,
                  const Progress& progress = ignoreProgress);

}  // namespace backlot::prop
