#include "tools/open_film.h"

#include <fmt/core.h>
#include <unistd.h>

#include <sstream>

#include "base/home.h"
#include "reel/captions.h"
#include "tools/pictures.h"

namespace backlot::tools {
namespace {

constexpr std::string_view kSuffix = ".film.json";
constexpr std::string_view kPrefix = "film.";

DiskCache cacheOf(const Context& context) {
  const Path& root = context.project.root();
  if (!context.project.exists()) return DiskCache();
  if (access(root.c_str(), W_OK) == 0) return DiskCache(root / ".cache" / "frames");
  return DiskCache(userCacheFolder() / "frames");
}

/// It also gives the film the size that it will be drawn at.
reel::Quality qualityOf(film::Film& film, const Context& context, const Field& arguments, float draftShare) {
  const bool isMaster = arguments["master"].flag();
  const glm::ivec2 whole = film.timeline().size;
  const glm::ivec2 usual = isMaster ? whole : glm::max(2 * glm::ivec2(glm::round(Vec2(whole) * draftShare / 2.0F)), 2);
  const render::Settings settings = settingsOf(arguments, {.width = usual.x, .height = usual.y});
  film.resize({settings.width, settings.height});
  return {context.library.style(arguments["style"] ? arguments["style"] : film.timeline().style), isMaster,
          settings.samples, static_cast<uint32_t>(arguments["seed"].wholeIn(0, std::numeric_limits<int>::max(), 0))};
}

}  // namespace

film::Sources sourcesOf(Context& context) {
  const auto setNamed = [&context](const Field& name) {
    try {
      return context.named(project::kSet, name).root;
    } catch (const Error& error) {
      if (error.code() != "document.not_found") throw;
      throw Error(error.code(), fmt::format("{}: {}", name.where(), error.what()));
    }
  };
  return {context.project.root(), setNamed, [&context]() -> const kit::Catalog& { return context.library.catalog(); },
          project::libraryFolder(), cacheOf(context)};
}

project::Document filmDocument(const Context& context, const Field& name) {
  const std::string text = name.text();
  if (extensionOf(text) == "json") return project::loadDocument(text);
  return context.named(project::kFilm, {text.substr(text.starts_with(kPrefix) ? kPrefix.size() : 0), name.where()});
}

std::string filmNameOf(const project::Document& document) { return slugOf(document.path.stem().stem().string()); }

bool namesAFilm(const Context& context, const std::string& name) {
  if (name.find_first_of("./") != std::string::npos)
    return name.ends_with(kSuffix) || (name.starts_with(kPrefix) && !name.ends_with(".json"));
  return !context.project.has(project::kSet, name) && context.project.has(project::kFilm, name);
}

std::vector<Argument> printingArguments(const std::vector<Argument>& own) {
  std::vector<Argument> all{kFilmArgument};
  all.insert(all.end(), own.begin(), own.end());
  all.insert(all.end(), {kTimelineArgument,
                         {"master", Type::Flag, "The finished picture, with motion blur, and not a quick draft"},
                         {"style", Type::Text, "How it is drawn; the timeline's style by default"},
                         kFilmSizeArgument,
                         {"samples", Type::Whole, "For each pixel, over the whole of the shutter"},
                         {"seed", Type::Whole, "Another seed gives other noise"}});
  return all;
}

OpenFilm::OpenFilm(Context& context, const Field& arguments, float draftShare)
    : document(filmDocument(context, arguments["film"])),
      name(filmNameOf(document)),
      film(document.root, arguments["timeline"], sourcesOf(context)),
      quality(qualityOf(film, context, arguments, draftShare)),
      printer(film, quality),
      cache(cacheOf(context)),
      burnIns(arguments["burnIn"] ? std::vector<film::BurnIn>() : film.timeline().burnIns),
      progress(context.progress) {
  for (const std::string& one : listed(arguments["burnIn"])) {
    if (one != "none") burnIns.push_back(Field(one, "burnIn").choice(film::kBurnIns));
  }
}

double timeIn(film::Film& film, const Field& time) {
  const double timeS = film.clock().time(time, 0);
  if (timeS < 0 || timeS > film.sequence().seconds() + 1e-3)
    time.fail(fmt::format("is at {:g} s, and the film runs from 0 to {:g} s", timeS, film.sequence().seconds()));
  return timeS;
}

int OpenFilm::frameAt(const Field& time) {
  return std::min(film.timeline().frameNearest(timeIn(film, time)), film.sequence().frameCount() - 1);
}

reel::Run OpenFilm::runOf(std::vector<int> frames, reel::Format format) {
  return {printer, cache, std::move(frames), format, progress};
}

std::string OpenFilm::captioned(int frame, const std::string& png) {
  return reel::burnedIn(png, reel::captionOf(film, frame, burnIns));
}

Warnings OpenFilm::warnings() const {
  Warnings all = film.warnings();
  all.insert(all.end(), printer.warnings.begin(), printer.warnings.end());
  return all;
}

Names listed(const Field& texts) {
  Names items;
  for (const std::string& text : texts.texts()) {
    std::istringstream stream(text);
    for (std::string item; std::getline(stream >> std::ws, item, ',');) items.push_back(item);
  }
  return items;
}

std::string numberOf(int frame) { return fmt::format("{:06}", frame); }

}  // namespace backlot::tools
