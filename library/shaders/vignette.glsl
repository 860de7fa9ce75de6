// A pass that does what the engine's `vignette` step does.
#pragma stage(light)

uniform float amount = 0.3;  // The share of light that the corners lose.

void mainImage(out vec4 light, in vec2 at) {
  vec2 middle = iResolution.xy / 2.0;
  float far = dot(at - middle, at - middle) / dot(middle, middle);
  light = vec4(sceneColor(at) * (1.0 - amount * far * (0.5 + 0.5 * far)), 1);
}
