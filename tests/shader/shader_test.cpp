#include <fmt/core.h>

#include <cmath>

#include "shader/machine.h"
#include "support/support.h"

namespace backlot::shader {
namespace {

Shader effectOf(const std::string& text) {
  return {{"a.glsl", text}, Use::Effect, [](const std::string& name) -> Source {
            if (name == "twice.glsl") return {name, "float twice(float x) { return 2.0 * x; }"};
            if (name == "broken.glsl") return {name, "\nfloat broken() { return y; }"};
            throw Error("missing", "there is no " + name);
          }};
}

/// For x from 0 to 63, one in each lane.
std::vector<Vec4> resultsOf(const Shader& shader) {
  Machine machine(shader);
  std::vector<Vec4> results(kLanes);
  const Port* at = machine.input("gl_FragCoord");
  for (int run = 0; run < 2; ++run) {  // The second finds the rows as the first left them.
    machine.each(
        kLanes, [&](int lane, size_t i, Vec2 nudge) { machine.put(at, lane, Vec2(i, 0) + nudge); },
        [&](int lane, size_t i) { results[i] = machine.get<4>(machine.output("out_color"), lane); });
  }
  return results;
}

/// `code` defines `float f(float x)`.
void expectSame(const std::string& code, const std::function<double(int)>& expected, double within = 1e-4) {
  const auto results = resultsOf(effectOf(code + "\nvoid mainImage(out vec4 c, in vec2 p) { c = vec4(f(p.x)); }"));
  for (int x = 0; x < kLanes; ++x) ASSERT_NEAR(results[x].x, expected(x), within) << code << "\nat " << x;
}

Vec4 valueOf(const std::string& expression) {
  return resultsOf(
      effectOf("void mainImage(out vec4 c, in vec2 p) { float one = p.x; c = vec4(" + expression + "); }"))[1];
}

std::string faultOf(const std::string& text) {
  return errorOf([&] { resultsOf(effectOf(text)); });
}

TEST(Shader, ElementaryFunctionsAgreeWithTheCLibrary) {
  struct Case {
    const char* name;
    double (*exact)(double);
    double from;
    double to;
  };
  for (const Case& one : std::vector<Case>{{"sin", std::sin, -300, 300},
                                           {"cos", std::cos, -300, 300},
                                           {"tan", std::tan, -1.4, 1.4},
                                           {"asin", std::asin, -1, 1},
                                           {"acos", std::acos, -1, 1},
                                           {"atan", std::atan, -9, 9},
                                           {"exp", std::exp, -20, 20},
                                           {"log", std::log, 1e-3, 900},
                                           {"exp2", std::exp2, -9, 9},
                                           {"log2", std::log2, 0.4, 3},
                                           {"tanh", std::tanh, -60, 60},
                                           {"sinh", std::sinh, -3, 3},
                                           {"floor", std::floor, -9, 9},
                                           {"ceil", std::ceil, -9, 9},
                                           {"trunc", std::trunc, -9, 9}}) {
    const Shader shader = effectOf(
        fmt::format("void mainImage(out vec4 c, in vec2 p) {{ c.y = mix({:e}, {:e}, p.x / 63.0); c.x = {}(c.y); }}",
                    one.from, one.to, one.name));
    for (const Vec4 result : resultsOf(shader))
      EXPECT_NEAR(result.x, one.exact(result.y), 3e-6 * std::max(std::abs(one.exact(result.y)), 1.0))
          << one.name << " " << result.y;
  }
  expectSame("float f(float x) { return atan(sin(x), cos(x)); }", [](int x) { return std::remainder(x, 2 * M_PI); });
  expectSame("float f(float x) { return pow(x / 8.0, 2.2); }", [](int x) { return std::pow(x / 8.0, 2.2); });
  expectSame("float f(float x) { return mod(x - 30.0, 7.0); }", [](int x) { return (x + 5) % 7; });
}

TEST(Shader, VectorsAndMatricesFollowTheSpecification) {
  EXPECT_EQ(valueOf("cross(vec3(one, 0, 0), vec3(0, 1, 0)), length(vec2(3, 4) * one)"), Vec4(0, 0, 1, 5));
  EXPECT_EQ(valueOf("mat2(one, 2, 3, 4) * vec2(1, 10), vec2(1, 10) * mat2(one, 2, 3, 4)"), Vec4(31, 42, 21, 43));
  EXPECT_EQ(valueOf("mat3x2(one, 2, 3, 4, 5, 6) * transpose(mat3x2(one, 2, 3, 4, 5, 6))"), Vec4(35, 44, 44, 56));
  EXPECT_EQ(valueOf("inverse(mat3(one, 2, 3, 0, 1, 4, 5, 6, 0))[0], determinant(mat4(2.0 * one))"),
            Vec4(-24, 18, 5, 16));
  EXPECT_EQ(valueOf("outerProduct(vec2(one, 2), vec2(3, 4))"), Vec4(3, 6, 4, 8));
  EXPECT_EQ(valueOf("reflect(vec2(one, -1), vec2(0, 1)), faceforward(vec2(0, one), vec2(0, 1), vec2(0, 1))"),
            Vec4(1, 1, 0, -1));
  EXPECT_THAT(
      valueOf("refract(vec2(0.6 * one, -0.8), vec2(0, 1), 0.5), refract(vec2(0.8 * one, -0.6), vec2(0, 1), 1.5)"),
      IsNear(Vec4(0.3, -std::sqrt(0.91), 0, 0), 1e-6));
  EXPECT_EQ(valueOf("vec4(one, 2, 3, 4).wzx, vec3(5, 6, 7)[int(one)]"), Vec4(4, 3, 1, 6));
  EXPECT_EQ(valueOf("any(lessThan(vec2(one), vec2(0, 2))), all(equal(ivec2(one), ivec2(1, 2))), mix(vec2(3), vec2(4), "
                    "bvec2(one, 0))"),
            Vec4(1, 0, 4, 3));
  EXPECT_EQ(valueOf("int(one) * -7 / 2, uint(one) << 31 >> 30, 5 / (int(one) - 1), floatBitsToInt(one) >> 23"),
            Vec4(-3, 2, 0, 127));
}

TEST(Shader, EachLaneTakesItsOwnPath) {
  expectSame(R"(float f(float x) {
      int n = int(x) + 1, steps = 0;
      while (n != 1) { n = n % 2 == 0 ? n / 2 : 3 * n + 1; ++steps; }
      return float(steps); })",
             [](int x) {
               int steps = 0;
               for (int n = x + 1; n != 1; ++steps) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
               return steps;
             });
  expectSame(R"(float f(float x) {
      float sum = 0.0, last;
      for (int i = 0; i < 9; ++i) {
        if (i == 2) continue;
        for (int j = 0; ; ++j) { last = float(i * j); if (last > x) return sum + last; if (j == i) break; sum += 1.0; }
        if (sum > 14.0) break;
      }
      return -last; })",
             [](int x) {
               int sum = 0;
               int last = 0;
               for (int i = 0; i < 9 && sum <= 14; ++i) {
                 for (int j = 0; i != 2 && j <= i; sum += j++ < i ? 1 : 0) {
                   last = i * j;
                   if (last > x) return sum + last;
                 }
               }
               return -last;
             });
  expectSame(R"(float f(float x) {
      float y = 0.0;
      switch (int(x) % 5) { case 0: y += 1.0; case 1: y += 2.0; break; case 3: return 9.0; default: y = 5.0; }
      do { y *= 2.0; } while (y < x);
      return y; })",
             [](int x) {
               int y = std::array{3, 2, 5, 0, 5}[x % 5];
               if (y == 0) return 9;
               for (y *= 2; y < x;) y *= 2;
               return y;
             });
}

TEST(Shader, ArraysStructsGlobalsAndOutParametersHoldTheirValues) {
  expectSame(R"(struct Bin { vec2 at; int count; };
      int calls = 0;
      bool noted(inout Bin bin, out float whole, float x) { ++calls; bin.count += 1; bin.at.y = modf(x / 4.0, whole); return true; }
      float f(float x) {
        Bin bins[4];
        float whole = 100.0;
        const float weights[4] = float[](1.0, 10.0, 100.0, 1000.0);
        for (int i = 0; i < int(x); ++i) if (i > 1 && noted(bins[i % 4], whole, x)) bins[i % 4].at.x += weights[i % 4];
        return bins[int(x) % 4].at.x + bins[3].at.y + float(calls) + whole; })",
             [](int x) {
               double sum = x > 2 ? x - 2 + std::floor(x / 4.0) : 100;
               for (int i = 2; i < x; ++i) sum += i % 4 == x % 4 ? std::pow(10, i % 4) : 0;
               return sum + (x > 3 ? x % 4 / 4.0 : 0);
             },
             2e-3);
  expectSame("float f(float x) { float a[3] = float[](1.0, 2.0, 3.0); return a[int(x) - 30]; }",
             [](int x) { return std::clamp(x - 29, 1, 3); });
}

TEST(Shader, DerivativesAreThoseOfAPixel) {
  expectSame("float f(float x) { return dFdx(x * x) + dFdy(3.0 * gl_FragCoord.y) + fwidth(-x); }",
             [](int x) { return 2 * x + 5; });
}

TEST(Shader, UniformsStartAsTheyAreDeclaredAndOnlyThoseInUseCount) {
  Shader shader =
      effectOf(R"(uniform vec2 by = vec2(2, 3); uniform int n = -4; uniform bool isOn = true; uniform float idle;
      void mainImage(out vec4 c, in vec2 p) { c = vec4(by, n, isOn); })");
  EXPECT_EQ(resultsOf(shader)[0], Vec4(2, 3, -4, 1));
  const uint64_t key = shader.key();
  shader.set("idle", {1});
  shader.set("iTime", {1});
  EXPECT_EQ(shader.key(), key);
  shader.set("n", {6.7F});
  shader.set("isOn", {0});
  EXPECT_EQ(resultsOf(shader)[0], Vec4(2, 3, 7, 0));
  EXPECT_NE(shader.key(), key);
}

TEST(Shader, APictureIsReadFromItsBottomLeft) {
  Shader shader = effectOf(R"(float red(sampler2D it, vec2 uv) { return texture(it, uv).r; }
      void mainImage(out vec4 c, in vec2 p) {
        c = vec4(red(iChannel1, vec2(0.5, 0.25)), texelFetch(iChannel1, ivec2(0, 1), 0).r,
                 textureLod(iChannel1, vec2(0.5, 0.25), 1.0).r, textureSize(iChannel1, 0).y); })");
  image::Picture picture(1, 2);
  picture.at(0, 0) = Vec4(1);
  shader.set("iChannel1", {std::make_shared<image::Texture>(picture, image::Encoding::Linear)});
  EXPECT_THAT(resultsOf(shader)[0], IsNear(Vec4(0, 1, 0.5, 2), 0.003));
}

TEST(Shader, AFaultNamesItsFileAndLine) {
  const std::string main = "\nvoid mainImage(out vec4 c, in vec2 p) { c = vec4(1); }";
  EXPECT_THAT(faultOf("\n\nfloat f() { return hieght; }" + main),
              HasSubstr("a.glsl:3: 'hieght' : undeclared identifier"));
  EXPECT_THAT(faultOf("#include \"twice.glsl\"\nfloat f() { return 1.0 }" + main), HasSubstr("a.glsl:2: syntax error"));
  EXPECT_THAT(faultOf("#include \"broken.glsl\"" + main), HasSubstr("broken.glsl:2: 'y'"));
  EXPECT_THAT(faultOf("\n#include \"none.glsl\"" + main),
              AllOf(HasSubstr("a.glsl:2:"), HasSubstr("there is no none.glsl")));
  EXPECT_THAT(faultOf("float f;"), HasSubstr("a.glsl: needs `void mainImage("));
  EXPECT_THAT(faultOf("float f(float x) { return f(x); }\nvoid mainImage(out vec4 c, in vec2 p) { c.x = f(p.x); }"),
              AllOf(HasSubstr("a.glsl"), HasSubstr("Recursion")));
  EXPECT_THAT(faultOf("void mainImage(out vec4 c, in vec2 p) {\nc = textureProj(iChannel0, p.xyy); }"),
              HasSubstr("a.glsl:2: uses a part"));
  EXPECT_THAT(faultOf("float a[100000];" + main), HasSubstr("limit"));
}

TEST(Shader, AnEndlessLoopStopsAndIsNamed) {
  EXPECT_THAT(faultOf(R"(void mainImage(out vec4 c, in vec2 p) {
      while (p.x > 5.0) {
        for (int i = 0; i < 50; ++i) c.x += 1.0;
      } })"),
              AllOf(HasSubstr("shader.step_limit: a.glsl:2: this loop"), HasSubstr("20 million steps")));
}

TEST(Shader, CallsThatDoubleAtEachLevelAreRefused) {
  std::string text = "float f0(float x) { return sin(x); }\n";
  for (int i = 1; i < 40; ++i) text += fmt::format("float f{0}(float x) {{ return f{1}(f{1}(x)); }}\n", i, i - 1);
  EXPECT_THAT(faultOf(text + "void mainImage(out vec4 c, in vec2 p) { c.x = f39(p.x); }"),
              HasSubstr("a.glsl: is too long"));
}

TEST(Shader, AFileAsEditorsSaveItRuns) {
  expectSame(
      "\xEF\xBB\xBF#version 300 es\r\nprecision highp float; // caf\xC3\xA9\r\n#include \"twice.glsl\"\r\n#include "
      "\"twice.glsl\"\r\n"
      "#define PLUS(a, b) ((a) + \\\r\n (b))\r\nfloat f(float x) { return PLUS(twice(x), 1); }",
      [](int x) { return 2 * x + 1; });
  EXPECT_THAT(faultOf(std::string("\xFF\xFEv\0o\0", 6)), HasSubstr("save it as UTF-8"));
}

}  // namespace
}  // namespace backlot::shader
