// One place's description, put together from all its scenes.
#pragma once

#include "script/heading.h"
#include "words/reading.h"

namespace backlot::script {

class Gathering {
 public:
  Gathering(std::string heading, const Names& cast, const words::Vocabulary& vocabulary, set::PieceStore& store);

  /// Takes in a scene, and gives what its people hold or wear.
  Names add(const Heading& heading, const Names& sentences);

  /// "INT. FERRY - WHEELHOUSE: windows, a chart table, a lamp above the chart table"
  [[nodiscard]] std::string words() const;
  /// The things past the most that those words list.
  [[nodiscard]] Names leftOut() const;

 private:
  [[nodiscard]] words::Reading read(const std::string& text) const;
  void learnItsKind(const std::string& opening);
  /// False when the action is past what words may ask for.
  bool take(const std::string& action, Names& props, bool& isStill);

  std::string name_;
  words::Wanted wanted_{.keepsItsDressing = true};
  const words::Vocabulary& vocabulary_;
  set::PieceStore& store_;
  std::vector<words::Item> items_;
  bool hasAKind_ = false;
  bool isAlwaysStill_ = true;
};

}  // namespace backlot::script
