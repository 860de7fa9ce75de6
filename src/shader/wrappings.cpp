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

/// As `render::MaterialOutputs` reads them.
constexpr std::string_view kMaterialOutputs = R"(
out vec3 out_baseColor, out_emission;
out float out_metallic, out_roughness, out_alpha, out_coat, out_sheen, out_transmission, out_ior, out_filmNm;
#define OUTPUT_MATERIAL out_baseColor = its.baseColor; out_emission = its.emission; out_metallic = its.metallic; \
  out_roughness = its.roughness; out_coat = its.coat; out_sheen = its.sheen; out_transmission = its.transmission; \
  out_ior = its.ior; out_filmNm = its.filmNm;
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
struct SceneMaterial { vec3 baseColor, emission; float metallic, roughness, coat, sheen, transmission, ior, filmNm; };
SceneMaterial sceneMaterial(vec3 color) { return SceneMaterial(color, vec3(0), 0.0, 0.5, 0.0, 0.0, 0.0, 1.5, 0.0); }
out float out_litDepth;
void drawSurface(float depth, vec3 normal, SceneMaterial its) {
  drawSurface(depth, normal);
  out_litDepth = depth; out_alpha = 1.0; OUTPUT_MATERIAL
}
)";

/// A pass with a `map` has two jobs. Given a ray, it finds where that meets the solid, and the slope there. A ray that
/// starts on the surface is first moved off it, to the side that it is going to.
constexpr std::string_view kMarchingMain = R"(
in vec3 in_from, in_way;
in float in_reach;
out vec4 out_color, out_met;
void main() {
  if (in_reach == 0.0) {
    out_color = vec4(0, 0, 0, 1); mainImage(out_color, gl_FragCoord.xy);
    return;
  }
  float hair = 5e-4 * distance(in_from, iEye) + 1e-5;
  vec3 from = in_from;
  float gap = map(from);
  if (abs(gap) < 6.0 * hair) {
    vec3 up = normalize(itsSlopeAt(from, hair) / hair + 1e-9);
    float wanted = dot(up, in_way) < 0.0 ? -2.0 * hair : 2.0 * hair;
    from += up * (wanted - gap);
    gap = wanted;
  }
  float side = gap < 0.0 ? -1.0 : 1.0, far = min(in_reach, 1e3 + 1e5 * hair), gone = side * gap + 1e-3 * hair;
  gap = far;
  for (int i = 0; i < 96 && gone < far; ++i) {
    gap = side * map(from + gone * in_way);
    gone += gap;
    if (gap < 0.5 * hair) break;
  }
  if (gap < 0.5 * hair && gone < far) out_met = vec4(itsSlopeAt(from + gone * in_way, hair) / hair, max(gone, 1e-3 * hair));
}
)";

constexpr std::string_view kForASurface = R"(
struct Surface {
  vec3 position, local, view, normal, baseColor, emission;
  vec2 uv;
  float pixel, metallic, roughness, alpha, coat, sheen, transmission, ior, filmNm;
};
)";

constexpr std::string_view kSurfaceStart = R"(
in vec3 in_position, in_local, in_view, in_normal, in_baseColor, in_emission;
in vec2 in_uv;
in float in_pixel, in_metallic, in_roughness, in_alpha, in_coat, in_sheen, in_transmission, in_ior, in_filmNm;
out vec3 out_normal;
out float out_isUnlit;
void main() {
  Surface its = Surface(in_position, in_local, in_view, in_normal, in_baseColor, in_emission, in_uv, in_pixel,
                        in_metallic, in_roughness, in_alpha, in_coat, in_sheen, in_transmission, in_ior, in_filmNm);
)";

/// From the corners of a tetrahedron, in a loop so that `map` is written out once.
constexpr std::string_view kSlopeOfMap = R"(
vec3 itsSlopeAt(vec3 point, float reach) {
  vec3 slope = vec3(0);
  for (int i = 0; i < 4; ++i) {
    vec3 corner = 2.0 * vec3((i + 3) >> 1 & 1, i >> 1 & 1, i & 1) - 1.0;
    slope += corner * map(point + corner * reach);
  }
  return slope;
}
)";

constexpr std::string_view kSolidNormal = R"(
  vec3 itsSlope = transpose(inverse(mat3(iPlace))) * itsSlopeAt(its.local, clamp(0.3 * its.pixel, 2e-4, 5e-3));
  if (dot(itsSlope, itsSlope) > 0.0) its.normal = normalize(itsSlope);
)";

constexpr std::string_view kSurfaceEnd = R"(
  out_normal = its.normal; out_alpha = its.alpha; OUTPUT_MATERIAL
}
)";

constexpr std::string_view kDistanceMain = R"(
in vec3 in_local;
out float out_distance;
void main() { out_distance = map(in_local); }
)";

std::string withoutComments(std::string source) {
  for (size_t at = source.find('/'); at != std::string::npos; at = source.find('/', at + 1)) {
    if (source[at + 1] != '/' && source[at + 1] != '*') continue;
    const size_t end = std::min(source.find(source[at + 1] == '/' ? "\n" : "*/", at + 2), source.size() - 1);
    const size_t count = end - at + (source[end] == '*' ? 2 : 1);
    source.replace(at, count, count, ' ');
  }
  return source;
}

bool defines(const std::string& source, const std::string& function) {
  return std::regex_search(source,
                           std::regex("\\b" + function + R"(\s{0,40}\(\s{0,40}(\w{2,5}\s{1,40}){0,2}Surface\b)"));
}

bool isMarched(const std::string& source) {
  return std::regex_search(source, std::regex(R"(\b[Ss]ceneMaterial\b)")) &&
         std::regex_search(source, std::regex(R"(\bfloat\s{1,40}map\s{0,40}\(\s{0,40}(\w{2,5}\s{1,40}){0,2})"
                                              R"(vec3\s{1,40}\w{1,40}\s{0,40}\))"));
}

}  // namespace

Wrapping wrappingFor(Use use, const std::string& source) {
  const std::string code = withoutComments(source);
  Wrapping wrapping{std::string(kForAll), std::string(kImageMain),
                    "needs `void mainImage(out vec4 color, in vec2 at)`"};
  wrapping.before += use == Use::Effect ? kForAnEffect : kMaterialOutputs;
  if (use == Use::Pass) wrapping.before += kForAPass;
  if (use == Use::Pass && isMarched(code)) wrapping.after.assign(kSlopeOfMap).append(kMarchingMain);
  if (use == Use::Effect || use == Use::Pass) return wrapping;
  wrapping.before += kForASurface;
  wrapping.lack = use == Use::Surface ? "needs `void surface(inout Surface s)` or `vec3 shade(Surface s)`"
                                      : "needs `float map(vec3 p)`";
  if (use == Use::Distance) return {wrapping.before, std::string(kDistanceMain), wrapping.lack};
  const bool shades = defines(code, "shade");
  wrapping.after = kSurfaceStart;
  if (use == Use::SolidSkin) wrapping.after.insert(0, kSlopeOfMap).append(kSolidNormal);
  if (defines(code, "surface") || (use == Use::Surface && !shades)) wrapping.after += "surface(its);";
  if (shades) wrapping.after += "its.emission = shade(its); out_isUnlit = 1.0;";
  wrapping.after += kSurfaceEnd;
  return wrapping;
}

}  // namespace backlot::shader
