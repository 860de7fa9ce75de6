// Hashes and noise. #include "noise.glsl"

uint scrambled(uint h) {
  h = (h ^ (h >> 16)) * 0x7feb352du;
  h = (h ^ (h >> 15)) * 0x846ca68bu;
  return h ^ (h >> 16);
}

// From 0 to 1, and another for each whole-numbered cell.
float hash(vec3 cell) {
  uvec3 whole = uvec3(ivec3(floor(cell)));
  return float(int(scrambled(whole.x * 0x8da6b343u + whole.y * 0xd8163841u + whole.z * 0xcb1ab31fu) >> 8)) / 16777216.0;
}
float hash(vec2 cell) { return hash(vec3(cell, 0)); }
float hash(float cell) { return hash(vec3(cell, 0, 0)); }
vec3 hash3(vec3 cell) { return vec3(hash(cell), hash(cell + 113.0), hash(cell - 271.0)); }

// Smooth, from -1 to 1, with features about one unit across.
float noise(vec2 p, float layer) {
  vec3 cell = vec3(floor(p), layer);
  vec2 w = smoothstep(0.0, 1.0, p - cell.xy);
  float low = mix(hash(cell), hash(cell + vec3(1, 0, 0)), w.x);
  float high = mix(hash(cell + vec3(0, 1, 0)), hash(cell + vec3(1, 1, 0)), w.x);
  return 2.0 * mix(low, high, w.y) - 1.0;
}
float noise(vec2 p) { return noise(p, 0.0); }
float noise(vec3 p) {
  float layer = floor(p.z);
  return mix(noise(p.xy, layer), noise(p.xy, layer + 1.0), smoothstep(0.0, 1.0, p.z - layer));
}

// Octaves of noise, each half the size and half as strong. About -1 to 1.
float fbm(vec3 p, int octaves) {
  const mat3 turn = mat3(2, 2, -1, -1, 2, 2, 2, -1, 2) / 3.0;  // So that the octaves' grids do not line up.
  float sum = 0.0;
  for (float weight = 0.6; octaves-- > 0; weight /= 2.0) {
    sum += weight * noise(p);
    p = 2.03 * (turn * p) + 17.1;
  }
  return sum;
}
float fbm(vec2 p, int octaves) { return fbm(vec3(p, 0.5), octaves); }

// The distances to the nearest and the next of points that are scattered one to a cell.
vec2 cells(vec3 p) {
  vec2 nearest = vec2(9);
  for (int i = 0; i < 27; ++i) {
    vec3 cell = floor(p) + vec3(i % 3, i / 3 % 3, i / 9) - 1.0;
    float far = distance(p, cell + hash3(cell));
    nearest = vec2(min(nearest.x, far), clamp(far, nearest.x, nearest.y));
  }
  return nearest;
}
