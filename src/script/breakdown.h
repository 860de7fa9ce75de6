// What a screenplay needs: its places, the light and the people of each scene, and its props.
#pragma once

#include <optional>

#include "image/color.h"
#include "script/cast.h"
#include "set/piece_store.h"

namespace backlot::script {

/// What a user has said of a place. Each outlasts a new reading of the screenplay.
struct Correction {
  std::string sameAs;  ///< The id of the place whose set it shares.
  std::string pattern;
  std::string set;    ///< One of the project's, to use as it is.
  std::string words;  ///< In place of those that were gathered.
  int seed = 0;

  bool operator==(const Correction&) const = default;
};

struct Place {
  static constexpr size_t kMostThings = 30;

  std::string id;
  std::string heading;  ///< What a scene is known to be there by.
  std::string words;    ///< Gathered from all its scenes.
  Correction correction;
  std::string builtSet;   ///< The set that was last built for it,
  std::string builtHash;  ///< and the hash that its file then had. With another, it has been edited.
  Names leftOut;          ///< What its action names after the most that `words` may list.

  [[nodiscard]] const std::string& wordsToBuild() const { return correction.words.empty() ? words : correction.words; }
};

struct Slot {
  std::string heading;
  std::string number;
  std::string place;  ///< Its id, after any merging.
  std::optional<float> hour;
  Names weather;
  std::vector<Presence> people;
  Names props;
};

struct Character {
  std::string name;
  image::Color color;
};

struct Breakdown {
  std::string title;
  std::vector<Place> places;  ///< With those that the screenplay has lost, when they have a correction or a set.
  std::vector<Slot> scenes;
  std::vector<Character> cast;

  [[nodiscard]] const Place& place(const std::string& id) const;
  /// Those that some scene is at.
  [[nodiscard]] std::vector<const Place*> placesInUse() const;
};

/// Gives each heading that `earlier` lacks a place, and keeps its ids, corrections and colours.
Breakdown withPlacesOf(const Screenplay& screenplay, Breakdown earlier, const words::Vocabulary& vocabulary);

/// Reads the scenes into a breakdown that has their places. `store` builds from the vocabulary's catalog.
void readScenes(Breakdown& breakdown, const Screenplay& screenplay, const words::Vocabulary& vocabulary,
                set::PieceStore& store);

}  // namespace backlot::script
