// A solid: drops that wander and melt into each other. It fits a `sizeM` of 1.
#include "distance.glsl"

uniform int drops = 6;
uniform float radius = 0.13;
uniform float spread = 0.28;  // How far the drops stray from the middle.
uniform float melt = 0.14;
uniform float speed = 0.6;

float map(vec3 p) {
  float far = sdSphere(p, 1.25 * radius);
  for (int i = 0; i < drops; ++i) {
    float own = float(i + 1);
    vec3 way = sin(iTime * speed * (0.7 + 0.5 * fract(own * vec3(0.618, 0.382, 0.755))) + own * vec3(2.4, 4.1, 1.3));
    far = smoothUnion(far, sdSphere(p - spread * way, radius * (0.55 + 0.4 * fract(own * 0.618))), melt);
  }
  return far;
}
