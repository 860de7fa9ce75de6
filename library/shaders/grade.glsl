// A pass: a colourist's grade, with film grain.
#pragma stage(seen)
#include "noise.glsl"

uniform vec3 shadowTint = vec3(0.44, 0.50, 0.55);  // Mid grey changes nothing.
uniform vec3 lightTint = vec3(0.55, 0.51, 0.45);
uniform float lift = 0.0;
uniform float gamma = 1.0;
uniform float gain = 1.0;
uniform float contrast = 0.25;  // How far toward an S-curve.
uniform float saturation = 1.05;
uniform float grain = 0.015;

void mainImage(out vec4 seen, in vec2 at) {
  vec3 color = clamp(sceneColor(at), 0.0, 1.0);
  color = pow(max(gain * (color + lift * (1.0 - color)), 0.0), vec3(1.0 / gamma));
  color = mix(color, smoothstep(0.0, 1.0, color), contrast);
  float grey = dot(color, vec3(0.2126, 0.7152, 0.0722));
  color = mix(vec3(grey), color, saturation);
  vec3 tint = mix(shadowTint, lightTint, smoothstep(0.1, 0.6, grey)) - 0.5;
  float middle = 2.0 * sqrt(max(grey * (1.0 - grey), 0.0));  // Black and white stay as they are.
  color += middle * (0.6 * tint + grain * (2.0 * hash(vec3(at, iFrame)) - 1.0));
  seen = vec4(color, 1);
}
