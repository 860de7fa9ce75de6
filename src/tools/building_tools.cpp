// The tools that start a project or a set from nothing.
#include <fmt/core.h>

#include "formats/glb_writer.h"
#include "image/codec.h"
#include "level/bodies.h"
#include "set/plan_set.h"
#include "set/set_scene.h"
#include "tools/naming.h"
#include "tools/open_set.h"
#include "tools/pictures.h"
#include "tools/tool_lists.h"
#include "words/reading.h"

namespace backlot::tools {
namespace {

constexpr Argument kNameArgument{"name", Type::Text,
                                 "The set's name; by default the place's, numbered if that is taken"};
constexpr Argument kTypeArgument{"type", Type::Text, "room or open_air; a pattern that the words name wins over it"};
constexpr Argument kPatternArgument{"pattern", Type::Text, "A pattern to build, whichever the words would choose"};
constexpr Argument kSeedArgument{"seed", Type::Whole, "Another seed gives another set of the same words"};
constexpr Argument kReplaceArgument{"replace", Type::Flag, "Write over a set of this name"};

/// What is written adds to what the words say, and wins over it.
words::Reading readingFor(project::Library& library, const Field& arguments) {
  static constexpr std::array<Named<bool>, 2> kTypes{{{"room", true}, {"open_air", false}}};
  const words::Vocabulary& vocabulary = library.vocabulary();
  words::Wanted wanted;
  if (arguments["type"]) wanted.indoors = arguments["type"].choice(kTypes);
  if (arguments["pattern"]) wanted.pattern = &vocabulary.pattern(arguments["pattern"]);
  const Field written = arguments["brief"];
  words::Reading reading;
  Json request = Json::object();
  if (arguments["words"] || (!written && wanted.pattern == nullptr)) {
    reading = words::read(arguments["words"].text(""), vocabulary, library.store(), wanted);
    request = reading.request.json();
  } else if (wanted.pattern != nullptr) {
    request["pattern"] = wanted.pattern->id;
  } else if (wanted.indoors) {
    request["indoors"] = *wanted.indoors;
  }
  for (const auto& [key, value] : written.members()) {
    Json& own = request[key];
    if (own.is_array() && key == "asks") {
      for (const Field& ask : value.items()) own.push_back(ask.json());
    } else if (own.is_object() && value.isObject()) {
      own.update(value.json());
    } else {
      own = value.json();
    }
  }
  reading.request = Field(std::move(request), written ? written.where() : "the words' brief");
  return reading;
}

/// Names the set and has it written. A set that is already there is kept, unless it is this very one.
Json save(set::Set& set, const project::Project& project, const Field& arguments, project::Change& change) {
  constexpr size_t kLongestStem = 70;
  const Field name = arguments["name"];
  if (name) set.name = name.text();
  std::string stem = idOf(set.name, kLongestStem);
  if (stem.empty() && name) name.fail("needs a Latin letter or a digit, to name a file with");
  if (stem.empty()) stem = "set";
  for (int number = 1;; ++number) {
    set.id = number == 1 ? stem : fmt::format("{}_{}", stem, number);
    Json document = set::toJson(set);
    const Path path = project.pathOf(project::kSet, set.id);
    if (!project.has(project::kSet, set.id) || readFile(path) == formatJson(document)) {
      change.create(path, document);
      return document;
    }
    if (arguments["replace"].flag()) {
      change.store(path, formatJson(document));
      return document;
    }
    if (name)
      throw Error("set.exists",
                  fmt::format("{}: is there already; give another name, or ask to replace it", path.string()));
  }
}

std::string summaryOf(const set::Set& set, const Path& path) {
  const auto things = std::ranges::count_if(set.elements, [](const set::Element& one) { return !one.isShell(); });
  return fmt::format("Built {}: {} by {} m {}, {} things, {} shots, lit as {}\n  set      {}", set.id, set.room.sizeM.x,
                     set.room.sizeM.z, set.room.indoors ? "indoors" : "in the open air", things, set.shots.size(),
                     set.lighting, path.string());
}

/// The set is as read back from its document, so that what is shown is what was saved.
set::Set keep(set::Solved solved, Answer& answer, Context& context, const Field& arguments) {
  const Json document = save(solved.set, context.project, arguments, answer.change);
  const Path path = context.project.pathOf(project::kSet, solved.set.id);
  warnIfCut(arguments["name"], solved.set.id, answer.warnings);
  std::ranges::move(solved.warnings, std::back_inserter(answer.warnings));
  set::Set set = set::readSet({document, path.string()}, answer.warnings);
  answer.data = setAnswer(set, context.library.store());
  answer.data.update({{"path", path.string()}, {"hash", project::hashOnceWritten(document)}});
  answer.summary = summaryOf(set, path);
  return set;
}

int seedOf(const Field& arguments) { return arguments["seed"].wholeIn(0, std::numeric_limits<int>::max(), 0); }

set::Set buildInto(Answer& answer, Context& context, const Field& arguments) {
  project::Library& library = context.library;
  words::Reading reading = readingFor(library, arguments);
  const set::Brief brief = words::briefOf(reading.request, library.vocabulary());
  answer.warnings = std::move(reading.warnings);
  return keep(set::solve(brief, seedOf(arguments), library.catalog(), library.store()), answer, context, arguments);
}

Answer laySet(Context& context, const Field& arguments) {
  context.project.requireExists();
  project::Library& library = context.library;
  const Field file = arguments["file"];
  if (static_cast<bool>(file) == static_cast<bool>(arguments["plan"]))
    arguments.fail("needs either a file with a plan in it, or the plan as text");
  set::Masonry masonry{.heightM = arguments["height"].numberIn(3, 9, 3),
                       .wornShare = arguments["worn"].numberIn(0, 1, 0),
                       .isRibbed = arguments["ribbed"].flag()};
  if (arguments["theme"]) masonry.theme = library.catalog().theme(arguments["theme"]).id;

  Answer answer;
  const set::Plan plan =
      set::readPlan(file ? readFile(file.text()) : arguments["plan"].text(), file.text("plan"), answer.warnings);
  std::map<char, set::Brief> briefs;
  for (const auto& [letter, words] : plan.words)
    briefs.emplace(letter, words::briefOf(words, library.vocabulary(), library.store(), {.indoors = true}));
  keep(set::lay(plan, briefs, masonry, seedOf(arguments), library.catalog(), library.store()), answer, context,
       arguments);
  return answer;
}

Answer buildSet(Context& context, const Field& arguments) {
  context.project.requireExists();
  Answer answer;
  buildInto(answer, context, arguments);
  return answer;
}

Answer explainWords(Context& context, const Field& arguments) {
  using Fate = words::Note::Fate;
  static constexpr std::array<Named<Fate>, 3> kFates{
      {{"read", Fate::Read}, {"guessed", Fate::Guessed}, {"passedOver", Fate::PassedOver}}};
  static constexpr std::array kHeadings{"Read", "Guessed", "Passed over"};
  words::Reading reading = readingFor(context.library, arguments);
  Answer answer{.data = {{"brief", reading.request.json()}}, .warnings = std::move(reading.warnings)};
  for (const auto& [key, fate] : kFates) {
    Json& list = answer.data[std::string(key)] = Json::array();
    for (const words::Note& note : reading.notes) {
      if (note.fate != fate) continue;
      if (list.empty()) answer.summary += fmt::format("{}\n", kHeadings[static_cast<size_t>(fate)]);
      list.push_back({{"words", note.words}, {"as", note.as}});
      answer.summary += fmt::format("  {}: {}\n", note.words, note.as);
    }
  }
  answer.summary += "Brief\n" + formatJson(reading.request.json());
  answer.summary.pop_back();
  return answer;
}

Path folderIn(const Field& field) {
  if (field.text().empty()) field.fail("must name a folder");
  return field.text();
}

Answer make(Context& outer, const Field& arguments) {
  Context context(folderIn(arguments["out"]), outer.progress);
  const project::Project& project = context.project;
  requireWritable(project.manifest());
  const scene::Style style = context.library.style(arguments["style"]);
  const render::Settings settings = settingsOf(arguments);

  Answer answer;
  answer.project = project.root();
  if (!project.exists()) answer.change.create(project.manifest(), project.newManifest());
  const set::Set set = buildInto(answer, context, arguments);
  const scene::Scene scene = set::sceneOf(set, set.preset(), context.library.store());
  render::Frame frame = render::Renderer().render(scene, cameraOf(scene, set), style, settings, context.progress);
  const Path picture = project.root() / (set.id + (style.id == "real" ? "" : "." + slugOf(style.id)) + ".png");
  const Path glb = project.root() / (set.id + ".glb");
  answer.change.output(picture,
                       image::encodePng(render::developed(std::move(frame.light), scene, style), style.view.dither));
  scene::Scene playable = set::sceneOf(set, set.preset(), context.library.store(), {.isExport = true});
  level::addBodies(playable, set, context.library.store());
  answer.change.output(glb, formats::writeGlb(playable));
  std::ranges::move(frame.warnings, std::back_inserter(answer.warnings));
  answer.data.update({{"picture", picture.string()}, {"glb", glb.string()}, {"denoiser", frame.denoiser}});
  answer.summary += fmt::format("\n  picture  {}\n  model    {}", picture.string(), glb.string());
  return answer;
}

Answer initProject(Context& /*context*/, const Field& arguments) {
  const project::Project project(folderIn(arguments["folder"]));
  const bool isNew = !project.exists();
  Answer answer{
      {{"project", project.root().string()}, {"created", isNew}},
      fmt::format("{} {}", isNew ? "Started a project in" : "There is a project already in", project.root().string())};
  if (isNew) answer.change.create(project.manifest(), project.newManifest());
  return answer;
}

}  // namespace

std::vector<Tool> buildingTools() {
  return {
      {"make",
       "Build a set from words, and leave its picture, its editable file and its GLB in a project",
       {{"words", Type::Text, "The place, in English", true},
        {"out", Type::Text, "The project's folder, which is started if need be", true},
        kNameArgument,
        kReplaceArgument,
        kSeedArgument,
        kStyleArgument,
        kSizeArgument,
        kSamplesArgument},
       make,
       Effect::Manages},
      {"init_project", "Start a project", {{"folder", Type::Text, "Its folder", true}}, initProject, Effect::Manages},
      {"build_set",
       "Build a dressed, lit set from words, a pattern or a written brief",
       {{"words", Type::Text, "The place, in English"},
        kNameArgument,
        kReplaceArgument,
        kSeedArgument,
        kTypeArgument,
        kPatternArgument,
        {"brief", Type::Object, "What to build, as `explain` shows it; with words, it adds to what they say"}},
       buildSet,
       Effect::Edits},
      {"explain_words",
       "Show the brief that words give, and what in them was read, guessed or passed over",
       {{"words", Type::Text, "The place, in English", true}, kTypeArgument, kPatternArgument},
       explainWords},
      {"lay_set",
       "Lay rooms and corridors of modular pieces from a text grid, one character for each 3 m square",
       {{"file", Type::Text, "A text file of the plan"},
        {"plan", Type::Text,
         R"(The plan itself: letters are rooms, . a corridor, # solid, and / or a new line ends a row. A line such as "A: a library" dresses a room)"},
        {"theme", Type::Text,
         "house (the default), cyberpunk, steampunk, eldritch, fantasy, cavern or one of the project's"},
        {"worn", Type::Number, "The share of pieces that are worn, from 0 to 1"},
        {"ribbed", Type::Flag, "Use the pieces with modelled ribs, not the flat ones"},
        {"height", Type::Number, "Of the ceilings, from 3 to 9 metres"},
        kNameArgument,
        kReplaceArgument,
        kSeedArgument},
       laySet,
       Effect::Edits},
  };
}

}  // namespace backlot::tools
