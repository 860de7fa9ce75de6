// An effect: a rounded box, a pill or a disc, with a border and a shadow or a glow. It fills the layer but for `marginPx`.
#include "distance.glsl"

uniform vec3 color = vec3(1);
uniform float fill = 1.0;
uniform float radiusPx = 24.0;
uniform float marginPx = 0.0;
uniform vec3 borderColor = vec3(1);
uniform float borderPx = 0.0;
uniform vec3 shadowColor = vec3(0);
uniform float shadow = 0.4;  // It spreads over the margin.
uniform float dropPx = 0.0;
uniform float wipe = 1.0;    // The share of its width that it has grown to, from the left.

vec4 over(vec3 top, float alpha, vec4 under) { return vec4(top * alpha, alpha) + (1.0 - alpha) * under; }

void mainImage(out vec4 seen, in vec2 at) {
  vec2 halfSize = max((iResolution.xy / 2.0 - marginPx) * vec2(wipe, 1), 0.0);
  vec2 p = at - marginPx - halfSize;
  float radius = min(radiusPx, min(halfSize.x, halfSize.y));
  float far = sdBox(p, halfSize, radius);
  float inside = wipe > 0.0 ? clamp(0.5 - far / iPixel, 0.0, 1.0) : 0.0;
  float spread = max(marginPx - abs(dropPx), 1e-3);
  float shade = smoothstep(spread, -spread / 2.0, sdBox(p + vec2(0, dropPx), halfSize, radius));
  seen = over(shadowColor, marginPx > 0.0 ? shadow * min(halfSize.x / spread, 1.0) * shade * shade * (1.0 - inside) : 0.0, vec4(0));
  seen = over(color, fill * inside, seen);
  seen = over(borderColor, borderPx > 0.0 ? inside * clamp(0.5 + (far + borderPx) / iPixel, 0.0, 1.0) : 0.0, seen);
  seen.rgb /= max(seen.a, 1e-5);
}
