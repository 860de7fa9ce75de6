// A surface that shades itself: a figure of light, with a bright edge and lines that climb it.
uniform vec3 color = vec3(0.15, 0.7, 1.0);
uniform float bright = 2.0;
uniform float linesAMetre = 60.0;
uniform float speed = 0.08;

float lines(Surface s) {
  float sharp = clamp(1.0 - 2.0 * s.pixel * linesAMetre, 0.0, 1.0);
  return 0.5 + 0.5 * sharp * sin(6.2832 * linesAMetre * (s.position.y - speed * iTime));
}

float edge(Surface s) { return pow(1.0 - abs(dot(s.normal, s.view)), 2.5); }

void surface(inout Surface s) { s.alpha = clamp(0.12 + 0.3 * lines(s) + edge(s), 0.0, 1.0); }

vec3 shade(Surface s) { return bright * color * (0.5 + 1.2 * edge(s)); }
