#include "shader/glsl.h"

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <deque>
#include <regex>
#include <set>

#include "base/error.h"

namespace backlot::shader {
namespace {

constexpr std::string_view kOurs = "(Backlot)";

/// Without what an editor adds, or a heading that `spirvOf` gives. Every line keeps its number.
std::string bodyOf(const Source& source) {
  constexpr size_t kMostBytes = 256 << 10;
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  const auto fail = [&](std::string_view why) {
    return Error("shader.invalid", fmt::format("{}: {}", source.name, why));
  };
  if (source.text.size() > kMostBytes) throw fail("is over 256 KB, which is the limit for a shader");
  if (source.text.find('\0') != std::string::npos) throw fail("is not UTF-8 text; save it as UTF-8");
  std::string text = source.text.substr(source.text.starts_with(kMark) ? kMark.size() : 0);
  if (const size_t at = text.find("#version"); at != std::string::npos) text.insert(at, "//");
  return text + "\n";
}

/// Each file is included once, however often it is named.
class Includer : public glslang::TShader::Includer {
 public:
  explicit Includer(const Finder& find) : find_(find) {}

  IncludeResult* includeLocal(const char* name, const char* /*includer*/, size_t /*depth*/) override {
    Source source;
    try {
      source = find_(name);
      source.text = seen_.insert(source.name).second ? bodyOf(source) : "";
    } catch (const Error& error) {
      source = {"", error.what()};  // With no name, glslang reports the text as the failure.
    }
    const std::string& text = texts_.emplace_back(std::move(source.text));
    return &results_.emplace_back(source.name, text.data(), text.size(), nullptr);
  }
  IncludeResult* includeSystem(const char* name, const char* includer, size_t depth) override {
    return includeLocal(name, includer, depth);
  }
  void releaseInclude(IncludeResult* /*result*/) override {}

 private:
  const Finder& find_;
  std::set<std::string> seen_;
  std::deque<std::string> texts_;
  std::deque<IncludeResult> results_;
};

/// glslang writes `ERROR: file:12: 'token' : what`, or, as it links, `ERROR: Linking fragment stage: what`.
[[noreturn]] void failWith(std::string log, const Source& source, std::string_view lack) {
  constexpr size_t kLongest = 400;
  constexpr std::string_view kStart = "ERROR: ";
  log = log.substr(std::min(log.find(kStart), log.size()), kLongest);
  std::smatch parts;
  if (std::regex_search(log, parts, std::regex(R"(^ERROR: ([^\n]*?):(\d+): (?:'' : *)?([^\n]*[^\n ]))"))) {
    throw Error("shader.invalid", parts.str(1) == kOurs
                                      ? fmt::format("{}: {} ({})", source.name, lack, parts.str(3))
                                      : fmt::format("{}:{}: {}", parts.str(1), parts.str(2), parts.str(3)));
  }
  log = std::regex_replace(log, std::regex(R"(ERROR: (Linking fragment stage: )?|\s+$)"), "");
  throw Error("shader.invalid", fmt::format("{}: {}", source.name, std::regex_replace(log, std::regex(R"(\s+)"), " ")));
}

}  // namespace

std::vector<uint32_t> spirvOf(std::string_view before, const Source& source, std::string_view after,
                              std::string_view lack, const Finder& find) {
  [[maybe_unused]] static const bool kStarted = glslang::InitializeProcess();
  constexpr int kVersion = 330;
  std::string name = source.name;
  std::erase_if(name, [](char letter) { return letter == '"' || letter == '\\' || letter == '\n'; });
  const std::string whole = fmt::format(
      "#version {0}\n#extension GL_GOOGLE_include_directive : enable\n"
      "#extension GL_ARB_shading_language_420pack : enable\n"
      "#line 1 \"{1}\"\n{2}\n#line 1 \"{3}\"\n{4}#line 1 \"{1}\"\n{5}\n",
      kVersion, kOurs, before, name, bodyOf(source), after);
  const char* text = whole.c_str();
  const auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgDebugInfo);
  glslang::TShader shader(EShLangFragment);
  shader.setStrings(&text, 1);
  shader.setEnvInput(glslang::EShSourceGlsl, EShLangFragment, glslang::EShClientOpenGL, 100);
  shader.setEnvClient(glslang::EShClientOpenGL, glslang::EShTargetOpenGL_450);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  shader.setAutoMapLocations(true);
  shader.setAutoMapBindings(true);
  Includer includer(find);
  if (!shader.parse(GetDefaultResources(), kVersion, false, rules, includer))
    failWith(shader.getInfoLog(), source, lack);
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(rules)) failWith(program.getInfoLog(), source, lack);
  glslang::SpvOptions options;
  options.generateDebugInfo = true;
  std::vector<uint32_t> words;
  glslang::GlslangToSpv(*program.getIntermediate(EShLangFragment), words, &options);
  return words;
}

}  // namespace backlot::shader
