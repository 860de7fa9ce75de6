// A film as tools take it in.
#pragma once

#include "reel/run.h"
#include "tools/tool.h"

namespace backlot::tools {

inline constexpr Argument kFilmArgument{"film", Type::Text, "A film's name, or the path of its file", true};
inline constexpr Argument kTimelineArgument{"timeline", Type::Text,
                                            "One of the film's timelines; the first by default"};
inline constexpr Argument kFilmSizeArgument{
    "size", Type::Text, "Width and height in pixels; the timeline's by default, and half of that for a draft"};

/// It borrows `context`.
film::Sources sourcesOf(Context& context);

project::Document filmDocument(const Context& context, const Field& name);
/// As the folders of its renders and its snapshots have it.
std::string filmNameOf(const project::Document& document);
/// Whether a name that could be a set's is a film's. A set comes first, unless the name is `film.NAME`.
bool namesAFilm(const Context& context, const std::string& name);

/// `film`, `timeline`, and the arguments that say how it is drawn.
std::vector<Argument> printingArguments(const std::vector<Argument>& own = {});

/// A film that is ready to be drawn as the arguments ask.
struct OpenFilm {
  /// For no `size`, a draft is `draftShare` of the timeline's size.
  OpenFilm(Context& context, const Field& arguments, float draftShare = 0.5F);

  [[nodiscard]] int frameAt(const Field& time);
  [[nodiscard]] reel::Run runOf(std::vector<int> frames, reel::Format format = reel::Format::Png);
  /// With the burn-ins that were asked for.
  [[nodiscard]] std::string captioned(int frame, const std::string& png);
  [[nodiscard]] Warnings warnings() const;

  project::Document document;
  std::string name;
  film::Film film;
  reel::Quality quality;
  reel::Printer printer;
  DiskCache cache;
  std::vector<film::BurnIn> burnIns;
  const Progress& progress;
};

/// As a film writes one; 0 when it is absent. An Error when it is outside the film.
double timeIn(film::Film& film, const Field& time);

/// The items of an argument, each of whose texts may hold several with commas between.
Names listed(const Field& texts);

/// `000012`
std::string numberOf(int frame);

}  // namespace backlot::tools
