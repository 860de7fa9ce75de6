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
inline void occludeOne(RTCScene scene, RTCRay& ray) { rtcOccluded1(scene, &ray); }

#else

inline void intersectOne(RTCScene scene, RTCRayHit& query) {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcIntersect1(scene, &context, &query);
}

inline void occludeOne(RTCScene scene, RTCRay& ray) {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcOccluded1(scene, &context, &ray);
}

#endif

}  // namespace backlot::render
