// A surface: the thing's own materials, burning away from 0 to 1.
#include "noise.glsl"

uniform float amount = 0.5;
uniform float sizeM = 0.12;
uniform vec3 edgeColor = vec3(1.0, 0.3, 0.04);
uniform float glow = 12.0;

void surface(inout Surface s) {
  const float edge = 0.05;
  float left = clamp(0.5 + 0.7 * fbm(s.local / sizeM, 3), 0.0, 1.0) + edge - amount * (1.0 + edge + 1e-3);
  float ember = 1.0 - smoothstep(0.0, edge, left);
  s.alpha *= step(0.0, left);
  s.baseColor *= 1.0 - ember;
  s.emission += glow * ember * ember * edgeColor;
}
