// A solid that goes from a ball at 0, by a box and a ring, to a lattice at 3. It fits a `sizeM` of 1.
#include "distance.glsl"

uniform float form = 1.0;
uniform float rounding = 0.06;
uniform float twist = 0.0;  // In radians, over its height.

float map(vec3 p) {
  p.xz = turn(twist * p.y) * p.xz;
  float ball = sdSphere(p, 0.42);
  float gyroid = dot(sin(18.0 * p), cos(18.0 * p.yzx)) / 24.0;
  float lattice = smoothIntersection(sdSphere(p, 0.46), shell(gyroid, 0.03), 0.02);
  float far = mix(ball, sdBox(p, vec3(0.33), rounding), clamp(form, 0.0, 1.0));
  far = mix(far, sdTorus(p.xzy, 0.32, 0.14), clamp(form - 1.0, 0.0, 1.0));
  return mix(far, lattice, clamp(form - 2.0, 0.0, 1.0));
}
