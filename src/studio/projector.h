// A film kept open from one frame to the next, so that scrubbing builds nothing twice.
#pragma once

#include "studio/packet.h"
#include "tools/desk.h"
#include "tools/open_film.h"

namespace backlot::studio {

/// It draws one frame at a time.
class Projector {
 public:
  /// It borrows `desk`.
  explicit Projector(tools::Desk& desk) : desk_(desk) {}

  /// A draft of one `frame`, through the cache that `film render` shares.
  Packet frame(const Field& arguments, const Progress& progress);

 private:
  tools::Desk& desk_;
  std::mutex mutex_;
  std::string opened_;  ///< With which arguments, and from which state of the project.
  std::optional<tools::Context> context_;
  std::optional<tools::OpenFilm> film_;
};

}  // namespace backlot::studio
