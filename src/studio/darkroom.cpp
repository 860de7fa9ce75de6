#include "studio/darkroom.h"

#include "image/codec.h"
#include "tools/pictures.h"
#include "tools/subject.h"

namespace backlot::studio {

Packet Darkroom::picture(tools::Context& context, const Field& arguments) {
  Warnings ignored;
  const tools::Subject subject = tools::subjectOf(context, arguments, ignored);
  const scene::Style style = context.library.style(arguments["style"]);
  render::Settings settings = tools::settingsOf(arguments);
  settings.isDraft = arguments["draft"].flag();
  if (settings.isDraft) std::tie(settings.bounces, settings.samples) = std::pair(2, 2);
  const std::scoped_lock lock(mutex_);
  context.progress("Rendering", 0);
  render::Frame frame = renderer_.render(subject.scene, subject.camera, style, settings, context.progress);
  Packet packet;
  packet.data["picture"] =
      packet.add(image::encodeJpeg(render::developed(std::move(frame.light), subject.scene, style)));
  return packet;
}

}  // namespace backlot::studio
