// Gives any bytes to the readers of models, and what they read to import. Only an Error may come of it.
#include "formats/gltf_reader.h"
#include "formats/obj_reader.h"
#include "model/framing.h"
#include "model/importing.h"

using namespace backlot;  // NOLINT(google-build-using-namespace): the entry point cannot be in it.

/// The model comes first. Whatever follows a line of `@@` is every file that it names.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const std::string_view input(data, size);
  const size_t cut = input.find("\n@@\n");
  const std::string_view bytes = input.substr(0, cut);
  const AssetSource beside = [&](const std::string& name) {
    if (cut == std::string_view::npos) throw Error("file.unreadable", name);
    return std::string(input.substr(cut + 4));
  };
  Warnings warnings;
  try {
    const bool isGltf = bytes.starts_with("glTF") || bytes.starts_with('{');
    const scene::Scene scene = isGltf ? formats::readGltf(bytes, "", beside, warnings, {.isAModel = true})
                                      : formats::readObj(bytes, "", beside, warnings);
    const model::Framing framing{.dropsDebris = size % 64 == 0, .cutsGround = size % 64 == 0};
    model::imported(model::framed(model::flattened(scene, ""), framing, "", warnings).model, {"fuzzed"}, {}, warnings);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
