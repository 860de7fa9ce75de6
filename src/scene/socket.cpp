#include "scene/socket.h"

#include <nlohmann/json.hpp>

namespace backlot::scene {

Json toJson(const Socket& socket) {
  Json json{{"kind", nameIn(kSocketKinds, socket.kind)}};
  if (!socket.role.empty()) json["role"] = socket.role;
  json["positionM"] = backlot::toJson(socket.positionM);
  json["yawDeg"] = backlot::toJson(socket.yawDeg);
  if (socket.radiusM > 0) json["radiusM"] = backlot::toJson(socket.radiusM);
  if (socket.sizeM.x > 0) json["sizeM"] = {backlot::toJson(socket.sizeM.x), backlot::toJson(socket.sizeM.y)};
  json["approaches"] = Json::array();
  for (const Vec3 approach : socket.approaches) json["approaches"].push_back(backlot::toJson(approach));
  return json;
}

}  // namespace backlot::scene
