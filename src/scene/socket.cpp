#include "scene/socket.h"

#include <map>
#include <nlohmann/json.hpp>

namespace backlot::scene {

Socket moved(Socket socket, const Mat4& frame) {
  const float scale = glm::length(Vec3(frame[0]));
  socket.positionM = transformPoint(frame, socket.positionM);
  socket.yawDeg = std::round(100 * yawOf(transformDirection(frame, heading(socket.yawDeg)))) / 100;
  socket.radiusM *= scale;
  socket.sizeM *= scale;
  for (Vec3& approach : socket.approaches) approach = transformPoint(frame, approach);
  return socket;
}

Socket readSocket(const Field& field) {
  constexpr float kFarthestM = 1e4F;
  field.allowOnly("kind role positionM yawDeg radiusM sizeM approaches");
  const auto pointIn = [](const Field& point) {
    for (const Field& number : point.items(3, 3)) (void)number.numberIn(-kFarthestM, kFarthestM);
    return point.vec3();
  };
  Socket socket;
  socket.kind = field["kind"].choice(kSocketKinds);
  socket.role = field["role"].text("");
  socket.positionM = pointIn(field["positionM"]);
  socket.yawDeg = field["yawDeg"].number(0);
  socket.radiusM = field["radiusM"].numberIn(0, kFarthestM, 0);
  for (int axis = 0; field["sizeM"] && axis < 2; ++axis)
    socket.sizeM[axis] = field["sizeM"].items(2, 2)[axis].numberIn(0, kFarthestM);
  socket.approaches = field["approaches"].each(pointIn);
  return socket;
}

Names namesOf(const std::vector<Socket>& sockets) {
  Names names;
  std::map<std::string, int> counts;
  for (const Socket& socket : sockets) {
    const std::string stem = slugOf(nameIn(kSocketKinds, socket.kind) + " " + socket.role);
    names.push_back(stem + "_" + std::to_string(++counts[stem]));
  }
  return names;
}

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
