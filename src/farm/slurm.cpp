#include "farm/slurm.h"

#include <fmt/format.h>
#include <unistd.h>

#include <optional>
#include <sstream>

#include "base/error.h"
#include "base/process.h"

namespace backlot::farm {
namespace {

/// What it printed. An Error with its complaint when it fails.
std::string outputOf(const Names& command) {
  constexpr std::chrono::minutes kPatience(3);
  std::optional<Process> process;
  try {
    process.emplace(command, std::vector{STDOUT_FILENO});
  } catch (const std::system_error& error) {
    throw Error("farm.no_slurm",
                fmt::format("Slurm's {} cannot be run: {}. Start the render on a machine that can submit jobs",
                            command.front(), error.code().message()));
  }
  std::string output;
  for (bool isOpen = true; isOpen;) {
    const std::optional<std::string> more = process->read(kPatience);
    if (!more) throw Error("farm.refused", fmt::format("Slurm's {} does not answer", command.front()));
    output += *more;
    isOpen = !more->empty();
  }
  if (const Process::Result result = process->finish(); !result.succeeded)
    throw Error("farm.refused", "Slurm refused: " + result.output.substr(0, result.output.find_last_not_of('\n') + 1));
  return output;
}

}  // namespace

Slurm::Slurm(std::string name, Path folder, Path script, int cpus)
    : name_(std::move(name)), folder_(std::move(folder)), script_(std::move(script)), cpus_(cpus) {}

Slurm::~Slurm() {
  try {
    cancel();
  } catch (const Error&) {
    return;  // The fault that brought us here is the one to tell.
  }
}

// By name, which also finds a job whose sbatch was interrupted before it gave the id.
void Slurm::cancel() const { outputOf({"scancel", "--quiet", "--name=" + name_}); }

std::string Slurm::batch(Names options, const Names& arguments) const {
  options.insert(options.begin(), {"sbatch", "--parsable", "--job-name=" + name_, "--chdir=" + folder_.string(),
                                   "--nodes=1", "--ntasks=1", fmt::format("--cpus-per-task={}", cpus_)});
  options.push_back(script_);
  options.insert(options.end(), arguments.begin(), arguments.end());
  const std::string output = outputOf(options);  // The id, and perhaps a semicolon and a cluster.
  return output.substr(0, output.find_first_of(";\n"));
}

std::string Slurm::submitArray(const std::vector<int>& indices, const Names& arguments) {
  return batch({fmt::format("--array={}", fmt::join(indices, ",")), "--output=%a.log"}, arguments);
}

std::string Slurm::submit(const std::string& after, const std::string& log, const Names& arguments) {
  Names options{"--output=" + log};
  if (!after.empty()) options.insert(options.end(), {"--dependency=afterok:" + after, "--kill-on-invalid-dep=yes"});
  return batch(std::move(options), arguments);
}

Slurm::Census Slurm::census(const std::string& id) const {
  static const Names kEnded{"BOOT_FAIL", "COMPLETED",     "DEADLINE",  "FAILED",
                            "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"};
  std::istringstream lines(
      outputOf({"squeue", "--noheader", "--all", "--array", "--states=all", "--name=" + name_, "--format=%F %T %r"}));
  Census census;
  std::string job;
  std::string state;
  for (std::string reason; lines >> job >> state && std::getline(lines >> std::ws, reason);) {
    if (job != id || contains(kEnded, state)) continue;
    if (state == "PENDING") census.reason = reason;
    ++(state == "PENDING" ? census.waiting : (state == "CANCELLED" ? census.cancelled : census.running));
  }
  return census;
}

}  // namespace backlot::farm
