// Headless Chromium, spoken to by its DevTools protocol over a pipe.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include <nlohmann/json.hpp>
#include "base/files.h"
#include "base/json.h"
#include "base/process.h"

namespace backlot::artwork {

/// The one that `BACKLOT_CHROMIUM` names, or else the first on PATH. Empty when there is none.
Path findChromium();

/// It starts when it is first called, and can reach no host. Not for use from two threads at once.
class Browser {
 public:
  using Listener = std::function<void(const std::string& event, const Json& about)>;

  Browser() = default;  // NOLINT(bugprone-exception-escape): a null Json throws nothing.
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  /// Its result. An Error when the browser refuses, stops or takes too long. With no session, it is for the browser.
  Json call(const std::string& session, std::string_view method, Json arguments);
  /// Without waiting, as a listener must.
  int send(const std::string& session, std::string_view method, Json arguments);
  /// Hears events until `isDone`.
  void waitUntil(const std::function<bool()>& isDone);

  std::map<std::string, Listener> listeners;  ///< By session.

 private:
  void start();
  [[noreturn]] void giveUp(std::string_view why);

  Path profile_;
  std::optional<Process> process_;
  std::string heard_;
  int lastId_ = 0;
  int awaited_ = 0;
  Json answer_;
};

}  // namespace backlot::artwork
