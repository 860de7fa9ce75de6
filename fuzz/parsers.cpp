// Gives any bytes to the parser that BACKLOT_PARSER names, and what it reads to the next step. Only an Error may come
// of it.
#include "base/environment.h"
#include "base/skim.h"
#include "film/film.h"
#include "film/midi.h"
#include "formats/gltf_reader.h"
#include "formats/obj_reader.h"
#include "geometry/frozen_mesh.h"
#include "model/framing.h"
#include "model/importing.h"
#include "prop/definition.h"
#include "scene/style.h"
#include "script/breakdown.h"
#include "script/document.h"
#include "set/document.h"
#include "set/plan.h"
#include "set/set_scene.h"
#include "set/solver.h"
#include "shader/machine.h"
#include "surface/theme.h"
#include "tools/open_film.h"
#include "words/changes.h"
#include "words/reading.h"
#include "words/request.h"

namespace backlot {
namespace {

/// The project that the tests keep of format 1, which is small and has a document of every kind. It is only read.
tools::Context& stored() {
  static tools::Context context(project::libraryFolder() / "../tests/outside/version_1", ignoreProgress);
  return context;
}

std::string noFile(const std::string& name) { throw Error("file.unreadable", name); }

/// The model comes first. Whatever follows a line of `@@` is every file that it names.
void readModel(const std::string& input) {
  const size_t cut = input.find("\n@@\n");
  const std::string bytes = input.substr(0, cut);
  const AssetSource beside = [&](const std::string& name) {
    return cut == std::string::npos ? noFile(name) : input.substr(cut + 4);
  };
  Warnings warnings;
  const bool isGltf = bytes.starts_with("glTF") || bytes.starts_with('{');
  const scene::Scene scene = isGltf ? formats::readGltf(bytes, "", beside, warnings, {.isAModel = true})
                                    : formats::readObj(bytes, "", beside, warnings);
  const bool tidies = input.size() % 64 == 0;
  const model::Framing framing{.dropsDebris = tidies, .cutsGround = tidies};
  model::imported(model::framed(model::flattened(scene, ""), framing, "", warnings).model, {"fuzzed"}, {}, warnings);
}

void readWords(const std::string& input) {
  project::Library& library = stored().library;
  words::briefOf(input, library.vocabulary(), library.store());
}

void readEdit(const std::string& input) {
  project::Library& library = stored().library;
  static const set::Set kDiner = set::solve(words::briefOf("a diner", library.vocabulary(), library.store()), 0,
                                            library.catalog(), library.store())
                                     .set;
  Warnings warnings;
  for (const std::string& command : words::commandsIn(input, library.vocabulary()))
    words::changeOf(command, kDiner, library.vocabulary(), library.store(), noFile, warnings);
}

void readWordList(const std::string& input) {
  project::Library& library = stored().library;
  static const project::Project kProject(project::libraryFolder());
  static const std::vector<Field> kKinds = project::rootsOf(kProject.all(project::kKinds));
  static const std::vector<Field> kPatterns = project::rootsOf(kProject.all(project::kPattern));
  static const Field kEnglish = kProject.all(project::kWords).front().root;
  const words::Vocabulary vocabulary(library.catalog(), {kEnglish, Field::parse(input, "")}, kKinds, kPatterns);
  words::briefOf("a cookhouse at the witching hour, with two brand blue davenports", vocabulary, library.store());
}

void readBrief(const std::string& input) {
  project::Library& library = stored().library;
  set::solve(words::briefOf(Field::parse(input, ""), library.vocabulary()), 0, library.catalog(), library.store());
}

void readSet(const std::string& input) {
  Warnings warnings;
  const set::Set read = set::readSet(Field::parse(input, ""), warnings);
  set::PieceStore store(read.recipes, noFile);
  set::sceneOf(read, read.preset(), store);
}

void readScreenplay(const std::string& input) {
  project::Library& library = stored().library;
  const script::Screenplay screenplay = script::readScreenplay(input, "");
  script::Breakdown breakdown = script::withPlacesOf(screenplay, {}, library.vocabulary());
  script::readScenes(breakdown, screenplay, library.vocabulary(), library.store());
}

void readPlan(const std::string& input) {
  Warnings warnings;
  set::readPlan(input, "", warnings);
}

void readRecipe(const std::string& input) {
  kit::RecipeBook book;
  book.put("kit.own.a", Field::parse(input, ""));
  kit::buildPiece({"kit.own.a"}, book, noFile);
}

void readKit(const std::string& input) { const kit::Catalog catalog({Field::parse(input, "")}); }

void readTheme(const std::string& input) {
  for (const surface::Painting& painting : surface::readTheme(Field::parse(input, "")).paintings) {
    if (painting.sidePx <= 128) surface::painted(painting);
  }
}

void readProp(const std::string& input) {
  const prop::Definition definition = prop::readDefinition(Field::parse(input, ""));
  prop::toJson(definition);
  prop::bodyOf(definition.colliders, definition.physics);
}

void readFilm(const std::string& input) {
  film::Sources sources = tools::sourcesOf(stored());
  sources.cache = DiskCache();
  film::Film film(Field::parse(input, ""), {}, sources);
  for (const double share : {0.0, 0.6}) std::ignore = film.at(share * film.sequence().seconds());
}

void readShader(const std::string& input) {
  const shader::Shader effect({"a.glsl", input}, shader::Use::Effect, [](const std::string& name) {
    return shader::Source{name, noFile(name)};
  });
  shader::Machine(effect).run(shader::kLanes);
}

using Parser = void (*)(const std::string&);
constexpr std::array<Named<Parser>, 19> kParsers{{
    {"model", readModel},
    {"words", readWords},
    {"edit", readEdit},
    {"word_list", readWordList},
    {"brief", readBrief},
    {"set", readSet},
    {"screenplay", readScreenplay},
    {"plan", readPlan},
    {"recipe", readRecipe},
    {"kit", readKit},
    {"theme", readTheme},
    {"style", [](const std::string& input) { scene::readStyle(Field::parse(input, "")); }},
    {"prop", readProp},
    {"breakdown", [](const std::string& input) { script::readBreakdown(Field::parse(input, "")); }},
    {"film", readFilm},
    {"shader", readShader},
    {"midi", [](const std::string& input) { film::readMidi(input, ""); }},
    {"mesh", [](const std::string& input) { geometry::thaw(input, ""); }},
    {"skim",
     [](const std::string& input) {
       inFull(skimJson(input, "", {"parts", "params"}), "");
     }},
}};

}  // namespace
}  // namespace backlot

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static const backlot::Parser kParser =
      backlot::Field(backlot::environmentVariable("BACKLOT_PARSER"), "BACKLOT_PARSER").choice(backlot::kParsers);
  try {
    kParser({data, size});
  } catch (const backlot::Error&) {
    return 0;
  }
  return 0;
}
