// Straight-line code: colour arithmetic and elementary functions. Each file here is also valid C++ over GLM.
vec4 plasma(vec2 at) {
  vec2 p = at / 90.0f;
  float wave = sin(p.x) + sin(1.3f * p.y + cos(0.7f * p.x)) + sin(length(p - vec2(7.0f, 4.0f)) * 2.0f);
  vec3 color = 0.5f + 0.5f * cos(wave + vec3(0.0f, 2.0f, 4.0f));
  color = pow(color, vec3(1.4f));
  return vec4(mix(vec3(dot(color, vec3(0.2f, 0.7f, 0.1f))), color, smoothstep(0.0f, 14.0f, p.x)), 1.0f);
}
