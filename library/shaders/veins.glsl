// A surface: polished stone with veins that can glow.
#include "noise.glsl"

uniform vec3 color = vec3(0.015, 0.02, 0.025);
uniform vec3 veinColor = vec3(1.0, 0.55, 0.16);
uniform float sizeM = 0.35;
uniform float width = 0.035;
uniform float glow = 0.0;
uniform float flow = 0.5;  // How quickly the glow runs along them.

void surface(inout Surface s) {
  vec3 p = s.local / sizeM;
  float field = fbm(p + 0.35 * noise(1.7 * p + 5.0), 4);
  float soft = 1.5 * s.pixel / sizeM;  // A vein too fine to see fades, and does not sparkle.
  float vein = (1.0 - smoothstep(0.3 * width, width + soft, abs(field))) * width / (width + soft);
  s.baseColor = mix(color * (1.0 + 1.2 * field), veinColor, vein);
  s.metallic = vein;
  s.roughness = mix(0.12, 0.35, vein);
  s.emission = glow * vein * veinColor * (0.6 + 0.4 * sin(3.0 * p.y + 4.0 * noise(p) - 6.0 * flow * iTime));
}
