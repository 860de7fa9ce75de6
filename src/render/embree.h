// The few calls that differ between Embree 3 and Embree 4.
#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace backlot::render {

#if RTC_VERSION_MAJOR >= 4

inline void intersectOne(RTCScene scene, RTCRayHit& query) { rtcIntersect1(scene, &query); }

inline void intersectPacket(const int* valid, RTCScene scene, RTCRayHit16& packet, bool isCoherent) {
  RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  if (isCoherent) arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
  rtcIntersect16(valid, scene, &packet, &arguments);
}

inline void occludePacket(const int* valid, RTCScene scene, RTCRay16& packet) { rtcOccluded16(valid, scene, &packet); }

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

inline void intersectPacket(const int* valid, RTCScene scene, RTCRayHit16& packet, bool isCoherent) {
  RTCIntersectContext context = contextFor(isCoherent);
  rtcIntersect16(valid, scene, &context, &packet);
}

/// Never as coherent: Embree 3.13 can then loop for ever among instances.
inline void occludePacket(const int* valid, RTCScene scene, RTCRay16& packet) {
  RTCIntersectContext context = contextFor(false);
  rtcOccluded16(valid, scene, &context, &packet);
}

#endif

}  // namespace backlot::render
