// Distances to shapes about the origin, negative inside, and ways to join them. #include "distance.glsl"

float sdSphere(vec3 p, float radius) { return length(p) - radius; }

// Its corners are rounded within its size.
float sdBox(vec3 p, vec3 halfSize, float radius) {
  vec3 past = abs(p) - halfSize + radius;
  return length(max(past, 0.0)) + min(max(past.x, max(past.y, past.z)), 0.0) - radius;
}
float sdBox(vec2 p, vec2 halfSize, float radius) {
  vec2 past = abs(p) - halfSize + radius;
  return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
}

// These two stand about Y.
float sdTorus(vec3 p, float ringRadius, float tubeRadius) {
  return length(vec2(length(p.xz) - ringRadius, p.y)) - tubeRadius;
}
float sdCylinder(vec3 p, float radius, float halfHeight, float rounding) {
  return sdBox(vec2(length(p.xz), p.y), vec2(radius, halfHeight), rounding);
}

float sdCapsule(vec3 p, vec3 from, vec3 to, float radius) {
  vec3 along = to - from;
  return distance(p, from + along * clamp(dot(p - from, along) / dot(along, along), 0.0, 1.0)) - radius;
}

// Each melts the two together where they come within `reach`.
float smoothUnion(float a, float b, float reach) {
  float overlap = max(reach - abs(a - b), 0.0);
  return min(a, b) - overlap * overlap / (4.0 * max(reach, 1e-6));
}
float smoothIntersection(float a, float b, float reach) { return -smoothUnion(-a, -b, reach); }
float smoothCarve(float a, float takenAway, float reach) { return smoothIntersection(a, -takenAway, reach); }

// A skin round a surface.
float shell(float far, float thickness) { return abs(far) - thickness / 2.0; }
// The place in the nearest of endless copies.
vec3 repeated(vec3 p, vec3 every) { return p - every * round(p / every); }
// Anticlockwise, as in `p.xz = turn(a) * p.xz`.
mat2 turn(float radians) { return mat2(cos(radians), sin(radians), -sin(radians), cos(radians)); }
