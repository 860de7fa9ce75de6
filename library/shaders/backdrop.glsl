// An effect: a dark ground with two slow glows, for a layer that is `behind` a product or a title.
uniform vec3 color = vec3(0.035, 0.04, 0.07);
uniform vec3 firstColor = vec3(0.30, 0.16, 0.52);
uniform vec3 secondColor = vec3(0.05, 0.30, 0.40);
uniform float size = 0.5;     // Of a glow, beside the layer's height.
uniform float speed = 0.25;
uniform float gridPx = 0.0;   // Between dots; 0 for none.

float glow(vec2 p, vec2 middle) { return exp(-dot(p - middle, p - middle) / (size * size)); }

void mainImage(out vec4 seen, in vec2 at) {
  vec2 p = (at - iResolution.xy / 2.0) / iResolution.y;
  vec2 drift = 0.15 * size * vec2(sin(iTime * speed), cos(0.8 * iTime * speed));
  float first = glow(p, size * vec2(-0.6, 0.3) + drift);
  float second = glow(p, size * vec2(0.7, -0.35) - drift);
  vec3 sum = color + first * firstColor + second * secondColor;
  if (gridPx > 0.0) {
    float far = length(at - gridPx * round(at / gridPx));
    float soft = max(iPixel, 1.0);
    sum += 0.2 * (first + second) * clamp(0.5 + (1.3 - far) / soft, 0.0, 1.0) / soft;
  }
  // Half a level of noise, so that it does not band.
  float dither = fract(52.98 * fract(dot(floor(at / iPixel), vec2(0.0671, 0.00584)))) - 0.5;
  seen = vec4(sum + dither / 255.0, 1);
}
