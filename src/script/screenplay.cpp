#include "script/screenplay.h"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "base/error.h"

namespace backlot::script {
namespace {

void requireText(std::string_view bytes, const std::string& source) {
  const auto refuse = [&](const char* code, const std::string& why) { throw Error(code, source + ": " + why); };
  if (bytes.starts_with("%PDF-"))
    refuse("script.is_pdf", "is a PDF; export the screenplay as Fountain or Final Draft (.fdx)");
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("{\\rtf"))
    refuse("script.not_text", "is a word processor's file; export the screenplay as Fountain or Final Draft (.fdx)");
  if (bytes.size() > Screenplay::kMostBytes)
    refuse("script.too_long", fmt::format("is larger than {} MiB", Screenplay::kMostBytes >> 20U));
  const char* end = nullptr;
  if (bytes.empty() || g_utf8_validate_len(bytes.data(), bytes.size(), &end) != 0) return;
  const bool isUtf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  refuse("script.not_text",
         isUtf16 ? "is UTF-16 and not UTF-8 text; save it as UTF-8"
                 : fmt::format("line {} is not UTF-8 text; save it as UTF-8", std::count(bytes.data(), end, '\n') + 1));
}

}  // namespace

std::string tidied(std::string_view text) {
  std::string tidy;
  bool isAfterASpace = false;
  for (const char* at = text.data(); at < text.data() + text.size(); at = g_utf8_next_char(at)) {
    const gunichar c = g_utf8_get_char(at);
    if (g_unichar_isspace(c) != 0 || g_unichar_iscntrl(c) != 0) {
      isAfterASpace = !tidy.empty();
      continue;
    }
    if (std::exchange(isAfterASpace, false)) tidy += ' ';
    tidy.append(at, g_utf8_next_char(at) - at);
  }
  return tidy;
}

std::string upperCase(const std::string& text) {
  return std::unique_ptr<char, decltype(&g_free)>(g_utf8_strup(text.c_str(), -1), g_free).get();
}

Screenplay readScreenplay(std::string_view bytes, const std::string& source) {
  requireText(bytes, source);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  const std::string_view start = bytes.substr(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size()));
  Screenplay screenplay = start.starts_with("<?xml") || start.starts_with("<FinalDraft") ? readFinalDraft(start, source)
                                                                                         : readFountain(bytes);
  if (screenplay.scenes.empty())
    throw Error("script.no_scenes",
                source + R"(: has no scene heading, such as "INT. KITCHEN - DAY" after an empty line)");
  if (screenplay.scenes.size() > Screenplay::kMostScenes)
    throw Error("script.too_long", fmt::format("{}: has {} scenes, and the limit is {}", source,
                                               screenplay.scenes.size(), Screenplay::kMostScenes));
  return screenplay;
}

}  // namespace backlot::script
