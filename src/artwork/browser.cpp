#include "artwork/browser.h"

#include <fmt/core.h>
#include <glib.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "base/environment.h"
#include "base/error.h"
#include "image/pen.h"

namespace backlot::artwork {
namespace {

constexpr std::chrono::seconds kPatience(40);

const Names kFlags{"--headless", "--remote-debugging-pipe", "--no-first-run", "--mute-audio", "--hide-scrollbars",
                   "--disable-gpu", "--disable-extensions", "--disable-dev-shm-usage",
                   // No name or address leads anywhere. What a page asks for is answered before it gets this far.
                   "--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server", "--disable-quic",
                   "--disable-background-networking", "--disable-component-update", "--disable-sync",
                   "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
                   // A picture must not depend on the one before, or on the machine.
                   "--disable-partial-raster", "--disable-skia-runtime-opts", "--disable-threaded-animation",
                   "--disable-checker-imaging", "--disable-lcd-text", "--font-render-hinting=none",
                   "--force-color-profile=srgb", "--lang=en-US", "--blink-settings=imageAnimationPolicy=2",
                   "--disable-renderer-backgrounding", "--disable-backgrounding-occluded-windows"};

}  // namespace

Path findChromium() {
  const std::string named = environmentVariable("BACKLOT_CHROMIUM");
  for (const std::string& name :
       named.empty() ? Names{"chromium", "chromium-browser", "google-chrome"} : Names{named}) {
    if (Path path = findProgram(name); !path.empty()) return path;
  }
  return {};
}

Browser::~Browser() {
  if (process_ && process_->write(R"({"id": 0, "method": "Browser.close"})" + std::string(1, '\0'))) {
    while (!process_->read(std::chrono::seconds(2)).value_or("").empty()) {
    }
  }
  process_.reset();
  std::error_code ignored;
  if (!profile_.empty()) std::filesystem::remove_all(profile_, ignored);
}

void Browser::start() {
  if (profile_.empty()) {
    const image::Owned<char, g_free> folder(g_dir_make_tmp("backlot-chromium-XXXXXX", nullptr));
    if (!folder) throw Error("layer.browser", "there is no temporary folder for Chromium to work in");
    profile_ = folder.get();
  }
  Names arguments{findChromium(), "--user-data-dir=" + profile_.string()};
  arguments.insert(arguments.end(), kFlags.begin(), kFlags.end());
  if (geteuid() == 0) arguments.emplace_back("--no-sandbox");  // It will not start as root with one.
  constexpr int kReadsFrom = 3;
  constexpr int kWritesTo = 4;
  process_.emplace(arguments, std::vector{kReadsFrom, kWritesTo});
  heard_.clear();
}

void Browser::giveUp(std::string_view why) {
  process_->stop();
  const std::string output = process_->finish().output;
  process_.reset();
  listeners.clear();
  throw Error("layer.browser", why.empty() ? "Chromium stopped, saying: " + output : std::string(why));
}

int Browser::send(const std::string& session, std::string_view method, Json arguments) {
  if (!process_) start();
  Json message{
      {"id", ++lastId_}, {"method", method}, {"params", arguments.is_null() ? Json::object() : std::move(arguments)}};
  if (!session.empty()) message["sessionId"] = session;
  if (!process_->write(message.dump() + '\0')) giveUp("");
  return lastId_;
}

void Browser::waitUntil(const std::function<bool()>& isDone) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point end = Clock::now() + kPatience;
  for (size_t searched = 0; !isDone();) {
    const size_t length = heard_.find('\0', searched);
    searched = length == std::string::npos ? heard_.size() : 0;
    if (length == std::string::npos) {
      const auto more = process_->read(std::chrono::duration_cast<std::chrono::milliseconds>(end - Clock::now()));
      if (!more)
        giveUp(fmt::format("the page gave no answer in {} s; a script in it may never end", kPatience.count()));
      if (more->empty()) giveUp("");
      heard_ += *more;
      continue;
    }
    Json message = Json::parse(std::string_view(heard_).substr(0, length), nullptr, false);
    heard_.erase(0, length + 1);
    if (!message.is_object()) continue;
    if (message.value("method", "") == "Inspector.targetCrashed")
      giveUp("the page crashed, perhaps for want of memory");
    const auto listener = listeners.find(message.value("sessionId", ""));
    if (message.contains("method") && listener != listeners.end())
      listener->second(message["method"], message["params"]);
    if (message.value("id", -1) == awaited_) answer_ = std::move(message);
  }
}

Json Browser::call(const std::string& session, std::string_view method, Json arguments) {
  answer_ = nullptr;
  awaited_ = send(session, method, std::move(arguments));
  waitUntil([&] { return !answer_.is_null(); });
  if (answer_.contains("error"))
    throw Error("layer.browser", fmt::format("Chromium refused {}: {}", method, answer_["error"].value("message", "")));
  return std::move(answer_["result"]);
}

}  // namespace backlot::artwork
