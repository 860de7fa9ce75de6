// A solid: a ring of liquid metal that ripples, and throws off drops as it swells.
#include "distance.glsl"

uniform float swell = 0.5;

float map(vec3 p) {
  float angle = atan(p.y, p.x);
  float far = sdTorus(p.xzy, 0.24 + 0.02 * sin(3.0 * angle + 2.0 * iTime), 0.055 + 0.02 * sin(5.0 * angle - 3.0 * iTime));
  for (int i = 0; i < 7; ++i) {
    float own = float(i);
    float reach = 0.24 + 0.21 * swell * (0.6 + 0.4 * sin(1.7 * iTime + 2.4 * own));
    vec2 way = turn(0.9 * own + 0.5 * iTime) * vec2(reach, 0);
    far = smoothUnion(far, sdSphere(p - vec3(way, 0.06 * sin(iTime + own)), 0.03 + 0.02 * fract(0.618 * own)), 0.08);
  }
  return far;
}
