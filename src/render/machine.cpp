#include "render/machine.h"

#include <fmt/core.h>

#include "base/home.h"
#include "render/embree.h"
#include "render/oidn.h"

namespace backlot::render {
namespace {

/// Both libraries give 2.3.0 as 20300.
std::string dotted(long version) {
  return version == 0 ? "" : fmt::format("{}.{}.{}", version / 10'000, version / 100 % 100, version % 100);
}

}  // namespace

std::string instructionSet() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512vl")) return "AVX-512";
  if (__builtin_cpu_supports("avx2")) return "AVX2";
  if (__builtin_cpu_supports("avx")) return "AVX";
  return __builtin_cpu_supports("sse4.2") ? "SSE4.2" : "SSE2";
#else
  return "NEON";
#endif
}

std::string embreeVersion() {
  const std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device(rtcNewDevice(nullptr), rtcReleaseDevice);
  return dotted(device ? rtcGetDeviceProperty(device.get(), RTC_DEVICE_PROPERTY_VERSION) : 0);
}

std::string denoiserVersion() { return dotted(oidnVersion()); }

std::string machineFor(const scene::Style& style) {
  static const std::string kTracer =
      fmt::format("build {}, Embree {} with {}", buildDigest().substr(0, 16), embreeVersion(), instructionSet());
  if (style.shading != scene::Shading::Real) return kTracer;
  const std::string denoiser = denoiserVersion();
  return kTracer + (denoiser.empty() ? ", the built-in denoiser" : ", Open Image Denoise " + denoiser);
}

}  // namespace backlot::render
