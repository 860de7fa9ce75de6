#include "render/oidn.h"

#include <dlfcn.h>

#include <string>

#include "base/environment.h"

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
  const std::string installed =
      environmentVariable("XDG_CACHE_HOME", environmentVariable("HOME") + "/.cache") + "/backlot/oidn/lib/" + file;
  void* library = dlopen(installed.c_str(), RTLD_NOW);
  return library != nullptr ? library : dlopen(file.c_str(), RTLD_NOW);
}

template <class Result = void, class... Arguments>
Result call(void* library, const char* name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(dlsym(library, name))(arguments...);
}

}  // namespace

std::optional<image::Image> denoiseWithOidn(const Exposure& exposure) {
  static void* const kLibrary = openLibrary();
  // Version 2 is the first with this call.
  if (kLibrary == nullptr || dlsym(kLibrary, "oidnSetFilterBool") == nullptr) return {};
  Handle device = call<Handle>(kLibrary, "oidnNewDevice", kCpuDevice);
  if (device == nullptr) return {};
  call(kLibrary, "oidnSetDeviceBool", device, "setAffinity", false);
  call(kLibrary, "oidnCommitDevice", device);

  image::Image result = exposure.light;
  Handle filter = call<Handle>(kLibrary, "oidnNewFilter", device, "RT");
  const auto bind = [&](const char* name, const image::Image& image) {
    call(kLibrary, "oidnSetSharedFilterImage", filter, name, image.pixels.data(), kFloat3,
         static_cast<size_t>(image.width), static_cast<size_t>(image.height), size_t{0}, size_t{0}, size_t{0});
  };
  bind("color", exposure.light);
  bind("albedo", exposure.albedo);
  bind("normal", exposure.normal);
  bind("output", result);
  call(kLibrary, "oidnSetFilterBool", filter, "hdr", true);
  call(kLibrary, "oidnSetFilterInt", filter, "quality", kBalancedQuality);
  call(kLibrary, "oidnSetFilterInt", filter, "maxMemoryMB", 500);
  call(kLibrary, "oidnCommitFilter", filter);
  call(kLibrary, "oidnExecuteFilter", filter);
  const bool failed = call<int>(kLibrary, "oidnGetDeviceError", device, static_cast<const char**>(nullptr)) != 0;
  call(kLibrary, "oidnReleaseFilter", filter);
  call(kLibrary, "oidnReleaseDevice", device);
  if (failed) return {};
  return result;
}

}  // namespace backlot::render
