// A storyboard with its breakdown, as a page and as a PDF.
#pragma once

#include "script/breakdown.h"

namespace backlot::script {

struct Frame {
  std::string jpeg;
  int width = 0;
  int height = 0;
};

struct Panel {
  std::string title;  ///< "3  INT. DINER - NIGHT"
  std::string facts;  ///< Its set and its light.
  std::vector<Frame> frames;
  std::vector<Passage> lines;  ///< The first of the scene.
  std::vector<Character> people;
};

struct Table {
  std::string title;
  Names columns;
  std::vector<Names> rows;
};

struct Storyboard {
  std::string title;
  std::vector<Panel> panels;
  std::vector<Table> tables;
};

/// With a panel for each scene, still without its frames or its facts. `name` is its title when the screenplay has
/// none.
Storyboard storyboardOf(const Breakdown& breakdown, const Screenplay& screenplay, const std::string& name);

/// One file, with its pictures inside it.
std::string toHtml(const Storyboard& storyboard);
/// On A4.
std::string toPdf(const Storyboard& storyboard);

}  // namespace backlot::script
