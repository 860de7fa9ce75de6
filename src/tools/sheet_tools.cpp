// The tool that renders contact sheets of the library.
#include <fmt/core.h>

#include "image/codec.h"
#include "image/contact_sheet.h"
#include "kit/stage.h"
#include "set/mannequin.h"
#include "set/set_scene.h"
#include "set/solver.h"
#include "tools/pictures.h"
#include "tools/tool_lists.h"
#include "words/reading.h"

namespace backlot::tools {
namespace {

class Sheet {
 public:
  Sheet(Context& context, const Field& arguments, const render::Settings& usual)
      : context_(context), style_(context.library.style(arguments["style"])), settings_(settingsOf(arguments, usual)) {}

  void requireRoomFor(size_t more) const {
    constexpr size_t kMostPixels = 120'000'000;
    if ((tiles_.size() + more) * settings_.width * settings_.height > kMostPixels)
      throw Error("sheet.too_large", "the sheet would pass 120 million pixels; ask for smaller tiles or fewer");
  }

  void add(const scene::Scene& scene, const scene::Camera& camera, std::string label, float done) {
    context_.progress(label, done);
    tiles_.push_back(
        {render::developed(renderer_.render(scene, camera, style_, settings_).light, scene, style_), std::move(label)});
  }

  [[nodiscard]] const std::vector<image::Tile>& tiles() const { return tiles_; }

 private:
  Context& context_;
  scene::Style style_;
  render::Settings settings_;
  render::Renderer renderer_;
  std::vector<image::Tile> tiles_;
};

Names piecesNamed(const Field& names, const kit::Catalog& catalog) {
  Names refs;
  for (const Field& name : names.oneOrMore()) {
    const bool isKit = catalog.kits().contains(name.text()) || catalog.kits().contains("kit." + name.text());
    if (!isKit) refs.push_back(catalog.resolve(name));
    for (const kit::Entry& entry : isKit ? catalog.kit(name).pieces : std::vector<kit::Entry>())
      refs.push_back(entry.ref);
  }
  for (const kit::Entry* entry : names ? std::vector<const kit::Entry*>() : catalog.entries())
    refs.push_back(entry->ref);
  return refs;
}

std::vector<image::Tile> pieceTiles(Context& context, const Field& arguments, int seed, Warnings& /*warnings*/) {
  const kit::Catalog& catalog = context.library.catalog();
  Sheet sheet(context, arguments, {.width = 240, .height = 240, .samples = 6, .bounces = 2});
  const Names refs = piecesNamed(arguments["names"], catalog);
  sheet.requireRoomFor(refs.size());
  for (size_t i = 0; i < refs.size(); ++i) {
    const kit::Recipe& recipe = catalog.recipes().at(refs[i]);
    const kit::Piece piece =
        kit::buildPiece({.ref = refs[i], .variant = seed}, catalog.recipes(), context.project.assets());
    kit::Palette palette;
    catalog.completePalette(palette, refs[i], Dice(seed));
    scene::Scene scene = kit::pieceScene(recipe, piece, palette);
    kit::addLighting(scene, catalog.look({"studio", "the contact sheet"}).lighting, {});
    if (recipe.place.on != kit::Mount::Ceiling) addStudioFloor(scene, piece.bounds);
    sheet.add(scene, scene.cameras.front(), lastPart(refs[i]),
              ratio(static_cast<int>(i), static_cast<int>(refs.size())));
  }
  return sheet.tiles();
}

using View = std::pair<const set::Preset*, const set::Shot*>;

/// The places pass is each preset's wide and then each one's first single.
std::vector<View> viewsOf(const set::Set& set, bool isAlone, bool isAPass) {
  std::vector<View> views;
  for (const set::Preset& preset : std::span(set.presets).first(isAlone || isAPass ? set.presets.size() : 1))
    views.emplace_back(&preset, &set.shot());
  if (isAPass) {
    const auto single = std::ranges::find(set.shots, 1, [](const set::Shot& shot) { return shot.marks.size(); });
    for (const set::Preset& preset : set.presets)
      views.emplace_back(&preset, single == set.shots.end() ? &set.shots.back() : &*single);
  } else if (isAlone) {
    for (const set::Shot& shot : std::span(set.shots).subspan(1)) views.emplace_back(&set.preset(), &shot);
  }
  return views;
}

std::vector<image::Tile> placeTiles(Context& context, const Field& arguments, int seed, Warnings& warnings) {
  project::Library& library = context.library;
  std::vector<const words::Pattern*> patterns;
  for (const Field& name : arguments["names"].oneOrMore()) patterns.push_back(&library.vocabulary().pattern(name));
  for (const words::Pattern& pattern : library.vocabulary().patterns()) {
    if (!arguments["names"] && !pattern.isPlain) patterns.push_back(&pattern);
  }
  const bool isAPass = arguments["pass"].flag();
  Sheet sheet(context, arguments, {.width = 512, .height = 288, .samples = 8, .bounces = 3});
  for (size_t i = 0; i < patterns.size(); ++i) {
    const set::Solved solved =
        set::solve(words::briefOf(*patterns[i], library.vocabulary()), seed, library.catalog(), library.store());
    std::ranges::copy(solved.warnings, std::back_inserter(warnings));
    const set::Set& set = solved.set;
    const std::vector<View> views = viewsOf(set, patterns.size() == 1, isAPass);
    sheet.requireRoomFor(views.size() + patterns.size() - 1 - i);
    for (const auto& [preset, shot] : views) {
      scene::Scene scene = set::sceneOf(set, *preset, library.store());
      if (isAPass) set::addMannequins(scene, set, set::marksIn(*shot, set), library.store(), library.store());
      const std::string& subject = patterns.size() > 1 ? set.name : shot->id;
      sheet.add(scene, cameraOf(scene, set, shot->id),
                patterns.size() > 1 && !isAPass ? subject : subject + ", " + preset->lighting.id,
                ratio(static_cast<int>(i), static_cast<int>(patterns.size())));
    }
  }
  return sheet.tiles();
}

Answer renderSheet(Context& context, const Field& arguments) {
  const Path path = outputPath(arguments["out"], {"png"});
  Answer answer;
  const int seed = arguments["seed"].wholeIn(0, 1'000'000, 0);
  const std::vector<image::Tile> tiles =
      (arguments["places"].flag() || arguments["pass"].flag() ? placeTiles : pieceTiles)(context, arguments, seed,
                                                                                         answer.warnings);
  if (tiles.empty()) arguments["names"].fail("holds nothing to show");
  const bool isOnePass = arguments["pass"].flag() && arguments["names"].oneOrMore().size() == 1;
  answer.change.output(path, image::encodePng(image::contactSheet(tiles, isOnePass ? std::optional(2) : std::nullopt)));
  answer.data = {{"picture", path.string()}, {"tiles", tiles.size()}};
  answer.summary = fmt::format("Rendered {} tiles to {}", tiles.size(), path.string());
  return answer;
}

}  // namespace

std::vector<Tool> sheetTools() {
  return {{"render_sheet",
           "Render a labelled contact sheet of pieces or of places",
           {{"names", Type::Texts,
             "Kits and pieces, or patterns; all by default. One pattern alone shows every shot and preset"},
            {"out", Type::Text, "The .png to write", true},
            {"places", Type::Flag, "Show patterns, not pieces"},
            {"pass", Type::Flag, "Show each preset of a pattern as a wide and as a medium, with mannequins"},
            {"seed", Type::Whole, "Another seed gives other layouts, variants and colours"},
            {"size", Type::Text, "Of one tile; 240x240 for a piece and 512x288 for a place by default"},
            kStyleArgument,
            kSamplesArgument},
           renderSheet,
           Effect::Renders}};
}

}  // namespace backlot::tools
