#include "artwork/tab.h"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/fence.h"
#include "base/hash.h"
#include "image/codec.h"
#include "image/pen.h"

namespace backlot::artwork {
namespace {

using Text = image::Owned<char, g_free>;

/// RFC 6761 keeps `.invalid` from ever being a host.
constexpr std::string_view kOrigin = "https://project.invalid/";

/// Sockets, workers and other windows do not pass by `serve`, so they are forbidden.
constexpr std::string_view kPolicy =
    "connect-src 'self' data: blob:; worker-src 'none'; frame-src 'none'; object-src 'none'; form-action 'none'; "
    "sandbox allow-scripts allow-same-origin allow-forms";

/// The browser tells pictures and fonts by their bytes.
std::string_view typeOf(const Path& path) {
  static const std::map<Path, std::string_view> kTypes{{".css", "text/css; charset=utf-8"},
                                                       {".js", "text/javascript; charset=utf-8"},
                                                       {".mjs", "text/javascript; charset=utf-8"},
                                                       {".json", "application/json"},
                                                       {".svg", "image/svg+xml"},
                                                       {".wasm", "application/wasm"}};
  const auto known = kTypes.find(path.extension());
  return known == kTypes.end() ? "application/octet-stream" : known->second;
}

}  // namespace

std::optional<std::string> PageSpec::read(const std::string& path) const try {
  if (!isInside(root / path, root) || !std::filesystem::is_regular_file(root / path)) return std::nullopt;
  return readFile(root / path);
} catch (const std::runtime_error&) {
  return std::nullopt;
}

Tab::Tab(Browser& browser, const PageSpec& spec, const Json& cues) : browser_(browser), spec_(spec) {
  try {
    open(cues);
  } catch (...) {
    close();
    throw;
  }
}

Tab::~Tab() { close(); }

void Tab::close() noexcept try {
  if (browser_.listeners.erase(session_) > 0)
    browser_.send("", "Target.disposeBrowserContext", {{"browserContextId", context_}});
} catch (const std::exception&) {
  return;  // The browser has gone, and the tab with it.
}

void Tab::open(const Json& cues) {
  context_ = browser_.call("", "Target.createBrowserContext", {})["browserContextId"];
  const Json target =
      browser_.call("", "Target.createTarget", {{"url", "about:blank"}, {"browserContextId", context_}});
  session_ =
      browser_.call("", "Target.attachToTarget", {{"targetId", target["targetId"]}, {"flatten", true}})["sessionId"];
  browser_.listeners[session_] = [this](const std::string& event, const Json& about) { hear(event, about); };
  const Box area = spec_.area();
  const Json setting{{"fps", spec_.fps},    {"width", spec_.sizePx.x}, {"height", spec_.sizePx.y},
                     {"left", -area.min.x}, {"top", -area.min.y},      {"cues", cues}};
  const Json fonts{{"standard", "Lato"},        {"sansSerif", "Lato"},         {"serif", "EB Garamond"},
                   {"fixed", "JetBrains Mono"}, {"cursive", "Kaushan Script"}, {"fantasy", "League Spartan"}};
  for (const char* domain : {"Page.enable", "Fetch.enable", "Inspector.enable", "Animation.enable"}) call(domain, {});
  call("Emulation.setDeviceMetricsOverride", {{"width", ceilToInt(area.size().x)},
                                              {"height", ceilToInt(area.size().y)},
                                              {"deviceScaleFactor", spec_.canvas.resolution},
                                              {"mobile", false}});
  call("Emulation.setDefaultBackgroundColorOverride", {{"color", {{"r", 0}, {"g", 0}, {"b", 0}, {"a", 0}}}});
  call("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
  call("Emulation.setTimezoneOverride", {{"timezoneId", "UTC"}});
  call("Animation.setPlaybackRate", {{"playbackRate", 0}});
  call("Page.setFontFamilies", {{"fontFamilies", fonts}});
  call("Page.addScriptToEvaluateOnNewDocument",
       {{"source", fmt::format("{{\n{}\nglobalThis.backlot = direct({});\n}}", spec_.script, setting.dump())}});
  const Text path(g_uri_escape_string(spec_.file.c_str(), "/", FALSE));
  call("Page.navigate", {{"url", std::string(kOrigin) + path.get()}});
  browser_.waitUntil([&] { return isLoaded_; });
  settle();
}

Json Tab::call(std::string_view method, Json arguments) {
  return browser_.call(session_, method, std::move(arguments));
}

Json Tab::evaluate(const std::string& expression) {
  Json answer = call("Runtime.evaluate", {{"expression", expression}, {"awaitPromise", true}, {"returnByValue", true}});
  if (!answer.contains("exceptionDetails")) return std::move(answer["result"]["value"]);
  const Json& details = answer["exceptionDetails"];
  const std::string fault = details.value("/exception/description"_json_pointer, details.value("text", "it failed"));
  const size_t start = fault.starts_with("Error: ") ? fault.find(' ') + 1 : 0;
  throw Error("layer.page", fault.substr(start, fault.find('\n') - start));
}

void Tab::hear(const std::string& event, const Json& about) {
  if (event == "Page.loadEventFired") isLoaded_ = requests_ > 0;
  if (event == "Fetch.requestPaused") serve(about);
}

void Tab::serve(const Json& request) {
  constexpr size_t kLongestNamed = 200;
  const std::string url = request["request"]["url"];
  const bool isThePage = requests_++ == 0;
  const bool leaves = request["resourceType"] == "Document" && !isThePage;
  const Text path(url.starts_with(kOrigin) && !leaves
                      ? g_uri_unescape_string(url.substr(0, url.find_first_of("?#")).c_str() + kOrigin.size(), nullptr)
                      : nullptr);
  const std::optional<std::string> bytes = path ? spec_.read(path.get()) : std::nullopt;
  if (path && !url.ends_with("/favicon.ico")) files[path.get()] = bytes ? digestOf(*bytes) : "";
  if (!bytes) {
    const std::string complaint =
        fmt::format("asks for {}, {}", (path ? path.get() : url).substr(0, kLongestNamed),
                    leaves ? "and a layer stays on its page" : "which is not a file in the project");
    if (!url.ends_with("/favicon.ico") && !contains(complaints, complaint)) complaints.push_back(complaint);
    browser_.send(session_, "Fetch.failRequest", {{"requestId", request["requestId"]}, {"errorReason", "Aborted"}});
    return;
  }
  const Text body(g_base64_encode(reinterpret_cast<const guchar*>(bytes->data()), bytes->size()));
  const Json headers =
      Json::array({{{"name", "Content-Type"}, {"value", isThePage ? "text/html; charset=utf-8" : typeOf(path.get())}},
                   {{"name", "Content-Security-Policy"}, {"value", kPolicy}}});
  browser_.send(
      session_, "Fetch.fulfillRequest",
      {{"requestId", request["requestId"]}, {"responseCode", 200}, {"responseHeaders", headers}, {"body", body.get()}});
}

/// Until it has been drawn without asking for anything more.
void Tab::settle() {
  constexpr int kMostRounds = 20;
  for (int round = 0, before = -1; round < kMostRounds && std::exchange(before, requests_) != requests_; ++round)
    evaluate("backlot.settle()");
}

Json Tab::rehearse(int frames) {
  constexpr int kAtOnce = 240;  // So that a long film is not taken for a page that hangs.
  while (frame_ + 1 < frames)
    evaluate(fmt::format("backlot.playTo({})", frame_ = std::min(frame_ + kAtOnce, frames - 1)));
  evaluate(fmt::format("backlot.playTo({})", frame_));
  settle();
  return evaluate("backlot.record");
}

image::Print Tab::capture(int frame) {
  evaluate(fmt::format("backlot.playTo({})", frame_ = frame));
  settle();
  std::string png = call("Page.captureScreenshot", {{"optimizeForSpeed", true}})["data"];
  gsize length = 0;
  g_base64_decode_inplace(png.data(), &length);
  const image::Print shot = image::decodeTexels(png.substr(0, length), spec_.file);
  const glm::ivec2 size = spec_.canvas.texelsIn(spec_.area());
  image::Print print(size.x, size.y);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x)
      print.at(x, y) = image::texelOf(image::premultiplied(image::colorOf(shot.clampedAt(x, y))));
  }
  return print;
}

}  // namespace backlot::artwork
