#include "formats/camera_tracks.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "formats/gltf_builder.h"
#include "formats/gltf_optics.h"
#include "formats/gltf_terms.h"

namespace backlot::formats {
namespace {

template <class Value>
Json accessorOf(GltfBuilder& builder, const std::vector<Value>& values, const char* type) {
  return {{"bufferView", builder.shareView(bytesOf(values))},
          {"componentType", kFloat},
          {"count", values.size()},
          {"type", type}};
}

/// Gives its node.
int addTrack(GltfBuilder& builder, Json& animation, const CameraTrack& track, float aspect) {
  std::vector<Vec3> places;
  std::vector<Vec4> turns;
  std::vector<float> angles;
  for (size_t i = 0; i < track.frames.size(); ++i) {
    const glm::quat turn = glm::normalize(glm::quat_cast(track.frames[i]));
    const Vec4 parts(turn.x, turn.y, turn.z, turn.w);
    places.emplace_back(track.frames[i][3]);
    turns.push_back(i > 0 && glm::dot(parts, turns.back()) < 0 ? -parts : parts);
    angles.push_back(glm::radians(track.fovsDeg[i]));
  }
  Json lens = gltfCamera({.name = track.name, .fovDeg = track.fovsDeg.front()});
  lens["perspective"]["aspectRatio"] = exact(aspect);
  const int camera = builder.add("cameras", lens);
  const int node = builder.add("nodes", {{"name", track.name},
                                         {"camera", camera},
                                         {"translation", exact(places.front())},
                                         {"rotation", exact(turns.front())}});

  Json times = accessorOf(builder, track.timesS, "SCALAR");
  times.update({{"min", Json::array({static_cast<double>(track.timesS.front())})},
                {"max", Json::array({static_cast<double>(track.timesS.back())})}});
  const int input = builder.add("accessors", times);
  const auto animate = [&](const Json& target, const Json& values) {
    animation["channels"].push_back({{"sampler", animation["samplers"].size()}, {"target", target}});
    animation["samplers"].push_back({{"input", input},
                                     {"output", builder.add("accessors", values)},
                                     {"interpolation", track.hasCuts ? "STEP" : "LINEAR"}});
  };
  animate({{"node", node}, {"path", "translation"}}, accessorOf(builder, places, "VEC3"));
  animate({{"node", node}, {"path", "rotation"}}, accessorOf(builder, turns, "VEC4"));
  if (std::ranges::adjacent_find(angles, std::ranges::not_equal_to()) != angles.end()) {
    const Json pointer{{"pointer", fmt::format("/cameras/{}/perspective/yfov", camera)}};
    animate({{"path", "pointer"}, {"extensions", {{"KHR_animation_pointer", pointer}}}},
            accessorOf(builder, angles, "SCALAR"));
  }
  return node;
}

}  // namespace

std::string writeCameraTracks(const std::vector<CameraTrack>& tracks, float aspect) {
  GltfBuilder builder;
  Json animation{{"name", "film"}, {"channels", Json::array()}, {"samplers", Json::array()}};
  Json nodes = Json::array();
  for (const CameraTrack& track : tracks) nodes.push_back(addTrack(builder, animation, track, aspect));
  builder.add("animations", std::move(animation));
  return builder.finish({{"asset", {{"version", "2.0"}, {"generator", kGenerator}}},
                         {"scene", builder.add("scenes", {{"nodes", nodes}})}});
}

}  // namespace backlot::formats
