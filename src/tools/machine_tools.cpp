// The tool that says what Backlot has to work with on this machine.
#include <fmt/core.h>

#include <thread>

#include "artwork/browser.h"
#include "base/home.h"
#include "image/lettering.h"
#include "reel/video.h"
#include "render/machine.h"
#include "tools/tool_lists.h"
#include "words/wordnet.h"

namespace backlot::tools {
namespace {

struct Need {
  std::string_view name;
  std::string (*find)();  ///< What there is of it: empty, or an Error, for nothing.
  std::string_view without;
  std::string_view remedy;
  bool isVital = false;
};

std::string ifThere(const Path& folder, const Path& file) {
  return std::filesystem::exists(folder / file) ? folder.string() : "";
}

std::string fonts() {
  Names found;
  for (const auto& [name, font] : image::kFonts) {
    if (!image::isInstalled(font)) return "";
    found.emplace_back(name);
  }
  return joined(found);
}

const std::array<Need, 9> kNeeds{{
    {"library", [] { return ifThere(project::libraryFolder(), "kits"); }, "nothing can be built",
     "install Backlot again, or correct BACKLOT_LIBRARY", true},
    {"wordnet", [] { return words::WordNet().knows("chair") ? std::string("found") : ""; }, "words cannot be read",
     "apt install wordnet-base, or name its folder in WNSEARCHDIR", true},
    {"tracer",
     [] {
       const std::string version = render::embreeVersion();
       return version.empty() ? version : fmt::format("Embree {} with {}", version, render::instructionSet());
     },
     "nothing can be drawn", "use a processor that Embree supports: x86-64 or 64-bit Arm", true},
    {"denoiser",
     [] {
       const std::string version = render::denoiserVersion();
       return version.empty() ? version : "Open Image Denoise " + version;
     },
     "a plainer built-in filter denoises",
     "micromamba create -p ~/.cache/backlot/oidn -c conda-forge openimagedenoise=2, or name libOpenImageDenoise.so.2 "
     "in BACKLOT_OIDN"},
    {"fonts", fonts, "signs and titles are set in whatever font stands in",
     "apt install fonts-courier-prime fonts-ebgaramond fonts-jetbrains-mono fonts-kaushanscript fonts-lato "
     "fonts-league-spartan"},
    {"ffmpeg", [] { return reel::requireFfmpeg({}), reel::findFfmpeg().string(); },
     "a film renders to frames, and not to an MP4", "apt install ffmpeg, or name one with libx264 in BACKLOT_FFMPEG"},
    {"chromium", [] { return artwork::findChromium().string(); }, "a film cannot have HTML layers",
     "apt install chromium, or name it in BACKLOT_CHROMIUM"},
    {"studio", [] { return ifThere(homeFolder() / "studio" / "dist", "index.html"); }, "`backlot studio` has no page",
     "install Node.js, and run `./dev build` in the checkout"},
    {"slurm", [] { return findProgram("sbatch").string(); }, "there is no `film render --farm slurm`",
     "run Backlot on a machine that can submit jobs to your cluster"},
}};

std::string lookFor(const Need& need) try { return need.find(); } catch (const Error&) {
  return "";
}

Answer checkMachine(Context& /*context*/, const Field& /*arguments*/) {
  const unsigned cores = std::thread::hardware_concurrency();
  Answer answer{{{"version", BACKLOT_VERSION},
                 {"build", buildDigest()},
                 {"instructionSet", render::instructionSet()},
                 {"cores", cores}},
                fmt::format("Backlot {}, on {}", BACKLOT_VERSION, counted(cores, "core"))};
  for (const Need& need : kNeeds) {
    const std::string found = lookFor(need);
    Json& entry = answer.data["parts"][std::string(need.name)] = {{"found", !found.empty()}};
    if (!found.empty()) {
      entry["is"] = found;
      answer.summary += fmt::format("\n  {:<9} {}", need.name, found);
      continue;
    }
    entry.update({{"without", need.without}, {"remedy", need.remedy}});
    const std::string lack = fmt::format("not found, so {}\n{:12}To get it: {}", need.without, "", need.remedy);
    answer.summary += fmt::format("\n  {:<9} {}", need.name, lack);
    if (need.isVital && !answer.failedGate)
      answer.failedGate = Error("machine.unfit", fmt::format("no {}, so {}: {}", need.name, need.without, need.remedy));
  }
  return answer;
}

}  // namespace

std::vector<Tool> machineTools() {
  return {{"check_machine",
           "Say what Backlot found here (denoiser, ffmpeg, Chromium, vector instructions), and how to get the rest",
           {},
           checkMachine}};
}

}  // namespace backlot::tools
