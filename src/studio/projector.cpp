#include "studio/projector.h"

#include "project/stamps.h"

namespace backlot::studio {

Packet Projector::frame(const Field& arguments, const Progress& progress) {
  const Field number = arguments["frame"];
  Json rest = arguments.json();
  rest.erase("frame");
  const std::scoped_lock lock(mutex_);
  progress("Waiting", 1);
  if (const std::string wanted = rest.dump() + project::stampOf(desk_.project()); wanted != opened_) {
    opened_.clear();
    film_.reset();
    context_.emplace(desk_.context(ignoreProgress));
    context_->preview(arguments["proposal"]);
    film_.emplace(*context_, arguments);
    opened_ = wanted;
  }
  Packet packet;
  packet.data["picture"] =
      packet.add(film_->runOf({number.wholeIn(0, film_->film.sequence().frameCount() - 1)}).bytesOf(0));
  return packet;
}

}  // namespace backlot::studio
