// The worst case for batches: a short loop, whose neighbouring pixels go round very different numbers of times.
vec4 mandelbrot(vec2 at) {
  vec2 c = vec2(-0.7485f, 0.098f) + at * 0.000004f;
  vec2 z = vec2(0.0f);
  int turns = 0;
  for (; turns < 400 && dot(z, z) < 4.0f; ++turns) z = vec2(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y) + c;
  return vec4(float(turns) / 400.0f);
}
