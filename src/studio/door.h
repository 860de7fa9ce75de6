// What Studio's page can ask for, apart from how it is asked.
#pragma once

#include "studio/darkroom.h"
#include "studio/projector.h"
#include "tools/jobs.h"

namespace backlot::studio {

constexpr size_t kMostUploadBytes = size_t{256} << 20U;

/// To the project in the current folder. Any number of threads may call it at once.
class Door {
 public:
  explicit Door(bool isReadOnly);

  /// The envelope, with the project's `stamp` as it then is.
  Json call(const std::string& tool, const Json& arguments, const Progress& progress = ignoreProgress);
  Json startJob(const std::string& tool, const Json& arguments);
  void cancelJob(int id) { jobs_.cancel(id); }

  /// A view with a later `turn` on the same `lane` cancels it, whichever arrives first. The view "nothing" does only
  /// that. Without a turn, it takes the next.
  Packet view(const std::string& name, const std::string& lane, const Field& turn, const Field& arguments);

  /// The project's `stamp` and the `jobs`, once they are other than in the news whose `id` is `since`, or after a
  /// while.
  Json news(const std::string& since);

  /// Keeps the bytes in the project's cache, for a tool to read, and gives their path.
  static Path upload(const Path& name, std::string_view bytes);

 private:
  void requireAllowed(const std::string& tool) const;

  bool isReadOnly_;
  tools::Desk desk_{"."};
  Projector projector_{desk_};
  Darkroom drafts_;  ///< Apart, so that a first picture never waits for a last one to stop.
  Darkroom pictures_;
  std::mutex mutex_;
  std::map<std::string, int> turns_;  ///< By lane.
  tools::Jobs jobs_;
};

}  // namespace backlot::studio
