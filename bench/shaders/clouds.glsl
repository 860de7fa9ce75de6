// A fixed loop over calls: six octaves of value noise.
float lattice(vec2 cell) {
  uint h = uint(int(cell.x)) * 0x8da6b343u + uint(int(cell.y)) * 0xd8163841u;
  h = (h ^ (h >> 15u)) * 0x2c1b3c6du;
  return float(int(h >> 8u)) / 16777216.0f;
}

vec4 clouds(vec2 at) {
  vec2 p = at / 200.0f;
  float sum = 0.0f;
  for (float weight = 0.5f; weight > 0.01f; weight *= 0.5f) {
    vec2 cell = floor(p);
    vec2 w = smoothstep(0.0f, 1.0f, p - cell);
    sum += weight * mix(mix(lattice(cell), lattice(cell + vec2(1.0f, 0.0f)), w.x),
                        mix(lattice(cell + vec2(0.0f, 1.0f)), lattice(cell + 1.0f), w.x), w.y);
    p = 2.0f * p + 7.0f;
  }
  return vec4(sum);
}
