// The view of where things are in a film.
#include "film/things.h"
#include "studio/views.h"
#include "tools/open_film.h"

namespace backlot::studio {

Packet momentView(Context& context, const Field& arguments) {
  film::Film film(tools::filmDocument(context, arguments["film"]).root, arguments["timeline"],
                  tools::sourcesOf(context));
  const film::Moment moment =
      film.at(film.timeline().timeOf(arguments["frame"].wholeIn(0, film.sequence().frameCount() - 1)));
  Packet packet;
  packet.addScene(moment.scene, arguments["had"]);
  packet.data["camera"] = toJson(moment.camera);
  Json& nodes = packet.data["scene"]["nodes"];
  for (int n = 0; n < std::ssize(moment.scene.nodes); ++n) {
    const int owner = film::ownerOf(moment.scene, n);
    nodes[n]["owner"] = owner;
    if (const auto& layer = moment.scene.nodes[n].layer; layer && layer->isOnScreen) nodes[owner]["onScreen"] = true;
  }
  return packet;
}

}  // namespace backlot::studio
