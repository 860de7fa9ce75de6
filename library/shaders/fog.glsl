// A pass: fog that every lamp glows in. It takes no shadows; a lighting's `haze` does.
#pragma stage(opaque)

uniform float density = 0.05;  // The share of light that is scattered in a metre.
uniform vec3 color = vec3(1);
uniform float reachM = 40.0;

// The light that a ray gathers from one lamp. Its falloff has an exact integral, in the angle that the ray sweeps out as
// seen from the lamp; a spot's cone is averaged over that angle.
vec3 fogGlow(SceneLight light, vec3 from, vec3 way, float far) {
  float nearest = dot(light.position - from, way);
  float miss = length(vec2(distance(from + nearest * way, light.position), light.radius));
  float first = atan(-nearest / miss);
  float sweep = atan((far - nearest) / miss) - first;
  float cone = 1.0;
  if (light.cosOuter > -1.0) {
    const int steps = 48;
    cone = 0.0;
    for (int i = 0; i < steps; ++i) {
      vec3 point = from + way * (nearest + miss * tan(first + sweep * (float(i) + 0.5) / float(steps)));
      cone += smoothstep(light.cosOuter, light.cosInner, dot(normalize(point - light.position), light.direction));
    }
    cone /= float(steps);
  }
  return light.color * cone * sweep / (4.0 * miss) * exp(-density * clamp(nearest, 0.0, far));
}

void mainImage(out vec4 light, in vec2 at) {
  float far = min(sceneDepth(at), reachM);
  vec3 way = sceneRay(at);
  vec3 glow = vec3(0);
  for (int i = 0; i < iLightCount; ++i) {
    SceneLight one = sceneLight(i);
    if (!one.isSun) glow += fogGlow(one, iEye, way, far);
  }
  light = vec4(sceneColor(at) * exp(-density * far) + density * color * glow, 1);
}
