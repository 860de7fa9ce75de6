// The names and numbers of glTF that reading and writing share.
#pragma once

#include <array>
#include <bit>
#include <string_view>
#include <utility>

#include "scene/material.h"

namespace backlot::formats {

static_assert(std::endian::native == std::endian::little,
              "glTF's numbers are little-endian, and are copied as they lie");

// OpenGL's numbers for the types of components.
constexpr int kByte = 5120;
constexpr int kUnsignedByte = 5121;
constexpr int kShort = 5122;
constexpr int kUnsignedShort = 5123;
constexpr int kUnsignedInt = 5125;
constexpr int kFloat = 5126;

/// By the number of components.
constexpr const char* accessorType(size_t components) {
  constexpr std::array kTypes{"SCALAR", "VEC2", "VEC3", "VEC4"};
  return components <= kTypes.size() ? kTypes.at(components - 1) : "MAT4";
}

/// OpenGL's numbers, in the order of image::Wrap.
inline constexpr std::array<int, 3> kWraps{10497, 33071, 33648};

constexpr std::array<Named<scene::AlphaMode>, 3> kAlphaModes{
    {{"OPAQUE", scene::AlphaMode::Opaque}, {"MASK", scene::AlphaMode::Mask}, {"BLEND", scene::AlphaMode::Blend}}};

// What a GPU binds a buffer view to.
constexpr int kVertexBuffer = 34962;
constexpr int kIndexBuffer = 34963;

constexpr float kLumensPerWatt = 683;

constexpr const char* kGenerator = "Backlot";

constexpr const char* kPbr = "pbrMetallicRoughness";
constexpr const char* kLights = "KHR_lights_punctual";
constexpr const char* kInstancing = "EXT_mesh_gpu_instancing";
constexpr const char* kTextureTransform = "KHR_texture_transform";
constexpr const char* kWebp = "EXT_texture_webp";
constexpr const char* kDraco = "KHR_draco_mesh_compression";
constexpr const char* kMeshopt = "EXT_meshopt_compression";
constexpr const char* kKhronosMeshopt = "KHR_meshopt_compression";
constexpr const char* kLod = "MSFT_lod";
constexpr const char* kRigidBodies = "KHR_physics_rigid_bodies";
constexpr const char* kImplicitShapes = "KHR_implicit_shapes";
constexpr const char* kOmiBody = "OMI_physics_body";
constexpr const char* kOmiShape = "OMI_physics_shape";
constexpr const char* kClearcoat = "KHR_materials_clearcoat";
constexpr const char* kDispersion = "KHR_materials_dispersion";
constexpr const char* kEmissiveStrength = "KHR_materials_emissive_strength";
constexpr const char* kIor = "KHR_materials_ior";
constexpr const char* kIridescence = "KHR_materials_iridescence";
constexpr const char* kSheen = "KHR_materials_sheen";
constexpr const char* kSpecular = "KHR_materials_specular";
constexpr const char* kSpecularGlossiness = "KHR_materials_pbrSpecularGlossiness";
constexpr const char* kTransmission = "KHR_materials_transmission";
constexpr const char* kUnlit = "KHR_materials_unlit";
constexpr const char* kVolume = "KHR_materials_volume";

/// Where in a material the texture for one input is named.
struct MapPlace {
  scene::Input input;
  std::string_view group;  ///< kPbr, an extension, or empty for the material itself.
  std::string_view key;
  image::Encoding encoding = image::Encoding::Linear;
};

constexpr std::array<MapPlace, 12> kMapPlaces{{
    {scene::Input::BaseColor, kPbr, "baseColorTexture", image::Encoding::Srgb},
    {scene::Input::MetallicRoughness, kPbr, "metallicRoughnessTexture"},
    {scene::Input::Normal, "", "normalTexture"},
    {scene::Input::Emission, "", "emissiveTexture", image::Encoding::Srgb},
    {scene::Input::Transmission, kTransmission, "transmissionTexture"},
    {scene::Input::SpecularLevel, kSpecular, "specularTexture"},
    {scene::Input::SpecularTint, kSpecular, "specularColorTexture", image::Encoding::Srgb},
    {scene::Input::CoatWeight, kClearcoat, "clearcoatTexture"},
    {scene::Input::CoatRoughness, kClearcoat, "clearcoatRoughnessTexture"},
    {scene::Input::SheenTint, kSheen, "sheenColorTexture", image::Encoding::Srgb},
    {scene::Input::SheenRoughness, kSheen, "sheenRoughnessTexture"},
    {scene::Input::ThinFilm, kIridescence, "iridescenceThicknessTexture"},
}};

/// The turn and the place of `frame`, with no scale, shear or mirroring. Its Z keeps its way, and its Y its side.
inline Mat4 rigid(const Mat4& frame) {
  const Vec3 z = unitOr(frame[2], {0, 0, 1});
  const Vec3 x = unitOr(glm::cross(unitOr(frame[1], {0, 1, 0}), z), unitOr({z.z, 0, -z.x}, {1, 0, 0}));
  return {Vec4(x, 0), Vec4(glm::cross(z, x), 0), Vec4(z, 0), Vec4(Vec3(frame[3]), 1)};
}

}  // namespace backlot::formats
