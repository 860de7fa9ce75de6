// What a material's textures do at one point.
#pragma once

#include <array>

#include "scene/material.h"

namespace backlot::scene {

/// A patch of a face, in a mesh's texture coordinates.
struct Mapping {
  Vec2 uv{0};
  float spread = 0;               ///< Its side.
  std::array<Vec2, 2> uvSides{};  ///< From the face's first corner to the other two.
};

/// From the first corner to the other two.
template <class Value>
std::array<Value, 2> sidesOf(const std::vector<Value>& values, glm::uvec3 corners) {
  return {values[corners.y] - values[corners.x], values[corners.z] - values[corners.x]};
}

inline Vec4 lookUp(const Map& map, Vec2 uv, float spread) {
  const float scale =
      std::sqrt(std::abs(map.transform[0].x * map.transform[1].y - map.transform[0].y * map.transform[1].x));
  return image::filtered(map.texture->texels(), map.transform * Vec3(uv, 1), spread * scale, map.wrapU, map.wrapV);
}

/// For a ray that stands for a great part of the mesh.
inline Vec4 glanceAt(const Map& map, Vec2 uv) {
  constexpr float kSpread = 1.0F / 32;  // Much more, and an atlas's charts would run together.
  return image::roughly(map.texture->texels(), map.transform * Vec3(uv, 1), kSpread, map.wrapU, map.wrapV);
}

inline void multiply(surface::Principled& inputs, Input input, Vec4 texel) {
  switch (input) {
    case Input::BaseColor:
      inputs.baseColor *= Vec3(texel);
      inputs.alpha *= texel.a;
      break;
    case Input::MetallicRoughness:
      inputs.metallic *= texel.b;
      inputs.roughness *= texel.g;
      break;
    case Input::Emission: inputs.emissionColor *= Vec3(texel); break;
    case Input::Transmission: inputs.transmissionWeight *= texel.r; break;
    case Input::SpecularLevel: inputs.specularIorLevel *= texel.a; break;
    case Input::SpecularTint: inputs.specularTint *= Vec3(texel); break;
    case Input::CoatWeight: inputs.coatWeight *= texel.r; break;
    case Input::CoatRoughness: inputs.coatRoughness *= texel.g; break;
    case Input::SheenTint: inputs.sheenTint *= Vec3(texel); break;
    case Input::SheenRoughness: inputs.sheenRoughness *= texel.a; break;
    case Input::ThinFilm: inputs.thinFilmThickness *= texel.g; break;
    case Input::Normal: break;
  }
}

/// The ways that a normal map's red, green and blue stand for, on a face with these sides in its UVs and in space.
inline Mat3 tangentsOf(Vec2 first, Vec2 second, const std::array<Vec3, 2>& sides, Vec3 normal) {
  const float sign = first.x * second.y < first.y * second.x ? -1 : 1;
  const Vec3 alongU = sign * (sides[0] * second.y - sides[1] * first.y);
  const Vec3 alongV = sign * (sides[1] * first.x - sides[0] * second.x);
  const Vec3 right = unitOr(alongU - normal * glm::dot(alongU, normal), Vec3(0));
  const Vec3 across = glm::cross(normal, right);
  return {right, glm::dot(across, alongV) > 0 ? -across : across, normal};  // V runs down the picture.
}

inline Vec3 bentNormal(const Map& map, const Mapping& mapping, const std::array<Vec3, 2>& sides, Vec3 normal,
                       float strength) {
  const Mat3 ways = tangentsOf(map.transform * Vec3(mapping.uvSides[0], 0), map.transform * Vec3(mapping.uvSides[1], 0),
                               sides, normal);
  const Vec3 bent = 2.0F * Vec3(lookUp(map, mapping.uv, mapping.spread)) - 1.0F;
  return unitOr(strength * (bent.x * ways[0] + bent.y * ways[1]) + std::max(bent.z, 0.01F) * normal, normal);
}

}  // namespace backlot::scene
