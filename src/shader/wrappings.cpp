#include "shader/wrappings.h"

#include <regex>

namespace backlot::shader {
namespace {

constexpr std::string_view kForAll = R"(
uniform float iTime, iTimeDelta, iFrameRate;
uniform int iFrame, iCopy;
uniform vec3 iResolution, iChannelResolution[4];
uniform vec4 iMouse, iDate;
uniform mat4 iPlace;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
)";

constexpr std::string_view kForAnEffect = R"(
in float iPixel;
)";

constexpr std::string_view kImageMain = R"(
out vec4 out_color;
void main() { out_color = vec4(0, 0, 0, 1); mainImage(out_color, gl_FragCoord.xy); }
)";

constexpr std::string_view kForAPass = R"(
uniform sampler2D iPicture, iSurfaces, iLights;
uniform vec3 iEye, iRight, iUp, iAhead;
uniform float iSlope;
uniform int iLightCount;
const float iPixel = 1.0;
out vec4 out_surface;
vec3 sceneColor(vec2 at) { return texture(iPicture, at / iResolution.xy).rgb; }
float sceneDepth(vec2 at) { return texelFetch(iSurfaces, ivec2(at / iResolution.xy * textureSize(iSurfaces, 0)), 0).w; }
vec3 sceneNormal(vec2 at) { return texelFetch(iSurfaces, ivec2(at / iResolution.xy * textureSize(iSurfaces, 0)), 0).xyz; }
vec3 sceneRay(vec2 at) {
  vec2 across = (2.0 * at - iResolution.xy) / iResolution.y * iSlope;
  return normalize(iAhead + across.x * iRight + across.y * iUp);
}
struct SceneLight { vec3 position; bool isSun; vec3 direction; float radius; vec3 color; float cosOuter; float cosInner; };
SceneLight sceneLight(int i) {
  vec4 a = texelFetch(iLights, ivec2(4 * i, 0), 0), b = texelFetch(iLights, ivec2(4 * i + 1, 0), 0);
  vec4 c = texelFetch(iLights, ivec2(4 * i + 2, 0), 0), d = texelFetch(iLights, ivec2(4 * i + 3, 0), 0);
  return SceneLight(a.xyz, a.w > 0.0, b.xyz, b.w, c.rgb, d.x, d.y);
}
vec3 sceneLit(vec3 position, vec3 normal) {
  vec3 sum = vec3(0);
  for (int i = 0; i < iLightCount; ++i) {
    SceneLight light = sceneLight(i);
    vec3 to = light.isSun ? -light.direction : light.position - position;
    float cone = smoothstep(light.cosOuter, light.cosInner, dot(normalize(-to), light.direction));
    sum += light.color * cone * max(dot(normal, normalize(to)), 0.0) / max(dot(to, to), light.radius * light.radius);
  }
  return sum;
}
void drawSurface(float depth, vec3 normal) { out_surface = vec4(normal, depth); }
)";

constexpr std::string_view kForASurface = R"(
struct Surface {
  vec3 position, local, view, normal, baseColor, emission;
  vec2 uv;
  float pixel, metallic, roughness, alpha, coat, sheen;
};
)";

constexpr std::string_view kSurfaceStart = R"(
in vec3 in_position, in_local, in_view, in_normal, in_baseColor, in_emission;
in vec2 in_uv;
in float in_pixel, in_metallic, in_roughness, in_alpha, in_coat, in_sheen;
out vec3 out_normal, out_baseColor, out_emission;
out float out_metallic, out_roughness, out_alpha, out_coat, out_sheen, out_isUnlit;
void main() {
  Surface its = Surface(in_position, in_local, in_view, in_normal, in_baseColor, in_emission, in_uv, in_pixel,
                        in_metallic, in_roughness, in_alpha, in_coat, in_sheen);
)";

/// From the corners of a tetrahedron, in a loop so that `map` is written out once.
constexpr std::string_view kSolidNormal = R"(
  vec3 itsSlope = vec3(0);
  for (int i = 0; i < 4; ++i) {
    vec3 corner = 2.0 * vec3((i + 3) >> 1 & 1, i >> 1 & 1, i & 1) - 1.0;
    itsSlope += corner * map(its.local + corner * clamp(0.3 * its.pixel, 2e-4, 5e-3));
  }
  itsSlope = transpose(inverse(mat3(iPlace))) * itsSlope;
  if (dot(itsSlope, itsSlope) > 0.0) its.normal = normalize(itsSlope);
)";

constexpr std::string_view kSurfaceEnd = R"(
  out_normal = its.normal; out_baseColor = its.baseColor; out_emission = its.emission; out_metallic = its.metallic;
  out_roughness = its.roughness; out_alpha = its.alpha; out_coat = its.coat; out_sheen = its.sheen;
}
)";

constexpr std::string_view kDistanceMain = R"(
in vec3 in_local;
out float out_distance;
void main() { out_distance = map(in_local); }
)";

bool defines(const std::string& source, const std::string& function) {
  return std::regex_search(source,
                           std::regex("\\b" + function + R"(\s{0,40}\(\s{0,40}(\w{2,5}\s{1,40}){0,2}Surface\b)"));
}

}  // namespace

Wrapping wrappingFor(Use use, const std::string& source) {
  Wrapping wrapping{std::string(kForAll)};
  if (use == Use::Effect || use == Use::Pass) {
    wrapping.before += use == Use::Effect ? kForAnEffect : kForAPass;
    return {wrapping.before, std::string(kImageMain), "needs `void mainImage(out vec4 color, in vec2 at)`"};
  }
  wrapping.before += kForASurface;
  wrapping.lack = use == Use::Surface ? "needs `void surface(inout Surface s)` or `vec3 shade(Surface s)`"
                                      : "needs `float map(vec3 p)`";
  if (use == Use::Distance) return {wrapping.before, std::string(kDistanceMain), wrapping.lack};
  const bool shades = defines(source, "shade");
  wrapping.after.append(kSurfaceStart).append(use == Use::SolidSkin ? kSolidNormal : "");
  if (defines(source, "surface") || (use == Use::Surface && !shades)) wrapping.after += "surface(its);";
  if (shades) wrapping.after += "its.emission = shade(its); out_isUnlit = 1.0;";
  wrapping.after += kSurfaceEnd;
  return wrapping;
}

}  // namespace backlot::shader
