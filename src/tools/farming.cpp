#include "tools/farming.h"

#include <fmt/core.h>

#include <random>
#include <thread>

#include "farm/order.h"
#include "render/machine.h"
#include "tools/pictures.h"

namespace backlot::tools {
namespace {

namespace fs = std::filesystem;

/// A real master draws a few frames beyond each end of a range, and every range opens its sets anew.
int chunkOf(const Field& chunk, int frames) {
  constexpr int kLeastUsual = 48;
  constexpr int kUsualRanges = 200;
  const auto sizeFor = [&](int ranges) { return (frames + ranges - 1) / ranges; };
  return chunk.wholeIn(sizeFor(farm::kMostTasks), std::numeric_limits<int>::max() / 2,
                       std::max(kLeastUsual, sizeFor(kUsualRanges)));
}

Farmed summed(const farm::Outcome& outcome) {
  Farmed farmed{.resubmitted = outcome.resubmitted};
  for (const Json& answer : outcome.answers) {
    farmed.drawn += answer.at("data").at("drawn").get<int>();
    for (const Json& one : answer.at("warnings")) {
      const Warning warning{one.at("code"), one.at("subject"), one.at("message")};
      if (std::ranges::count(farmed.warnings, warning.message, &Warning::message) == 0)
        farmed.warnings.push_back(warning);
    }
  }
  return farmed;
}

}  // namespace

std::vector<Argument> farmArguments() {
  return {{"farm", Type::Text, "slurm, to have a cluster that shares the project's folder render it"},
          {"chunk", Type::Whole, "Frames in each of the farm's jobs; 48 by default, or more for a long film"},
          {"cpus", Type::Whole, "Cores for each of the farm's jobs; 1 by default"},
          {"cacheOnly", Type::Flag, "Draw the frames into the project's cache for a later render, and write no more"},
          {"pin", Type::Text,
           "A file, new for each render, by which machines that share the work refuse to draw unlike the first"}};
}

void pinMachine(const Path& path, const scene::Style& style) {
  constexpr int kMostLooks = 100;
  const std::string own = render::machineFor(style);
  requireWritable(path);
  if (const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "wx"), std::fclose); file)
    fmt::print(file.get(), "{}\n", own);
  // The first may have made the file and not yet filled it.
  for (int looks = 0; looks < kMostLooks && readFile(path).empty(); ++looks)
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  if (const std::string first = readFile(path); first != own + '\n') {
    throw Error("farm.other_machine",
                fmt::format("{}: the render began on ({:.200}) and this is ({}), whose frames would differ; keep to "
                            "machines of one kind",
                            path.string(), first.substr(0, first.find('\n')), own));
  }
}

Farmed farmOut(const project::Project& project, const OpenFilm& open, std::vector<int> frames, const Path& out,
               const Field& arguments) {
  constexpr int kMostCpus = 1024;
  if (const Field name = arguments["farm"]; name.text() != "slurm") name.failUnknown("farm", name.text(), {"slurm"});
  project.requireExists();
  std::random_device entropy;
  const Path root = fs::canonical(project.root());
  farm::Order order{root, root / ".cache" / "farm" / fmt::format("{:.40}-{:08x}", open.name, entropy()), "render_film"};
  order.cpus = arguments["cpus"].wholeIn(1, kMostCpus, 1);
  const auto count = static_cast<int>(frames.size());
  const int chunk = chunkOf(arguments["chunk"], count);

  // Jobs read a copy of the film, so that it can be worked on while they wait.
  const Path film = order.folder / (open.name + ".film.json");
  Json whole = arguments.json();
  for (const char* key : {"farm", "chunk", "cpus", "shot"}) whole.erase(key);
  whole.update({{"film", film}, {"out", fs::absolute(out)}});
  whole["pin"] = fs::absolute(arguments["pin"].text(order.folder / "machine.txt"));
  std::ranges::sort(frames);
  const auto taskOf = [&](int first, int end) {
    const std::string range = fmt::format("{}:{}", frames[first], frames[end - 1]);
    farm::Task task{"frames " + range, end - first, whole};
    task.arguments["frames"] = range;
    return task;
  };
  if (extensionOf(out) == "mp4" && !arguments["cacheOnly"].flag()) {
    order.last = taskOf(0, count);
    order.last->label = "encoding";
    whole["cacheOnly"] = true;
  }
  for (int first = 0; first < count; first += chunk)
    order.tasks.push_back(taskOf(first, std::min(first + chunk, count)));

  writeFile(order.folder.parent_path() / ".gitignore", "*\n");
  writeFile(film, formatJson(open.document.root.json()));
  Farmed farmed = summed(farm::carryOut(order, open.progress));
  farmed.ranges = static_cast<int>(order.tasks.size());
  return farmed;
}

}  // namespace backlot::tools
