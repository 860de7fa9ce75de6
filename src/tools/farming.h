// A film's render, shared among machines.
#pragma once

#include "tools/open_film.h"

namespace backlot::tools {

std::vector<Argument> farmArguments();

/// The first process to come writes down its machine in that file. An Error for any later one that differs.
void pinMachine(const Path& path, const scene::Style& style);

struct Farmed {
  int drawn = 0;
  int ranges = 0;
  int resubmitted = 0;
  Warnings warnings;
};

/// Has `render_film` carried out as `arguments` ask, a range at a time. `out` is an MP4, or a folder for the frames.
Farmed farmOut(const project::Project& project, const OpenFilm& open, std::vector<int> frames, const Path& out,
               const Field& arguments);

}  // namespace backlot::tools
