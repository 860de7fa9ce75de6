#include "render/oidn.h"

#include <dlfcn.h>

#include <string>

#include "base/environment.h"
#include "base/home.h"

namespace backlot::render {
namespace {

// From OpenImageDenoise/oidn.h, version 2.
constexpr int kCpuDevice = 1;
constexpr int kFloat3 = 3;
constexpr int kBalancedQuality = 5;
using Handle = void*;

void* openLibrary() {
  const std::string file = "libOpenImageDenoise.so.2";
  const std::string chosen = environmentVariable("BACKLOT_OIDN");
  if (!chosen.empty()) return chosen == "off" ? nullptr : dlopen(chosen.c_str(), RTLD_NOW);
  const Path installed = userCacheFolder() / "oidn" / "lib" / file;
  void* library = dlopen(installed.c_str(), RTLD_NOW);
  return library != nullptr ? library : dlopen(file.c_str(), RTLD_NOW);
}

/// Null when it is not there, or is older than version 2, which is the first with the call that is looked for.
void* library() {
  static void* const kLibrary = openLibrary();
  return kLibrary != nullptr && dlsym(kLibrary, "oidnSetFilterBool") != nullptr ? kLibrary : nullptr;
}

template <class Result = void, class... Arguments>
Result call(void* library, const char* name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(dlsym(library, name))(arguments...);
}

}  // namespace

int oidnVersion() {
  Handle device = library() == nullptr ? nullptr : call<Handle>(library(), "oidnNewDevice", kCpuDevice);
  if (device == nullptr) return 0;
  const int version = call<int>(library(), "oidnGetDeviceInt", device, "version");
  call(library(), "oidnReleaseDevice", device);
  return version;
}

std::optional<image::Image> denoiseWithOidn(const Exposure& exposure) {
  void* const oidn = library();
  if (oidn == nullptr) return {};
  Handle device = call<Handle>(oidn, "oidnNewDevice", kCpuDevice);
  if (device == nullptr) return {};
  call(oidn, "oidnSetDeviceBool", device, "setAffinity", false);
  call(oidn, "oidnCommitDevice", device);

  image::Image result = exposure.light;
  Handle filter = call<Handle>(oidn, "oidnNewFilter", device, "RT");
  const auto bind = [&](const char* name, const image::Image& image) {
    call(oidn, "oidnSetSharedFilterImage", filter, name, image.pixels.data(), kFloat3, static_cast<size_t>(image.width),
         static_cast<size_t>(image.height), size_t{0}, size_t{0}, size_t{0});
  };
  bind("color", exposure.light);
  bind("albedo", exposure.albedo);
  bind("normal", exposure.normal);
  bind("output", result);
  call(oidn, "oidnSetFilterBool", filter, "hdr", true);
  call(oidn, "oidnSetFilterInt", filter, "quality", kBalancedQuality);
  call(oidn, "oidnSetFilterInt", filter, "maxMemoryMB", 500);
  call(oidn, "oidnCommitFilter", filter);
  call(oidn, "oidnExecuteFilter", filter);
  const bool failed = call<int>(oidn, "oidnGetDeviceError", device, static_cast<const char**>(nullptr)) != 0;
  call(oidn, "oidnReleaseFilter", filter);
  call(oidn, "oidnReleaseDevice", device);
  if (failed) return {};
  return result;
}

}  // namespace backlot::render
