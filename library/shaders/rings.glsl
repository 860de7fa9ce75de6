// An effect: rings that swell out from its middle, as from something ringing.
uniform vec3 color = vec3(1);
uniform int count = 3;
uniform float seconds = 1.6;  // That one takes to reach the edge.
uniform float everyS = 0.4;   // From one to the next.
uniform float repeatS = 0.0;  // From one burst to the next; 0 for one burst.
uniform float start = 0.15;   // As a share of the way to the edge.
uniform float widthPx = 3.0;
uniform float fill = 0.18;

void mainImage(out vec4 seen, in vec2 at) {
  float radius = distance(at, iResolution.xy / 2.0);
  float reach = min(iResolution.x, iResolution.y) / 2.0 - widthPx;
  float alpha = 0.0;
  for (int i = 0; i < count; ++i) {
    float since = iTime - float(i) * everyS;
    float age = (repeatS > 0.0 && since > 0.0 ? mod(since, repeatS) : since) / seconds;
    if (age <= 0.0 || age >= 1.0) continue;
    float past = radius - reach * mix(start, 1.0, 1.0 - pow(1.0 - age, 2.5));
    float line = clamp(0.5 + (widthPx / 2.0 - abs(past)) / iPixel, 0.0, 1.0);
    float inside = fill * exp(min(past, 0.0) * 7.0 / reach) * step(past, 0.0);
    alpha += (1.0 - alpha) * max(line, inside) * (1.0 - age) * smoothstep(0.0, 0.08, age);
  }
  seen = vec4(color, alpha);
}
