// A pass: adds the buffer `glow`, such as `blur` makes, to the frame. It can stand in for the engine's `bloom` step.
#pragma stage(light)

uniform sampler2D glow;
uniform float amount = 0.3;
uniform vec3 tint = vec3(1);

void mainImage(out vec4 light, in vec2 at) {
  light = vec4(sceneColor(at) + amount * tint * texture(glow, at / iResolution.xy).rgb, 1);
}
