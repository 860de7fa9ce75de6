// A pass that does what the engine's `view` step does with AgX: Troy Sobotka's inset and range of stops, with Benjamin
// Wrensch's fit of the curve.
#pragma stage(light)

// As the style `real` has them. Put it in a scene's `view.finish`, in place of `view`.
uniform float contrast = 1.28;
uniform float saturation = 1.15;

const mat3 inset = mat3(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
const float terms[7] = float[](15.5, -40.14, 31.96, -6.868, 0.4298, 0.1191, -0.00232);

void mainImage(out vec4 light, in vec2 at) {
  vec3 stops = clamp((log2(max(inset * sceneColor(at), 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
  vec3 curve = vec3(0);
  for (int i = 0; i < terms.length(); ++i) curve = curve * stops + terms[i];
  curve = pow(max(curve, 0.0), vec3(contrast));
  curve = max(mix(vec3(dot(curve, vec3(0.2126, 0.7152, 0.0722))), curve, saturation), 0.0);
  light = vec4(pow(clamp(inverse(inset) * curve, 0.0, 1.0), vec3(2.2)), 1);
}
