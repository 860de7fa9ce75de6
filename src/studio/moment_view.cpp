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
  for (int n = 0; n < std::ssize(moment.scene.nodes); ++n)
    packet.data["scene"]["nodes"][n]["owner"] = film::ownerOf(moment.scene, n);
  return packet;
}

}  // namespace backlot::studio
