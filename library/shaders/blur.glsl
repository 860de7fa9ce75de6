// A pass: a Gaussian blur of iChannel0 along one way, of what is brighter than `above`. Two make a round blur, and
// `bloom` adds one to the frame.
#pragma stage(light)

uniform vec2 way = vec2(1, 0);
uniform float size = 0.02;  // Its deviation, beside the frame's height.
uniform float above = 0.0;

void mainImage(out vec4 light, in vec2 at) {
  float deviation = max(size * iResolution.y, 0.3);
  float stride = max(deviation / 16.0, 1.0);
  float reach = stride * ceil(3.0 * deviation / stride);
  vec4 sum = vec4(0);
  for (float off = -reach; off <= reach; off += stride) {
    vec3 color = texture(iChannel0, (at + off * way) / iResolution.xy).rgb;
    sum += exp(-0.5 * off * off / (deviation * deviation)) * vec4(max(color - above, 0.0), 1);
  }
  light = sum / sum.a;
}
