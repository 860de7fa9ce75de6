// Small glTF files, put together by hand.
#pragma once

#include <cstring>

#include "formats/gltf_reader.h"
#include "support/support.h"

namespace backlot::formats {

/// Starts as one triangle, in accessor 0, on one node, wearing material 0.
class Sketch {
 public:
  Sketch() { accessor<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}, "VEC3", 5126); }

  template <class Number>
  int view(const std::vector<Number>& numbers) {
    std::string& buffer = files["data.bin"];
    const size_t size = numbers.size() * sizeof(Number);
    gltf["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", size}});
    buffer.append(reinterpret_cast<const char*>(numbers.data()), size);
    buffer.resize((buffer.size() + 3) / 4 * 4);
    gltf["buffers"][0]["byteLength"] = buffer.size();
    return static_cast<int>(gltf["bufferViews"].size()) - 1;
  }

  template <class Number>
  int accessor(const std::vector<Number>& numbers, const std::string& type, int component) {
    const size_t count = numbers.size() / (type == "SCALAR" ? 1 : type.back() - '0');
    const int index = view(numbers);
    gltf["accessors"].push_back(
        {{"bufferView", index}, {"componentType", component}, {"count", count}, {"type", type}});
    return static_cast<int>(gltf["accessors"].size()) - 1;
  }

  /// Puts JSON text at a JSON Pointer.
  void set(const std::string& pointer, const std::string& text) {
    gltf[Json::json_pointer(pointer)] = Json::parse(text);
  }
  void set(const std::string& pointer, int number) { gltf[Json::json_pointer(pointer)] = number; }

  scene::Scene read() { return read(gltf.dump()); }
  scene::Scene read(const std::string& bytes) {
    const AssetSource beside = [&](const std::string& name) {
      if (!files.contains(name)) throw Error("file.missing", name + ": no such file");
      return files.at(name);
    };
    return readGltf(bytes, "test.gltf", beside, warnings);
  }
  std::string error() {
    return errorOf([&] { read(); });
  }

  Json gltf = Json::parse(R"({
    "asset": {"version": "2.0"}, "buffers": [{"uri": "data.bin"}], "bufferViews": [], "accessors": [],
    "materials": [{}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "nodes": [{"mesh": 0}]})");
  std::map<std::string, std::string> files;
  Warnings warnings;
};

/// The document in a GLB, whose first chunk's length is at byte 12 and whose text is at byte 20.
inline Json documentOf(const std::string& glb) {
  uint32_t size = 0;
  std::memcpy(&size, &glb.at(12), sizeof size);
  return Json::parse(glb.substr(20, size));
}

/// A square in the XY plane from the origin, facing +Z.
inline geometry::Mesh squareMesh(float sideM = 1) {
  return {{{0, 0, 0}, {sideM, 0, 0}, {sideM, sideM, 0}, {0, sideM, 0}},
          std::vector(4, Vec3(0, 0, 1)),
          {},
          {{{0, 1, 2}}, {{0, 2, 3}}}};
}

/// A node for each material, all with the same mesh.
inline scene::Scene wearing(const std::vector<scene::Material>& materials, geometry::Mesh mesh = squareMesh()) {
  scene::Scene scene;
  scene.materials = materials;
  const geometry::SharedMesh shared = geometry::share(std::move(mesh));
  for (int m = 0; m < std::ssize(materials); ++m) scene.nodes.push_back({"thing", -1, Mat4(1), shared, {m}});
  return scene;
}

}  // namespace backlot::formats
