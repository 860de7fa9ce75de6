// Slurm's queue, through its own commands.
#pragma once

#include "base/files.h"
#include "base/text.h"

namespace backlot::farm {

/// The jobs of one name. Whichever are left when it goes are cancelled.
class Slurm {
 public:
  /// Each job runs `script` in `folder`, on `cpus` cores of one node.
  Slurm(std::string name, Path folder, Path script, int cpus);
  Slurm(const Slurm&) = delete;
  Slurm& operator=(const Slurm&) = delete;
  ~Slurm();

  /// One job for each index, which logs to `INDEX.log`. Gives the array's id.
  std::string submitArray(const std::vector<int>& indices, const Names& arguments);
  /// It starts once all of the job `after` has succeeded, or at once for none, and logs to `log`. Gives its id.
  std::string submit(const std::string& after, const std::string& log, const Names& arguments);

  struct Census {
    int waiting = 0;
    int running = 0;
    int cancelled = 0;
    std::string reason;  ///< Slurm's word for why one is waiting.
  };
  /// Of one job, or of an array's. An Error when Slurm does not answer.
  [[nodiscard]] Census census(const std::string& id) const;
  void cancel() const;

 private:
  [[nodiscard]] std::string batch(Names options, const Names& arguments) const;

  std::string name_;
  Path folder_;
  Path script_;
  int cpus_;
};

}  // namespace backlot::farm
