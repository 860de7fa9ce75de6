// The few calls that differ between Embree 3 and Embree 4.
#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace backlot::render {

#if RTC_VERSION_MAJOR >= 4

template <class Arguments>
Arguments coherently(void (*initialize)(Arguments*)) {
  Arguments arguments;
  initialize(&arguments);
  arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
  return arguments;
}

inline void intersectOne(RTCScene scene, RTCRayHit& query) { rtcIntersect1(scene, &query); }
inline void occludeOne(RTCScene scene, RTCRay& ray) { rtcOccluded1(scene, &ray); }

inline void intersectPacket(const int* valid, RTCScene scene, RTCRayHit16& packet, bool isCoherent) {
  RTCIntersectArguments arguments = coherently(rtcInitIntersectArguments);
  rtcIntersect16(valid, scene, &packet, isCoherent ? &arguments : nullptr);
}

inline void occludePacket(const int* valid, RTCScene scene, RTCRay16& packet, bool isCoherent) {
  RTCOccludedArguments arguments = coherently(rtcInitOccludedArguments);
  rtcOccluded16(valid, scene, &packet, isCoherent ? &arguments : nullptr);
}

#else

inline RTCIntersectContext contextFor(bool isCoherent) {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  if (isCoherent) context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
  return context;
}

inline void intersectOne(RTCScene scene, RTCRayHit& query) {
  RTCIntersectContext context = contextFor(false);
  rtcIntersect1(scene, &context, &query);
}

inline void occludeOne(RTCScene scene, RTCRay& ray) {
  RTCIntersectContext context = contextFor(false);
  rtcOccluded1(scene, &context, &ray);
}

inline void intersectPacket(const int* valid, RTCScene scene, RTCRayHit16& packet, bool isCoherent) {
  RTCIntersectContext context = contextFor(isCoherent);
  rtcIntersect16(valid, scene, &context, &packet);
}

inline void occludePacket(const int* valid, RTCScene scene, RTCRay16& packet, bool isCoherent) {
  RTCIntersectContext context = contextFor(isCoherent);
  rtcOccluded16(valid, scene, &context, &packet);
}

#endif

}  // namespace backlot::render
