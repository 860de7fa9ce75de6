// A loop that each pixel leaves at its own time: a ray marched through a field of shapes.
float field(vec3 p) {
  vec3 q = vec3(mod(p.x, 3.0f) - 1.5f, p.y - 0.7f, mod(p.z, 3.0f) - 1.5f);
  float box = length(max(abs(q) - 0.5f, 0.0f)) - 0.1f;
  return min(p.y, max(box, 0.72f - length(q)));
}

vec4 march(vec2 at) {
  vec3 from = vec3(0.0f, 2.5f, 0.0f);
  vec3 way = normalize(vec3((at - vec2(640.0f, 620.0f)) / 720.0f, -1.0f));
  float far = 0.0f;
  for (int i = 0; i < 128; ++i) {
    float gap = field(from + far * way);
    if (gap < 0.001f * far) {
      vec3 p = from + far * way;
      return vec4(clamp((field(p + vec3(0.006f, 0.008f, 0.0f)) - gap) * 100.0f, 0.0f, 1.0f) * exp(-0.05f * far));
    }
    far += gap;
    if (far > 60.0f) break;
  }
  return vec4(0.0f);
}
